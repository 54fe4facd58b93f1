import { expect, test } from "vitest";
import { jsonLines, pi, readAll } from "./recordings.testkit";

const { line, calls, answers } = pi;
const read = (...records) => readAll(jsonLines(pi.header, ...records));

test.each([
  [{ isError: true, content: "no\n\nCommand exited with code 4" }, { outcome: "failed", exit_code: 4 }, 1],
  [{ isError: false, details: { exitCode: 1 } }, { outcome: "failed", exit_code: 1 }, 1],
  [{ isError: false, details: { status: "error" } }, { outcome: "failed" }, 0],
  [{ details: { status: "completed", exitCode: 0 } }, { outcome: "succeeded", at: 9000 }, 0],
])("the result %j has its outcome", async (fields, result, failed) => {
  const { ofType, counts } = await read(calls("a|b", "make"), answers("a|b", fields));
  expect([ofType("tool_result"), counts.failed_tool_calls]).toMatchObject([[{ call: "c1", ...result }], failed]);
});

test("an aborted call has no result, and a person's command has one", async () => {
  const { story, notes, counts } = await read(
    calls("a", "make", { stopReason: "aborted" }),
    line({ role: "bashExecution", command: "rm x", output: "", exitCode: 1 }),
  );
  expect([story, counts.tool_calls]).toEqual([["c1 exec make", "c2 user bash rm x", "c2 failed"], 1]);
  expect(notes["unanswered-call"]).toMatch(/: 1$/);
});

test("a slow command ends when its process is polled", async () => {
  const poll = (id, details) => [calls(id, id), answers(id, { details: { sessionId: "p", ...details } })];
  const { story } = await read(...poll("make", { status: "running" }), ...poll("poll", { exitCode: 0 }));
  expect(story).toEqual(["c1 exec make", "c1 running", "c2 exec poll", "c1 succeeded", "c2 succeeded"]);
});

test("empty, summed and mirrored rows are no model calls", async () => {
  const row = (input, extra) =>
    line({ role: "assistant", usage: { input, cacheRead: input, cacheWrite: input }, ...extra });
  const { counts } = await read(row(2), row(0), row(90, { api: "cli" }), row(9, { model: "delivery-mirror" }));
  expect(counts).toMatchObject({ model_calls: 1, peak_context: 6 });
});

test("a compaction and a child session are shown", async () => {
  const { events, notes } = await read(
    { type: "compaction", tokensBefore: 70 },
    answers("a", { details: { childSessionKey: "kid" } }),
  );
  expect(events[0]).toMatchObject({ type: "compaction", tokens_before: 70 });
  expect(notes["separate-sub-agent"]).toContain("kid");
});

test("a script's inner calls are read, and those left out are reported", async () => {
  const calls = ["ok", "error", "unfinished"].map((status) => ({ name: "bash", arguments: { command: "ls" }, status }));
  const { story, notes } = await readAll(
    jsonLines(pi.header, pi.calls("a", "run"), pi.answers("a", { nestedCalls: { calls, complete: false } })),
  );
  expect(story.filter((line) => !line.includes("ls")).slice(1)).toEqual([
    "c2 succeeded",
    "c3 failed",
    "c4 unknown",
    "c1 succeeded",
  ]);
  expect(notes).toHaveProperty("unrecorded-commands");
});
