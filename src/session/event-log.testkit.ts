import { expect, it } from "vitest";
import { beliefOf } from "../world";
import { observe, projectOf } from "../world/world.testkit";
import { ChunkCache } from "./chunk-cache";
import { Session } from "./session";
import { eventsOf } from "./session.testkit";

const project = projectOf({ facts: { level: { type: "number" } } });
const readings = (from, to) => Array.from({ length: to - from }, (_, at) => observe(from + at, "level", from + at + 1));
const levelAt = async (session, position) =>
  beliefOf(project, await session.worldAt({ position, time: 0 }), "level").value;

/** What every back end must do. `create` makes an empty log, and gives a function that opens it as another writer would. */
export function itIsAnEventLog(create) {
  it("reads any range of what was appended, singly or in bulk", async () => {
    const open = await create();
    const log = open();
    expect(await eventsOf(log)).toEqual([]);
    await log.append(0, readings(0, 2998));
    for (let at = 2998; at < 3020; at++) await log.append(at, readings(at, at + 1));
    for (const reader of [log, open()]) {
      for (const [from, to] of [
        [2500, 3010],
        [0, 1],
        [999, 1001],
        [1000, 2000],
        [7, 7],
        [3019, 9999],
        [3020, 9999],
        [0, undefined],
      ])
        expect(await eventsOf(reader, from, to)).toEqual(readings(from, Math.min(to ?? 3020, 3020)));
    }
  });

  it("keeps long texts and odd times whole", async () => {
    const open = await create();
    const events = [-5, 0.25, 7].map((at) => ({
      at,
      type: "message",
      role: "user",
      text: "é😀\n\u2028".repeat(150_000),
    }));
    await open().append(0, events);
    expect(await eventsOf(open())).toEqual(events);
  });

  it("lets only one of two writers append at a position, and the other catch up", async () => {
    const open = await create();
    const [one, other] = [new Session(project, open()), new Session(project, open())];
    expect(await Promise.all([one.append(readings(0, 2)), other.append(readings(5, 6))])).toEqual([true, false]);
    expect(await (await other.catchUp()).append(readings(2, 3))).toBe(true);
    expect(await eventsOf(open())).toEqual(readings(0, 3));
  });

  it("gives a reopened session the world at any position, and takes no id twice", async () => {
    const open = await create();
    await new Session(project, open()).append([observe(0, "level", 1, { id: "a" }), ...readings(1, 3500)]);
    const session = await new Session(project, new ChunkCache(open(), 0)).catchUp();
    await session.append(["a", "b", "b"].map((id) => observe(4000, "level", 3501, { id })));
    expect(session.end.position).toBe(3501);
    for (const position of [3501, 1, 2000, 2001, 1234]) expect(await levelAt(session, position)).toBe(position);
  });

  it("forks with an event replaced, and leaves the parent as it is", async () => {
    const [openParent, openFork] = [await create(), await create()];
    const parent = new Session(project, openParent());
    await parent.append(readings(0, 1500));
    const changed = observe(1200, "level", -1);
    const fork = await parent.fork(new Session(project, openFork()), {
      position: 1200,
      replacement: [changed],
      resumeAt: 1201,
    });
    expect([await levelAt(fork, 1201), await levelAt(parent, 1201)]).toEqual([-1, 1201]);
    expect(await eventsOf(openFork())).toEqual(readings(0, 1500).with(1200, changed));
    expect(await eventsOf(openParent())).toEqual(readings(0, 1500));
  });
}
