import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emptyApp } from "../app.testkit";
import { importRecording } from "../import/import-recording";
import { addProject } from "../project/library";
import { openSession } from "./actions";
import { useFindings } from "./findings";
import { useWorkbench } from "./workbench";

const TRANSCRIPT = readFileSync(
  join(import.meta.dirname, "../../../public/examples/coding-agent/a-late-edit.jsonl"),
  "utf8",
);
const RULES = "skills: [{ name: run, match: { tool: Bash }, preconditions: [allowed] }]";
const LOG = `${JSON.stringify({ at: 0, type: "tool_call", call: "a", tool: "Bash", args: { command: "npm test" } })}\n`;

test.each([
  ["transcript", TRANSCRIPT],
  ["event log", LOG],
])("a followed %s that gains only a broken line is no longer said to be wholly checked", async (_, text) => {
  const { app } = await emptyApp();
  await addProject(app, "mine", { kind: "new" }, [{ path: "world.yaml", bytes: new TextEncoder().encode(RULES) }]);
  const { id } = await importRecording(app, [{ path: "a.jsonl", blob: new Blob([text]) }]);
  await openSession(app, id);
  const state = () => useFindings.of(app).getState();
  await expect.poll(() => state().callCount, { timeout: 10_000 }).toBeGreaterThan(0);
  expect(state().unchecked).toBeUndefined();

  await app.workers.follow.resume(id);
  const { diagnostics } = await app.workers.follow.read([{ path: "a.jsonl", blob: new Blob(['{"type":"to\n']) }]);
  useWorkbench.of(app).setState({ importDiagnostics: diagnostics });
  await expect.poll(() => state().unchecked, { timeout: 10_000 }).toBe("partly-read");
});
