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

const sdkStep = (id, times, attributes, extra) =>
  span(id, times, { "ai.operationId": "ai.streamText.doStream", ...attributes }, extra);
const sdkCall = (id, times, name, parentSpanId) =>
  span(
    id,
    times,
    { "ai.operationId": "ai.toolCall", "ai.toolCall.id": id, "ai.toolCall.name": name },
    { parentSpanId },
  );
const asked = (text) => ({ "ai.prompt.messages": json([{ role: "user", content: text }]) });

test("a streamed reply comes before the calls that ran while its span was open", async () => {
  const { story } = await read(sdkCall("a", [2, 3], "look", "s"), sdkStep("s", [1, 4], { "ai.response.text": "Wait" }));
  expect(story).toEqual(["assistant: Wait", "c1 look", "c1 succeeded"]);
});

test("a span that ends within the millisecond in which the next is said to start comes first", async () => {
  const { story } = await read(
    sdkStep("s", [1], { "ai.response.text": "Wait" }, { endTimeUnixNano: "1800000002000400000" }),
    sdkCall("a", [2, 3], "look"),
  );
  expect(story).toEqual(["assistant: Wait", "c1 look", "c1 succeeded"]);
});

test("the AI SDK's calls without a span end as the next prompt says, or are reported", async () => {
  const request = (toolName, extra) => ({ toolCallId: toolName, toolName, input: json({ command: "x" }), ...extra });
  const result = (toolCallId, type, value) => ({ type: "tool-result", toolCallId, output: { type, value } });
  const requests = ["spanned", "browser", "broken", "typo", "denied", "search", "pending"].map((name) => request(name));
  const answers = [
    result("spanned", "text", "ok"),
    result("browser", "json", { exitCode: 3 }),
    result("broken", "error-text", "no disk"),
    result("typo", "error-text", "Model tried to call unavailable tool 'typo'."),
    result("denied", "execution-denied"),
  ];
  const { story, notes } = await read(
    sdkStep("s1", [1, 2], { "ai.response.toolCalls": json(requests) }),
    sdkCall("spanned", [3, 4], "spanned"),
    sdkStep("s2", [5, 6], {
      "ai.prompt.messages": json([
        { role: "assistant", content: [result("search", "json", [])] },
        { role: "tool", content: answers },
      ]),
      "ai.response.toolCalls": json([request("fetch", { providerExecuted: true })]),
    }),
  );
  expect(story.join(", ")).toBe(
    "c1 browser x, c1 failed, c2 broken x, c2 failed, c3 typo x, c3 refused, c4 denied x, c4 refused, " +
      "c5 nested search x, c5 succeeded, c6 spanned, c6 succeeded, c7 nested fetch x, c7 unknown",
  );
  expect(notes["unproven-call"]).toContain("1 (pending)");
});

test("a run of the AI SDK inside a tool is a sub-agent", async () => {
  const { story } = await read(
    sdkCall("a", [1, 9], "delegate"),
    span("ai.generateText", [2, 8], { "ai.telemetry.functionId": "scout" }, { parentSpanId: "a" }),
    sdkStep("s", [3, 4], asked("Find it"), { parentSpanId: "ai.generateText" }),
  );
  expect(story).toEqual(["c1 delegate", "[scout] user: Find it", "c1 succeeded"]);
});

const cut = (value) => `${json(value).slice(0, 300)}...[TRUNCATED: original length 20000]`;
const LONG = 'a "quoted", {long} text '.repeat(50);

test("what Gemini CLI wrote before it cut a call short is read", async () => {
  const edit = (output) => ({ ...gemini("", output), "gen_ai.tool.name": "replace" });
  const failure = { responseParts: [{ functionResponse: { response: { error: "no match" } } }] };
  const { ofType, notes } = await read(
    span("a", [1, 2], edit(cut({ status: "error", response: failure, tool: { description: LONG } }))),
    span("b", [3, 4], gemini("make", cut({ status: "success", request: {}, tool: { description: LONG } }))),
    span("c", [5, 6], gemini("make", json({ status: "success", response: { responseParts: ["[Object]"] } }))),
    span("d", [7, 8], {
      ...edit(cut({ status: "success", request: { args: { new_string: LONG } } })),
      "gen_ai.input.messages": cut({ callId: "d", args: { file_path: "a.ts", new_string: LONG } }),
    }),
  );
  expect(ofType("tool_result").map(({ outcome }) => outcome)).toEqual(["failed", "unknown", "unknown", "succeeded"]);
  expect(ofType("tool_result")[0].output).toBe("no match");
  expect(ofType("tool_call")[3].args).toMatchObject({ file_path: "a.ts" });
  expect(notes["unrecorded-arguments"]).toContain("1 (replace)");
});

test("a call that Gemini CLI scheduled and never ran is refused", async () => {
  const ended = (callId, status, command) => ({
    status,
    request: { callId, name: "run_shell_command", args: { command } },
  });
  const { story } = await read(
    span("batch", [1, 4], {
      "gen_ai.operation.name": "schedule_tool_calls",
      "gen_ai.output.messages": json([ended("1", "error", "make"), ended("2", "cancelled", "git push")]),
    }),
    span("a", [2, 3], gemini("make", replied("Output: no\nExit Code: 2")), { parentSpanId: "batch" }),
  );
  expect(story).toEqual(["c1 run_shell_command make", "c1 failed", "c2 run_shell_command git push", "c2 refused"]);
});

test("Gemini CLI's streamed chunks are one reply, and its own questions to a model are not the user's", async () => {
  const says = (role, text, thought) => ({ role, parts: [{ text, thought }] });
  const call = (prompt, output) => ({
    "gen_ai.operation.name": "llm_call",
    "gen_ai.input.messages": json([says("user", prompt)]),
    "gen_ai.output.messages": json(output),
  });
  const { story, counts } = await read(
    span("a", [1, 2], call("Which model suits this?", says("model", "flash"))),
    span(
      "b",
      [3, 4],
      call("Test it", [says("model", "Hm", true), says("model", "Tests pa"), says("model", "ss."), null]),
    ),
  );
  expect([story, counts.model_calls]).toEqual([["user: Test it", "assistant: Tests pass."], 2]);
});

test("Gemini CLI's telemetry file is indented records, one after another", async () => {
  const record = (spanId, at) => ({
    _spanContext: { traceId: "t", spanId },
    name: "tool_call",
    startTime: [at, 0],
    endTime: [at + 1, 0],
    attributes: gemini("ls", replied("a")),
  });
  const records = [
    { hrTime: [1, 0], attributes: { "event.name": "gemini_cli.config" } },
    record("a", 2),
    record("b", 4),
  ];
  expect((await readAll(records.map((each) => `${json(each, null, 2)}\n`).join(""))).counts.tool_calls).toBe(2);
});

test("Gemini CLI's prompts are read once, however long the conversation has grown", async () => {
  const sent = (operation, input) => ({ "gen_ai.operation.name": operation, "gen_ai.input.messages": input });
  const history = (text) => [{ role: "user", parts: [{ text }] }];
  const { story } = await read(
    span("a", [1, 4], sent("user_prompt", "Test it")),
    span("b", [2, 3], sent("llm_call", json(history("Test it")))),
    span("c", [5, 8], sent("user_prompt", "Ship it")),
    span("d", [6, 7], sent("llm_call", cut(history(LONG)))),
  );
  expect(story).toEqual(["user: Test it", "user: Ship it"]);
});
