import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

const SAMPLE = join(import.meta.dirname, "../../public/examples/coding-agent/a-late-edit.jsonl");
const auditUnder = (world, ...flags) =>
  worldbench(["audit", SAMPLE, "--project", folderWith({ "world.yaml": world }), ...flags]);

it("audits by the built-in rules, unless the project has a match", async () => {
  const { code, out } = await auditUnder("skills: [{ name: plain }]", "--json");
  expect(code).toBe(1);
  expect(JSON.parse(out)).toMatchObject({
    format: "claude-code",
    tool_calls: 9,
    findings: [
      { code: "precondition-false", skill: "commit", line: 17 },
      {
        code: "precondition-false",
        skill: "push",
        episode: 1,
        line: 19,
        chain: [{ line: 10 }, { line: 15 }, { line: 19 }],
      },
      { code: "hidden-failure", skill: "run-tests", line: 6 },
    ],
  });
});

it("says what was checked when it finds nothing", async () => {
  const { code, out } = await auditUnder("skills: [{ name: read, match: { tool: Read }, idempotent: false }]");
  expect(code).toBe(0);
  expect(out).toContain("read runs only once (1 call)");
});

it("exits with 0 for a finding that is no violation", async () => {
  const { code, out } = await auditUnder("skills: [{ name: edit, match: { tool: Edit }, idempotent: false }]");
  expect(code).toBe(0);
  expect(out).toContain("[repeated]");
});

it("refuses a pattern that cannot be run safely, and says where it is", async () => {
  const { code, err } = await auditUnder("skills:\n  - name: a\n    match: { tool: Bash, fails_if: '(a)\\1' }");
  expect(code).toBe(2);
  expect(err).toMatch(/world\.yaml:3: .*cannot be run safely/);
});

it.each([
  ["", "holds no events, so there is nothing to audit"],
  ['```json\n{\n"active_states": []\n}\n```', "Markdown fence"],
  ["\uFEFF\r\n", "holds no events"],
  ['{"at":"never","type":"tick"}\n', "holds no events (line 1: "],
  [
    `[${readFileSync(SAMPLE, "utf8").trim().replaceAll("\n", ",\n")}]`,
    "Claude Code transcript wrapped in one JSON list",
  ],
  ['[\n  {\n    "at": 0,\n    "type": "tick"\n  }\n]', "an event log wrapped in one JSON list"],
])("does not pass a file that it cannot audit (%#)", async (text, words) => {
  const { code, out, err } = await worldbench(["audit", join(folderWith({ run: text }), "run")]);
  expect([code, out]).toEqual([2, ""]);
  expect(err).toContain(words);
});
