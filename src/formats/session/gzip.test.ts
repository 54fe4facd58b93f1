import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { groupRecordings } from "../index";
import { claude, jsonLines, openAi, readAll, recordingFile } from "../recordings/recordings.testkit";

const LINES = jsonLines(claude.says(1, "é".repeat(100_000)), claude.calls(2, "a", "ls"), claude.answers(3, "a", "x"));
const packed = (text, path) => recordingFile(gzipSync(text), path, 50);

test.each([
  ["a transcript of lines", LINES],
  ["a document", JSON.stringify([openAi.calls("a", "sh"), openAi.answers("a", "x")], null, 2)],
  ["an event log", jsonLines({ at: 0, type: "observe", key: "door" })],
  ["a sensor log", "time,lux\n2025-01-01T00:00:00Z,3\n2025-01-01T00:01:00Z,4\n"],
])("%s gives the same events and places when it is gzipped", async (_, text) => {
  const { events } = await readAll(text);
  expect(events).not.toEqual([]);
  expect((await readAll([packed(text)])).events).toEqual(events);
});

test("a gzipped file that is cut short, changed or followed is refused", async () => {
  const bytes = gzipSync(LINES);
  expect((await readAll(bytes.subarray(0, -20))).refusal).toContain("damaged or cut short");
  expect((await readAll(bytes.with(-6, bytes.at(-6) ^ 1))).refusal).toContain("damaged or cut short");
  expect((await readAll(bytes, true)).refusal).toContain("cannot be followed");
});

test("gzipped sub-agents join their session, and a damaged file stands alone", async () => {
  const child = jsonLines(claude.calls(4, "b", "pwd", { isSidechain: true, agentId: "a1" }));
  const groups = await groupRecordings([
    packed(LINES, "s1.jsonl.gz"),
    recordingFile(gzipSync(LINES).subarray(0, 30), "cut.jsonl.gz"),
    packed(child, "s1/subagents/agent-a1.jsonl.gz"),
    packed('{"agentType":"Explore"}', "s1/subagents/agent-a1.meta.json.gz"),
  ]);
  expect(groups.map((group) => group.length)).toEqual([3, 1]);
  expect((await readAll(groups[0])).story.at(-1)).toMatch(/^\[Explore a1\] \w+ Bash pwd$/);
});
