import { expect, test } from "vitest";
import { jsonLines, readAll } from "./recordings.testkit";

const call = (call_id, command) => ({
  type: "function_call",
  call_id,
  name: "bash",
  arguments: JSON.stringify({ command }),
});
const output = (call_id, text) => ({ type: "function_call_output", call_id, output: text });
const ITEMS = [
  { role: "user", content: "Go" },
  call("a", "ls"),
  call("b", "make"),
  output("b", "Error: no"),
  output("a", "src"),
];

test.each([
  ["a list", JSON.stringify(ITEMS)],
  ["lines", jsonLines(...ITEMS)],
  ["a request", JSON.stringify({ model: "m", input: ITEMS })],
  ["a list that begins with a long message", JSON.stringify(ITEMS.with(0, { ...ITEMS[0], note: "x".repeat(70_000) }))],
])("items are read from %s", async (_, text) => {
  const { story, format, counts } = await readAll(text);
  expect(story).toEqual(["user: Go", "c1 bash ls", "c2 bash make", "c2 failed", "c1 succeeded"]);
  expect([format, counts.model_calls]).toEqual(["openai-responses", 1]);
});

test("a response gives its usage, and the built-in tools their outcomes", async () => {
  const shell = { type: "shell_call", call_id: "s", action: { commands: ["make"] } };
  const search = { type: "web_search_call", status: "completed" };
  const { story, counts } = await readAll(
    jsonLines(
      { object: "response", usage: { input_tokens: 70 }, output: [search, shell] },
      { type: "shell_call_output", call_id: "s", output: [{ stderr: "no", outcome: { type: "exit", exit_code: 2 } }] },
    ),
  );
  expect(story).toEqual(["c1 nested web_search", "c1 succeeded", "c2 shell make", "c2 failed"]);
  expect(counts).toMatchObject({ model_calls: 1, peak_context: 70, tool_calls: 1 });
});

test("the history of the Agents SDK for JavaScript pairs by callId", async () => {
  const asks = (callId, command) => ({ ...call(undefined, command), callId });
  const answers = (callId, text) => ({ type: "function_call_result", callId, output: { type: "text", text } });
  const items = [ITEMS[0], asks("a", "ls"), asks("b", "rm a"), answers("b", "Tool execution was not approved.")];
  const { story } = await readAll(JSON.stringify([...items, answers("a", "src")]));
  expect(story).toEqual(["user: Go", "c1 bash ls", "c2 bash rm a", "c2 refused", "c1 succeeded"]);
});
