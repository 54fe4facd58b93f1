import { expect, it } from "vitest";
import { proposeSkill } from "./proposal";

it.each([
  ["cd app && go test ./... | tail", "go-test", "^go test( |$)"],
  ["npm run build:web -- -w", "npm-run-build-web", "^npm run build:web( |$)"],
  ["./deploy.sh --now", "deploy-sh", "^deploy\\.sh( |$)"],
])("proposes the main command of %s", (command, name, pattern) => {
  expect(proposeSkill({ tool: "Bash", args: { command } })).toEqual({ name, scope: "runs", pattern });
});

it("proposes the tool alone for any other call", () => {
  expect(proposeSkill({ tool: "get_order", args: { id: 7 } })).toEqual({ name: "get-order", scope: "", pattern: "" });
});
