import fc from "fast-check";
import { expect, it } from "vitest";
import { observe, Replay, stateAt } from "../world/world.testkit";
import { ChunkCache, EVENT_SIZE } from "./chunk-cache";
import { Session } from "./session";
import { logs, memoryLog, project, sessionOf } from "./session.testkit";

it("gives, from a snapshot plus the events since, what a full replay gives", async () => {
  const playheads = fc.array(fc.tuple(fc.nat(100), fc.nat(6000)), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(
    logs,
    logs,
    fc.integer({ min: 1, max: 9 }),
    playheads,
    async (stored, added, chunkLength, playheads) => {
      const replay = new Replay(project, [...stored, ...added]);
      const chunks = new ChunkCache(memoryLog([...stored], chunkLength), 10 * EVENT_SIZE, EVENT_SIZE);
      const session = await new Session(project, chunks).catchUp();
      for (const event of added) await session.append([event]);
      for (const each of [session, await new Session(project, chunks).catchUp()]) {
        for (const [wanted, wait] of playheads) {
          const position = wanted % (replay.length + 1);
          const playhead = { position, time: replay.clockAt(position) + wait };
          const notes = await each.notesOf(0, position);
          const world = await each.worldAt(playhead, (note) => notes.push(note));
          expect({ world, notes }).toEqual(stateAt(replay, playhead));
        }
      }
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

const LONG_TEXT = "x".repeat(100_000);

it.each([
  ["texts", { type: "message", role: "user", text: LONG_TEXT }],
  ["notes", { type: "observe", key: "scratch.page", value: LONG_TEXT }],
  ["records", { type: "infer", key: "scratch.page", value: { body: LONG_TEXT } }],
])("lets go of long %s, and reads one chunk again for a seek", async (_, event) => {
  const log = memoryLog(
    Array.from({ length: 1000 }, (_, at) => ({ at, ...event })),
    5,
  );
  const session = await new Session(project, log).catchUp();
  log.readCount = 0;
  for (const position of [502, 503, 501]) await session.worldAt({ position, time: 0 });
  expect(log.readCount).toBe(5);
});

it("never turns the clock back, and stops before the first event later than a time", async () => {
  const { index } = await sessionOf(
    project,
    [10, 50, 20, 60].map((at) => observe(at, "lit")),
  );
  expect([0, 1, 2, 3, 4].map((position) => index.clockAt(position))).toEqual([10, 10, 50, 50, 60]);
  expect([5, 10, 30, 50, 99].map((time) => index.positionAt(time))).toEqual([0, 1, 1, 3, 4]);
});

it("pairs calls with their results, and follows one in the background to its end", async () => {
  const call = (call) => ({ at: 0, type: "tool_call", call, tool: "read", args: {} });
  const result = (call, outcome) => ({ at: 0, type: "tool_result", call, outcome, output: "" });
  const { index } = await sessionOf(project, [
    call("a"),
    call("b"),
    result("a", "running"),
    result("b", "failed"),
    result("a", "succeeded"),
    call("a"),
  ]);
  expect([1, 2, 3, 4, 5, 6].map((seq) => index.partnerOf(seq))).toEqual([3, 4, 1, 2, 1, undefined]);
  expect([1, 2, 3, 4, 5, 6].map((seq) => index.endOf(seq))).toEqual([5, 4, 3, 4, 5, 6]);
});
