import { expect, test } from "vitest";
import { copilot, jsonLines, readAll } from "./recordings.testkit";

const { line, calls, answers } = copilot;

test("a call counts once, and a success with an exit code is a failure", async () => {
  const { story, counts } = await readAll(
    jsonLines(
      calls("a", { command: "npm test" }),
      line("tool.execution_start", { toolCallId: "a", toolName: "bash", arguments: { command: "npm test" } }),
      answers("a", "1 failed\n<exited with exit code 1>"),
      calls("b", { command: "git push" }),
      line("tool.execution_complete", { toolCallId: "b", success: false, error: { message: "No", code: "rejected" } }),
      calls("c", { path: "log" }, "view"),
      answers("c", "<exited with exit code 1>"),
      line("session.compaction_complete", { success: true, preCompactionTokens: 9 }),
    ),
  );
  expect(story).toEqual([
    "c1 bash npm test",
    "c1 failed",
    "c2 bash git push",
    "c2 refused",
    "c3 view",
    "c3 succeeded",
    "compaction",
  ]);
  expect(counts).toMatchObject({ model_calls: 3, peak_context: null });
});

test("a slow command gets its end from a poll or a notice", async () => {
  const { ofType } = await readAll(
    jsonLines(
      calls("a", { command: "make" }),
      answers("a", "begun\n<command with shellId: 4 is still running after 30 seconds.>"),
      calls("b", { command: "serve" }),
      answers("b", "<command started in background with shellId: web>"),
      calls("c", { shellId: "4" }, "read_bash"),
      answers("c", "broke\n<shellId: 4 completed with exit code 2>"),
      line("system.notification", { kind: { type: "shell_completed", shellId: "web", exitCode: 0 } }),
    ),
  );
  const results = ofType("tool_result");
  expect(results.map(({ call, outcome }) => `${call} ${outcome}`)).toEqual([
    "c1 running",
    "c2 running",
    "c1 failed",
    "c3 failed",
    "c2 succeeded",
  ]);
  expect(results[2].output).toMatch(/begun.*broke/s);
});

test("a sub-agent's calls bear its name", async () => {
  const { story } = await readAll(
    jsonLines(
      { ...line("subagent.started", { toolCallId: "t", agentName: "explore" }), agentId: "x" },
      { ...calls("a", { command: "ls" }), agentId: "x" },
    ),
  );
  expect(story).toEqual(["[explore x] c1 bash ls"]);
});
