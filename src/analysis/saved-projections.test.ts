import fc from "fast-check";
import { expect, it } from "vitest";
import { ChunkCache, Fold, NoteList, SavedFold, Session } from "../session";
import { EVENT_SIZE } from "../session/chunk-cache";
import { FactHistoryBuilder } from "../session/fact-history";
import { logs, memoryLog, project } from "../session/session.testkit";
import { observe } from "../world/world.testkit";
import { Auditor } from "./audit/auditor";
import { Lanes } from "./timeline/lanes";

const audited = { ...project, audit: ["goal-unmet", "hidden-failure", "repeated-failure"] };

/** A store that copies as IndexedDB does, and in which things go wrong on request. */
function memoryStore() {
  const rows = new Map();
  return {
    rows,
    isFull: false,
    readCount: 0,
    async read(names) {
      this.readCount += names.length;
      return names.map((name) => structuredClone(rows.get(name)));
    },
    async write(pages) {
      if (!this.isFull) for (const [name, page] of pages) rows.set(name, structuredClone(page));
      return !this.isFull;
    },
  };
}

const everyThird = (store, from) => [...store.rows.keys()].filter((_, index) => index % 3 === from % 3);
const MISHAPS = {
  none: () => undefined,
  cleared: (store) => store.rows.clear(),
  "some lost": (store, from) => everyThird(store, from).map((name) => store.rows.delete(name)),
  "some damaged": (store, from) => everyThird(store, from).map((name) => store.rows.set(name, { value: [7], size: 1 })),
  "cleared and full": (store) => Object.assign(store, { isFull: true }).rows.clear(),
};

/** A short log over and over, between a flickering fact and calls of which some end late or never. */
function lengthened(sample) {
  const events = [];
  for (let round = 0, at = 100_000; round < 650; round++, at += 9000) {
    const call = `long ${round}`;
    events.push(
      observe(at, "door", round % 5 > 1),
      { at, type: "tool_call", call, tool: "sh", args: { command: "test" } },
      { ...sample[round % sample.length], at: at + 100 },
    );
    const outcome = round % 7 === 0 ? "failed" : "succeeded";
    if (round % 100 > 0) events.push({ at: at + 200, type: "tool_result", call, outcome, output: "ok" });
    if (round === 640) events.push({ at, type: "tool_result", call: "long 0", outcome, output: "late" });
  }
  return events;
}

async function open(log, length, store) {
  const session = new Session(audited, new ChunkCache(log, 0, 20 * EVENT_SIZE), { store });
  await (await session.resume(length)).catchUp(length);
  const folds = {
    lanes: new SavedFold(session, "lanes", (pages) => new Lanes(audited, session.index, pages)),
    audit: new SavedFold(session, "audit", () => new Auditor(audited, true)),
    history: new SavedFold(session, "history", (pages) => new FactHistoryBuilder(audited, "door", pages)),
  };
  for (const fold of Object.values(folds)) await fold.readOn();
  return { session, ...folds };
}

const windowOf = (from, to, bucket) => ({ from, to, bucket, placeOf: (step) => step });
const piecesOf = (lanes, window) => lanes.list().map(({ id }) => [id, lanes.track(id).pieces(window)]);

async function answersOf({ session, lanes, audit, history }, position) {
  const { index } = session;
  const time = index.clockAt(position);
  return {
    world: await session.worldAt({ position, time: time + 5000 }),
    notes: await session.notesOf(0, position, 500),
    index: [time, index.positionAt(time), index.partnerOf(position), index.endOf(2), index.callCount],
    near: await lanes.ask((each) => piecesOf(each, windowOf(position - 20, position + 20, 1e-4))),
    far: await lanes.ask((each) => piecesOf(each, windowOf(0, index.length, 400))),
    stale: await lanes.ask((each) => [each.factTrack("door").stale.all(), each.nextExpiry(time)]),
    changes: await lanes.ask((each) => [1, -1].map((way) => each.factTrack("door").changeBeside(position, time, way))),
    findings: await audit.ask((auditor) => [auditor.findings(), auditor.figures()]),
    history: await history.ask((builder) => builder.historyAt(position)),
  };
}

it.each(Object.keys(MISHAPS))("what is saved equals a full replay, with this mishap: %s", async (mishap) => {
  const property = fc.asyncProperty(logs, fc.nat(), fc.nat(), fc.boolean(), async (sample, cut, point, isWhileOpen) => {
    const events = lengthened(sample);
    const [log, store, position] = [memoryLog(events, 25), memoryStore(), point % events.length];
    await open(log, 1000 + (cut % (events.length - 1000)), store);
    if (!isWhileOpen) MISHAPS[mishap](store, point);
    await open(log, events.length, store);
    const reopened = await open(log, events.length, store);
    if (isWhileOpen) MISHAPS[mishap](store, point);
    expect(await answersOf(reopened, position)).toEqual(await answersOf(await open(log, events.length), position));
  });
  await fc.assert(property, { seed: 20 + mishap.length, numRuns: 3, endOnFailure: true });
});

const sample = fc.sample(logs, { seed: 3, numRuns: 1 })[0];

it("reopens without reading the log, and draws a wide view without loading a fact's pages", async () => {
  const events = lengthened(sample);
  const [log, store] = [memoryLog(events, 25), memoryStore()];
  await open(log, events.length, store);
  log.readCount = 0;
  const { lanes } = await open(log, events.length, store);
  expect(log.readCount).toBe(0);
  store.readCount = 0;
  const draw = (bucket) => lanes.ask((each) => each.track("fact:door").pieces(windowOf(-1, events.length, bucket)));
  await draw(400);
  expect(store.readCount).toBe(0);
  await draw(1);
  expect(store.readCount).toBeGreaterThan(0);
});

it("holds in pages the same rows and notes as without them", async () => {
  const events = lengthened(sample);
  const store = memoryStore();
  const { session, lanes } = await open(memoryLog(events, 25), events.length, store);
  expect([...store.rows.keys()]).toEqual(
    expect.arrayContaining(["session/notes 0", "lanes/calls 0", "lanes/fact:door 0", "lanes/stale:door 0"]),
  );
  const plain = new Fold(audited, new Lanes(audited, session.index)).read(events).projection;
  const window = windowOf(-1, events.length + 1, 1e-4);
  const spans = (all) =>
    piecesOf(all, window).map(([id, pieces]) => [id, pieces.map(({ from, to, flags }) => [from, to, flags]).sort()]);
  expect(await lanes.ask(spans)).toEqual(spans(plain));
  const { notes } = new Fold(audited, new NoteList()).read(events).projection;
  expect(await session.notesOf(0, events.length)).toEqual(notes);
  expect(await session.notesOf(300, 2000, 600)).toEqual(
    notes.filter(({ seq }) => seq >= 300 && seq <= 2000).slice(-600),
  );
});
