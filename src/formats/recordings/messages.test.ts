import { expect, test } from "vitest";
import { jsonLines, openAi, readAll } from "./recordings.testkit";

const { calls, answers } = openAi;
const read = (document) => readAll(JSON.stringify(document));

test("a repeated id is answered oldest first, and arguments that do not parse are kept", async () => {
  const { story, ofType, format } = await read([
    calls("a", "find", '{"q":'),
    calls("a", "book"),
    answers("a", "Error: no"),
    answers("a", "ok"),
  ]);
  expect([format, story]).toEqual(["openai-chat", ["c1 find", "c2 book", "c1 failed", "c2 succeeded"]]);
  expect(ofType("tool_call")[0].args).toEqual({ input: '{"q":' });
});

test("each tau-bench episode starts afresh", async () => {
  const episode = (task_id, ...traj) => ({ task_id, trial: 0, reward: 1, info: {}, traj });
  const { batches, story, counts } = await read([episode(4, calls("a", "find")), episode(5, answers("a", "Error"))]);
  expect([story, counts.failed_tool_calls]).toEqual([["c1 find", "? failed"], 0]);
  expect(batches[1].episode).toEqual({ number: 2, title: "Task 5, trial 0, reward 1", isTimed: false, reward: 1 });
  expect(batches[1].events[0].at).toBe(0);
});

test("messages may be one a line, and so may conversations", async () => {
  expect((await readAll(jsonLines(calls("a", "find"), answers("a", "")))).story).toEqual(["c1 find", "c1 succeeded"]);
  const conversation = { messages: [calls("a", "find")] };
  const { episode, notes } = await readAll(`${jsonLines(conversation, conversation)}{"messa`);
  expect([episode.number, "unfinished-line" in notes]).toEqual([2, true]);
});

test("an Anthropic request has a system prompt, parallel results and tools that the provider runs", async () => {
  const use = (id, type = "tool_use") => ({ type, id, name: id, input: {} });
  const result = (id, extra) => ({ type: "tool_result", tool_use_id: id, content: "", ...extra });
  const { format, story, counts } = await read({
    messages: [
      {
        role: "assistant",
        content: [use("web", "server_tool_use"), result("web", { type: "web_search_tool_result" }), use("a"), use("b")],
      },
      { role: "user", content: [result("b", { is_error: true }), result("a", { content: "Error rates are low" })] },
    ],
    system: "Be brief.",
  });
  expect(story).toEqual([
    "system: Be brief.",
    "c1 nested web",
    "c1 succeeded",
    "c2 a",
    "c3 b",
    "c3 failed",
    "c2 succeeded",
  ]);
  expect([format, counts.tool_calls, counts.peak_context]).toEqual(["anthropic-messages", 2, null]);
});

test("arguments nested beyond reason can still be written out", async () => {
  const { events } = await read([calls("a", "find", `${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`)]);
  expect(JSON.stringify(events)).toContain("nested more than 100 deep");
});
