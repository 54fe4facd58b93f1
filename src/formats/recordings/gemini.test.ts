import { expect, test } from "vitest";
import { gemini, jsonLines, readAll, timeAt } from "./recordings.testkit";

test("a message that is written again as it grows is read once, as in a document", async () => {
  const said = { id: "u", type: "user", timestamp: timeAt(1), content: [{ text: "Test it" }] };
  const first = gemini.call("a", "npm test", "Output: 1 failed\nExit Code: 1\nProcess Group PGID: 7");
  const whole = gemini.reply("m", first, gemini.call("b", "ls", "Output: src\nProcess Group PGID: 8"));
  const echo = { id: "e", type: "user", content: first.result };
  const lines = await readAll(
    jsonLines(
      gemini.header,
      said,
      { ...whole, tokens: null, toolCalls: undefined },
      { $set: { lastUpdated: timeAt(2) } },
      gemini.reply("m", first),
      whole,
      echo,
      { $rewindTo: "u" },
      { $set: { messages: [{ ...said, id: "copy" }, whole] } },
    ),
  );
  const document = await readAll(JSON.stringify({ ...gemini.header, messages: [said, whole, echo] }, null, 2));
  for (const { story, counts, format } of [lines, document]) {
    expect(story).toEqual([
      "user: Test it",
      "c1 run_shell_command npm test",
      "c1 failed",
      "c2 run_shell_command ls",
      "c2 succeeded",
    ]);
    expect([format, counts.model_calls, counts.peak_context]).toEqual(["gemini-cli", 1, 900]);
  }
  expect(lines.ofType("tool_result")).toMatchObject([
    { at: 3000, exit_code: 1, output: expect.stringMatching(/^1 failed/) },
    { exit_code: 0 },
  ]);
});

test.each([
  ["success", "Command: x\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 2\nSignal: (none)", "failed", 2],
  [
    "success",
    "<untrusted_context>\nOutput: no\nExit Code: 3\nProcess Group PGID: 7\n</untrusted_context>",
    "failed",
    3,
  ],
  ["success", "Output: log\nExit Code: 1\nend of log\nProcess Group PGID: 7", "succeeded", 0],
  ["success", "Output: (empty)\nSignal: 9\nProcess Group PGID: 7", "failed", undefined],
  ["success", "Command moved to background (PID: 7).", "running", undefined],
  ["cancelled", "[Operation Cancelled] Reason: User denied execution.", "refused", undefined],
  ["cancelled", "[Operation Cancelled] User cancelled tool execution.", "unknown", undefined],
  ["error", "Tool execution denied by policy.", "refused", undefined],
  ["error", "spawn ENOENT", "failed", undefined],
])("a command with the status %s and the output %j", async (status, output, outcome, code) => {
  const { ofType } = await readAll(jsonLines(gemini.header, gemini.reply("m", gemini.call("a", "x", output, status))));
  expect(ofType("tool_result").map((result) => [result.outcome, result.exit_code])).toEqual([[outcome, code]]);
});

test("a summary is a compaction, and a sub-agent's absence is reported", async () => {
  const summary = { id: "s", type: "user", content: [{ text: "<state_snapshot>so far</state_snapshot>" }] };
  const rewritten = { $set: { messages: [summary] } };
  const reply = gemini.reply("m", { ...gemini.call("a", "", "done"), name: "invoke_agent", agentId: "helper" });
  const { ofType, notes } = await readAll(jsonLines(gemini.header, reply, rewritten, rewritten));
  expect(ofType("compaction")).toHaveLength(1);
  expect(notes["missing-sub-agent"]).toContain("helper");
});
