import { expect, test } from "vitest";
import { readAll } from "./recordings.testkit";

const read = (name, input, result) =>
  readAll(
    JSON.stringify({
      version: 1,
      updated_at: "2026-01-01T00:00:00Z",
      agent: "lead",
      sessionId: "s",
      messages: [
        { role: "user", content: [{ type: "text", text: '<user_input mode="act">Go</user_input>' }] },
        {
          role: "assistant",
          ts: 5000,
          metrics: { inputTokens: 90, cacheReadTokens: 80 },
          content: [{ type: "tool_use", id: "a", name, input }],
        },
        { role: "user", content: [{ type: "tool_result", tool_use_id: "a", ...result }] },
      ],
    }),
  );

test("each command of a call has its own ending", async () => {
  const { story, format, counts, episode, ofType } = await read(
    "run_commands",
    { commands: ["npm test", { command: "git", args: ["commit", "-m", "a b"] }] },
    {
      content: [
        { result: "1 failed", error: "Command exited with code 1", success: false },
        { result: "", success: true },
      ],
    },
  );
  expect(story).toEqual([
    "user: Go",
    "c1 run_commands",
    "c2 nested run_commands npm test",
    "c3 nested run_commands git commit -m 'a b'",
    "c2 failed",
    "c3 succeeded",
    "c1 failed",
  ]);
  expect(ofType("tool_result")[0]).toMatchObject({ output: "1 failed", exit_code: 1 });
  expect([format, episode.isTimed, counts.tool_calls, counts.peak_context]).toEqual(["cline", true, 1, 90]);
});

test.each([
  [{ content: '[{"result":"ok","success":true}]' }, "succeeded"],
  [{ content: '{"result":"","error":"Command failed: timed out","success":false}' }, "failed"],
  [{ content: '{"error":"User denied the tool execution"}', is_error: true }, "refused"],
  [{ content: '{"error":"no shell"}', is_error: true }, "failed"],
])("the result %j is %s", async (result, outcome) => {
  const { story } = await read("run_commands", { commands: ["make"] }, result);
  expect(story.slice(1)).toEqual(["c1 run_commands make", `c1 ${outcome}`]);
});
