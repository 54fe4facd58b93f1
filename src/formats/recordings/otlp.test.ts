import { expect, test } from "vitest";
import { jsonLines, otlp, readAll } from "./recordings.testkit";

const { span, tool } = otlp;
const read = (...spans) => readAll(JSON.stringify(otlp.export(...spans)));
const under = (parentSpanId) => ({ parentSpanId });
const [first, second] = [span("a", [1, 4], tool("slow")), span("b", [2, 3], tool("quick"))];
const flat = (name, start, end) => ({
  span_id: name,
  start_time: start * 1e18,
  end_time: end * 1e18,
  attributes: tool(name),
  status: { code: "OK" },
});

test.each([
  JSON.stringify(otlp.export(second, first)),
  JSON.stringify([otlp.export(second), otlp.export(first)], null, 1),
  jsonLines(otlp.export(second), otlp.export(first)),
  JSON.stringify({ batches: [{ instrumentationLibrarySpans: [{ spans: [second, first] }] }] }),
  JSON.stringify([flat("quick", 2, 3), flat("slow", 1, 4)]),
])("calls and results are in the order of time in envelope %#", async (text) => {
  expect((await readAll(text)).story).toEqual(["c1 slow", "c2 quick", "c2 succeeded", "c1 succeeded"]);
});

test.each([
  [{}, { code: 2 }, "failed"],
  [{}, { code: "STATUS_CODE_ERROR" }, "failed"],
  [{ "error.type": "Timeout" }, {}, "failed"],
  [{}, { code: 0 }, "succeeded"],
])("a span with %j and the status %j has %s", async (attributes, status, outcome) => {
  const { events } = await read(span("a", [1, 2], { ...tool("x"), ...attributes }, { status }));
  expect(events[1]).toMatchObject({ outcome, at: 1_800_000_002_000 });
});

test("OpenInference and ADK name arguments and results in their own ways", async () => {
  const { events } = await read(
    span("a", [1, 2], {
      "openinference.span.kind": "TOOL",
      "tool.name": "x",
      "input.value": "tea",
      "output.value": "hot",
    }),
    span("b", [3, 4], {
      ...tool("y"),
      "gcp.vertex.agent.tool_call_args": '{"n":1}',
      "gcp.vertex.agent.tool_response": "2",
    }),
  );
  expect(events).toMatchObject([
    { tool: "x", args: { input: "tea" } },
    { output: "hot" },
    { args: { n: 1 } },
    { output: "2" },
  ]);
});

test("usage on wrappers and from a second instrumentation is counted once", async () => {
  const using = (tokens) => ({ "gen_ai.usage.input_tokens": tokens });
  const { counts } = await read(
    span("wrapper", [0, 9], using(30)),
    span("one", [1, 2], using(10), under("wrapper")),
    span("two", [3, 4], using(20), under("wrapper")),
    span("twin", [3, 4], { "llm.token_count.prompt": 20 }, under("absent")),
  );
  expect(counts).toMatchObject({ model_calls: 2, peak_context: 20 });
});

test("a call that was only asked for is mentioned, not made", async () => {
  const reply = [
    {
      role: "assistant",
      parts: [
        { type: "text", content: "wait" },
        { type: "tool_call", name: "pay" },
      ],
    },
  ];
  const prompt = { "gen_ai.operation.name": "chat", "gen_ai.prompt.0.role": "user", "gen_ai.prompt.0.content": "go" };
  const { story, notes } = await read(
    span("a", [1, 2], prompt),
    span("b", [3, 4], { ...prompt, "gen_ai.output.messages": JSON.stringify(reply) }),
  );
  expect([story, notes["unproven-call"]]).toEqual([["user: go", "assistant: wait"], expect.stringContaining("pay")]);
});

test("traces of one conversation are one episode", async () => {
  const inTrace = (traceId, extra) => span("a", [1, 2], { ...tool(traceId), ...extra }, { traceId });
  const { batches } = await read(
    inTrace("x", { "session.id": "s" }),
    inTrace("y"),
    inTrace("z", { "session.id": "s" }),
  );
  expect(batches.map(({ episode, events }) => [episode.title, events.length])).toEqual([
    ["s", 4],
    ["y", 2],
  ]);
  expect((await read(inTrace("x"))).batches.map(({ episode }) => episode.title)).toEqual([undefined]);
});

test("only a nested agent of another name is a sub-agent", async () => {
  const agent = (name) => ({ "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name });
  const { story } = await read(
    span("top", [0, 9], agent("chef"), under("helper")),
    span("helper", [0, 9], { "openinference.span.kind": "AGENT" }, under("top")),
    span("inner", [2, 9], agent("cook"), under("top")),
    span("a", [1], tool("plan"), under("helper")),
    span("b", [3], tool("stir"), under("inner")),
  );
  expect(story).toEqual(["c1 plan", "[cook] c2 stir"]);
});

test("a trace with nothing of an agent is refused, and none can be followed", async () => {
  expect((await read(span("GET", [1, 2], {}))).refusal).toContain("holds no messages");
  expect((await readAll(JSON.stringify(otlp.export(first)), true)).refusal).toContain("cannot be followed");
});
