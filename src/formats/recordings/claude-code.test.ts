import { expect, test } from "vitest";
import { groupRecordings } from "../index";
import { claude, jsonLines, readAll, recordingFile } from "./recordings.testkit";

const { line, says, calls, answers } = claude;
const read = (...records) => readAll(jsonLines(...records));
const child = { isSidechain: true, agentId: "a1" };

test("only what a person typed is a user's message, and other records are counted", async () => {
  const { story, notes, episode } = await read(
    { type: "ai-title", aiTitle: "Mend the kettle", sessionId: "s1" },
    says(1, "mend it"),
    says(2, "<command-name>/clear</command-name>"),
    says(3, "a skill's text", { isMeta: true }),
    { type: "file-history-delta" },
    { type: "hologram" },
    { type: "hologram" },
  );
  expect(story).toEqual(["user: mend it", "system: <command-name>/clear</command-name>", "system: a skill's text"]);
  expect(notes["unknown-record"]).toMatch(/: 2 \(hologram\)$/);
  expect(episode).toEqual({ number: 1, title: "Mend the kettle", isTimed: true });
});

test("a command that is run again by its alias is known", async () => {
  const reruns = (second, id, rerun) =>
    line(second, "assistant", { content: [{ type: "tool_use", id, name: "Bash", input: { rerun } }] });
  const { story, notes } = await read(
    calls(1, "a", "make test"),
    answers(2, "a", "Exit code 1\nFAIL\n[rerun: b1]", true),
    reruns(3, "b", "b1"),
    answers(4, "b", "ok\n[rerun: b2]"),
    reruns(5, "c", "b2"),
    reruns(6, "d", "b9"),
  );
  expect(story.filter((step) => /Bash|nested/.test(step))).toEqual([
    "c1 Bash make test",
    "c2 Bash make test",
    "c3 Bash make test",
    "c4 Bash",
    "c5 nested unrecorded_commands",
  ]);
  expect(notes).toHaveProperty("unrecorded-arguments");
});

test("a result written before its call comes after it, with its own line", async () => {
  const { story, ofType } = await read(answers(1, "x", "fine"), calls(2, "x", "ls"), answers(3, "stray", "?"));
  expect(story).toEqual(["c1 Bash ls", "c1 succeeded", "? succeeded"]);
  expect(ofType("tool_result")[0]).toMatchObject({ at: 2000, raw: { line: 1 } });
});

test("results without a call are not held for ever", async () => {
  const strays = Array.from({ length: 1001 }, (_, index) => answers(1, `r${index}`, "x"));
  expect((await readAll(jsonLines(...strays), true)).events).toHaveLength(1001);
});

test.each([
  ["Exit code 2\nno", { outcome: "failed", exit_code: 2 }],
  [[{ type: "text", text: "no such file" }], { outcome: "failed", output: "no such file" }],
  ["<tool_use_error>Blocked</tool_use_error>", { outcome: "refused" }],
  ["The user doesn't want to proceed.", { outcome: "refused" }],
])("the error %j is told apart, and counted", async (content, result) => {
  const { ofType, counts } = await read(calls(1, "x", "git push"), answers(2, "x", content, true));
  expect([ofType("tool_result"), counts.failed_tool_calls]).toMatchObject([[result], 1]);
});

test("a response over several lines is one model call with its largest usage", async () => {
  const part = (text, output_tokens) =>
    line(1, "assistant", {
      id: "m",
      content: [{ type: "text", text }],
      usage: { input_tokens: 1, cache_creation_input_tokens: 20, cache_read_input_tokens: 300_000, output_tokens },
    });
  const synthetic = line(2, "assistant", { id: "n", model: "<synthetic>", content: [], usage: { input_tokens: 0 } });
  const { story, ofType } = await read(part("one", 2), part("two", 90), synthetic);
  expect(story).toEqual(["assistant: one", "assistant: two"]);
  expect(ofType("model_call")).toMatchObject([{ context_tokens: 300_021, output_tokens: 90 }]);
});

test("every branch and session of a file is read, in file order", async () => {
  const { story } = await read(calls(9, "x", "old", { parentUuid: "gone" }), calls(3, "y", "new", { sessionId: "s2" }));
  expect(story).toEqual(["c1 Bash old", "c2 Bash new"]);
});

test("a background command ends once, by its notice or by a poll", async () => {
  const notice = "<task-notification><tool-use-id>x</tool-use-id><status>failed</status></task-notification>";
  const { story, counts } = await read(
    calls(1, "x", "make test"),
    answers(2, "x", "", false, { toolUseResult: { backgroundTaskId: "b1" } }),
    { type: "queue-operation", content: notice },
    says(3, notice),
    calls(4, "y", "make"),
    answers(5, "y", "Command running in background with ID: b2."),
    line(6, "assistant", { content: [{ type: "tool_use", id: "z", name: "TaskOutput", input: { task_id: "b2" } }] }),
    answers(7, "z", "<status>completed</status><exit_code>0</exit_code>"),
  );
  expect(story.filter((told) => /^c[12] [a-z]/.test(told))).toEqual([
    "c1 running",
    "c1 failed",
    "c2 running",
    "c2 succeeded",
  ]);
  expect(counts.failed_tool_calls).toBe(0);
});

test("a command that the person ran is no call of the model's", async () => {
  const { story, counts } = await read(
    says(1, "<bash-input>git push</bash-input>"),
    says(2, "<bash-stdout>ok</bash-stdout>"),
  );
  expect([story, counts.tool_calls]).toEqual([["c1 user Bash git push", "c1 unknown"], 0]);
});

test("a compaction keeps its size, and its summary is not the user's", async () => {
  const { events } = await read(
    { type: "system", subtype: "compact_boundary", sessionId: "s1", compactMetadata: { preTokens: 900 } },
    says(2, "so far", { isCompactSummary: true }),
  );
  expect(events).toMatchObject([{ type: "compaction", tokens_before: 900 }, { role: "system" }]);
});

const parent = jsonLines(
  calls(1, "t", "", {}, "Agent"),
  answers(4, "t", "done", false, { toolUseResult: { agentId: "a1" } }),
);
const family = [
  recordingFile('{"agentType":"Explore","toolUseId":"t"}', "agent-a1.meta.json"),
  recordingFile(jsonLines(calls(2, "x", "ls", child), answers(3, "x", "", false, child)), "agent-a1.jsonl", 50),
  recordingFile(jsonLines(says(1, "other", { sessionId: "s2" })), "other.jsonl"),
  recordingFile(parent, "renamed.jsonl", 50),
];

test("sub-agent files join their session, and are merged by time", async () => {
  const groups = await groupRecordings(family);
  expect(groups.map((group) => group.map(({ path }) => path))).toEqual([
    ["other.jsonl"],
    ["renamed.jsonl", "agent-a1.jsonl", "agent-a1.meta.json"],
  ]);
  const { story, notes, ofType } = await readAll(groups[1]);
  expect(story).toEqual(["c1 Agent", "[Explore a1] f1c1 Bash ls", "[Explore a1] f1c1 succeeded", "c1 succeeded"]);
  expect(ofType("tool_call").map(({ raw }) => raw.file)).toEqual([undefined, 1]);
  expect(notes).toEqual({});
});

test("a missing sub-agent is named, unless it is in the main file", async () => {
  expect((await readAll(parent)).notes["missing-sub-agent"]).toMatch(/1 \(a1\)/);
  const inline = await read(calls(1, "t", "", {}, "Task"), says(2, "look", { isSidechain: true }), answers(3, "t", ""));
  expect([inline.story[1], inline.notes]).toEqual(["[sub-agent 1] user: look", {}]);
});

test("rows that a resume writes again count once, below lines that are not JSON", async () => {
  const rows = jsonLines(claude.calls(1, "a", "ls"), claude.answers(2, "a", "no", true));
  const { story, notes } = await readAll(`# kept\n# for Friday\n# twice\n${rows}${rows}`);
  expect(story).toEqual(["c1 Bash ls", "c1 failed"]);
  expect([notes["bad-line"], notes["copied-history"]]).toEqual([
    expect.stringContaining(": 3"),
    expect.stringContaining(": 2"),
  ]);
});

test("the context of a response in several passes is the model's own largest", async () => {
  const iterations = [{ input_tokens: 40 }, { type: "advisor_message", input_tokens: 70 }, { input_tokens: 45 }];
  const { counts } = await read(line(1, "assistant", { content: "a", usage: { input_tokens: 85, iterations } }));
  expect(counts.peak_context).toBe(45);
});

test("a denial is a refusal in any words", async () => {
  const denied = claude.answers(2, "a", "Not today", true, { toolDenialKind: "permission-rule" });
  expect((await read(claude.calls(1, "a", "ls"), denied)).story).toEqual(["c1 Bash ls", "c1 refused"]);
});

test("a hook that may have run tests is a call, though not the model's", async () => {
  const hookInfos = ["Running Swift tests...", "echo x >> /tmp/hook-test.txt", "notify"].map((command) => ({
    command,
  }));
  const ran = (hookEvent, command) => ({
    type: "attachment",
    attachment: { type: "hook_success", hookEvent, command },
  });
  const { story, counts } = await read(
    says(1, "mend it"),
    ran("Stop", "Running Swift tests..."),
    { type: "system", subtype: "stop_hook_summary", hookInfos },
    ran("PostToolUse", "npm test"),
  );
  expect(story.slice(1)).toEqual([
    "c1 nested hook Running Swift tests...",
    "c1 unknown",
    "c2 nested hook npm test",
    "c2 unknown",
  ]);
  expect(counts.tool_calls).toBe(0);
});
