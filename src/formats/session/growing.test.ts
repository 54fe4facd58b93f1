import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GrowingRecording } from "./growing";
import { readRecording } from "./session";

const transcript = readFileSync("public/examples/coding-agent/a-late-edit.jsonl");
const log = Buffer.from(
  Array.from({ length: 30 }, (_, at) => `{"at":${at},"type":"message","role":"user","text":"å${at}"}\r\n`).join(""),
);
const file = (bytes: Uint8Array, path = "run.jsonl") => ({
  path,
  size: bytes.length,
  async *chunks() {
    yield bytes;
  },
});

async function atOnce(bytes: Uint8Array) {
  const events = [];
  for await (const batch of readRecording([file(bytes)], { isGrowing: true })) events.push(...batch.events);
  return events;
}

test.each([
  ["a transcript", transcript],
  ["an event log", log],
])("%s gives the same events wherever it is cut, and when it is taken up again", async (_, bytes) => {
  const whole = await atOnce(bytes);
  expect(whole.length).toBeGreaterThan(20);
  const firstLine = bytes.indexOf("\n") + 1;
  for (const step of [1, 7, 333]) {
    const growing = new GrowingRecording();
    const events = await growing.read([file(bytes.subarray(0, firstLine))]);
    for (let at = firstLine; at < bytes.length; at += step)
      events.push(...(await growing.read([file(bytes.subarray(at, at + step))])));
    expect(events).toEqual(whole);
    expect(growing.diagnostics).toEqual([]);
  }
  expect(await new GrowingRecording([9]).read([file(bytes)])).toEqual(whole.slice(9));
});

test("a sub-agent that starts later is merged by time, and a broken line is reported", async () => {
  const line = (second: number, agentId?: string) =>
    `${JSON.stringify({ type: "user", sessionId: "s", uuid: `u${second}`, parentUuid: null, isSidechain: !!agentId, agentId, timestamp: `2026-01-01T00:00:0${second}Z`, message: { role: "user", content: `m${second}` } })}\n`;
  const growing = new GrowingRecording();
  await growing.read([file(Buffer.from(line(1)))]);
  const events = await growing.read([
    file(Buffer.from(`${line(2)}{oops\n${line(4)}`)),
    file(Buffer.from(line(3, "a1")), "run/subagents/agent-a1.jsonl"),
  ]);
  expect(events).toMatchObject([{ text: "m2" }, { text: "m3", agent: "a1", raw: { file: 1 } }, { text: "m4" }]);
  expect(growing.diagnostics).toMatchObject([{ code: "bad-line", line: 3 }]);
});
