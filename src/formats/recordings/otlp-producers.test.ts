import { expect, test } from "vitest";
import { jsonLines, otlp, readAll } from "./recordings.testkit";

const { span } = otlp;
const read = (...spans) => readAll(JSON.stringify(otlp.export(...spans)));
const json = JSON.stringify;

test("the AI SDK's steps are model calls, and a returned exit code is the outcome", async () => {
  const step = {
    "ai.operationId": "ai.streamText.doStream",
    "ai.usage.inputTokens": 70,
    "ai.prompt.messages": json([{ role: "user", content: [{ type: "text", text: "Test it" }] }]),
  };
  const { story, counts, ofType } = await read(
    span("ai.streamText", [0, 9], { "ai.usage.inputTokens": 900 }),
    span("step", [1, 2], step),
    span("ai.toolCall", [3, 4], {
      "ai.toolCall.name": "bash",
      "ai.toolCall.args": json({ command: "npm test" }),
      "ai.toolCall.result": json({ stdout: "a\n1 failed", stderr: "", exitCode: 1 }),
    }),
  );
  expect(story).toEqual(["user: Test it", "c1 bash npm test", "c1 failed"]);
  expect(counts).toMatchObject({ model_calls: 1, peak_context: 70 });
  expect(ofType("tool_result")).toMatchObject([{ output: "a\n1 failed", exit_code: 1 }]);
});

const gemini = (command, output) => ({
  "gen_ai.operation.name": "tool_call",
  "gen_ai.tool.name": "run_shell_command",
  "gen_ai.input.messages": json({ callId: "1", args: { command } }),
  "gen_ai.output.messages": output,
});
const replied = (output) =>
  json({ status: "success", response: { responseParts: [{ functionResponse: { response: { output } } }] } });

test("Gemini CLI's commands end as their output says, and are unknown when it is cut short", async () => {
  const { story } = await read(
    span("a", [1, 2], gemini("make", replied("Output: no\nExit Code: 2"))),
    span("b", [3, 4], gemini("ls", replied("Output: a"))),
    span("c", [5, 6], gemini("cat a", '{"status":"succ...[TRUNCATED')),
  );
  expect(story.filter((_, index) => index % 2 === 1)).toEqual(["c1 failed", "c2 succeeded", "c3 unknown"]);
});

test("Gemini CLI's telemetry file is read without its log records", async () => {
  const _spanContext = { traceId: "t", spanId: "s" };
  const { story, counts } = await readAll(
    jsonLines(
      { hrTime: [1, 0], _spanContext, attributes: { "gen_ai.usage.input_tokens": 5 } },
      { _spanContext, name: "tool_call", startTime: [2, 0], endTime: [3, 0], attributes: gemini("ls", replied("a")) },
    ),
  );
  expect([story, counts.model_calls]).toEqual([["c1 run_shell_command ls", "c1 succeeded"], 0]);
});

test("Claude Code's calls take their outcome from the spans below them", async () => {
  const tool = (id, at, full_command) =>
    span(id, [at, at + 1], { tool_name: "Bash", full_command }, { name: "claude_code.tool" });
  const below = (parentSpanId, name, attributes) =>
    span(`claude_code.tool.${name}`, [1, 2], attributes, { parentSpanId });
  const { story, counts } = await read(
    span("claude_code.interaction", [0, 9], { user_prompt: "Ship it" }),
    span("claude_code.llm_request", [0, 1], { input_tokens: 900, cache_read_tokens: 100 }),
    tool("a", 2, "npm test"),
    below("a", "execution", { success: "false" }),
    tool("b", 4, "git push"),
    below("b", "blocked_on_user", { decision: "reject" }),
  );
  expect(story).toEqual(["user: Ship it", "c1 Bash npm test", "c1 failed", "c2 Bash git push", "c2 refused"]);
  expect(counts).toMatchObject({ model_calls: 1, peak_context: 1000 });
});

test("a call without its arguments is reported", async () => {
  const { notes } = await read(span("claude_code.tool", [1, 2], { tool_name: "Bash" }));
  expect(notes["unrecorded-arguments"]).toContain("1 (Bash)");
});

test.each([
  [7, 507],
  [520, 520],
])("an input of %i beside 500 cached tokens is a context of %i", async (input, context) => {
  const usage = {
    "gen_ai.usage.input_tokens": input,
    "gen_ai.usage.cache_read_input_tokens": 400,
    "gen_ai.usage.cache_write_tokens": 100,
  };
  expect((await read(span("chat", [1, 2], usage))).counts.peak_context).toBe(context);
});
