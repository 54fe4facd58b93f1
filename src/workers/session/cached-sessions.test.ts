import "fake-indexeddb/auto";
import { Dexie } from "dexie";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import * as store from "../../store";
import { beliefOf, renamesIn } from "../../world";
import { LogReader } from "../recordings/log-reader";
import { OverviewHost } from "../recordings/overview-host";
import { LibraryHost } from "./library-host";
import { LogHost } from "./log-host";
import { SessionHost } from "./session-host";
import { TimelineHost } from "./timeline-host";

const LENGTH = 10_000;
const bytes = (text) => new TextEncoder().encode(text);
const worldWith = (lifetime) => bytes(`facts:\n  door: { valid_for: ${lifetime} }\n`);
const events = Array.from({ length: LENGTH }, (_, index) => ({
  at: index * 2000,
  type: "observe",
  key: "door",
  value: index % 3 === 0,
}));

let database: store.Database;
let library: LibraryHost;
let projectId: string;
let sessionId: string;

beforeEach(async () => {
  database = store.openDatabase(crypto.randomUUID());
  library = new LibraryHost(database, new store.SessionCache(database, "engine"));
  projectId = (await library.addProject("p", { kind: "copy" }, [{ path: "world.yaml", bytes: worldWith("1s") }])).id;
  sessionId = (await library.addSession(projectId, "s", events)).id;
});

/** Opens a session as a new tab does. It has replayed the log if it has read the first chunk. */
async function reopen({ id = sessionId, engine = "engine", mostBytes = undefined, showsLanes = true } = {}) {
  const connection = store.openDatabase(database.name);
  let hasReplayed = false;
  connection.chunks.hook("reading", (chunk) => {
    hasReplayed ||= chunk?.firstSeq === 1;
    return chunk;
  });
  const host = new SessionHost(connection, new store.SessionCache(connection, engine, mostBytes));
  const { project } = await host.open(id, false);
  const timeline = new TimelineHost(connection, host);
  if (showsLanes) await timeline.readOn();
  const doorAt = async (position, key = "door") =>
    beliefOf(project, (await host.frameAt({ position, time: position * 2000 - 500 })).world, key).status;
  return { host, timeline, hasReplayed, doorAt };
}

async function inCache(work) {
  const cache = await new Dexie(`${database.name}-cache`).open();
  return work(cache).finally(() => cache.close());
}
const entries = () => inCache((cache) => cache.table("entries").toArray());
const edit = (host, from, to) =>
  host
    .change({ changes: [{ path: "world.yaml", before: worldWith(from), after: worldWith(to) }] })
    .then(() => host.whole());

it("replays a log once, and again only under another project or engine", async () => {
  expect((await reopen()).hasReplayed).toBe(true);
  const second = await reopen();
  expect([second.hasReplayed, await second.doorAt(5000)]).toEqual([false, "stale"]);
  expect(await second.timeline.staleStretches("door")).toHaveLength(LENGTH);
  expect((await reopen({ engine: "next" })).hasReplayed).toBe(true);
  await edit(second.host, "1s", "5s");
  const edited = await reopen();
  expect([await edited.doorAt(5000), (await edited.timeline.staleStretches("door")).length]).toEqual(["known", 1]);
  await edit(edited.host, "5s", "1s");
  const undone = await reopen();
  expect([undone.hasReplayed, await undone.doorAt(5000)]).toEqual([false, "stale"]);
});

it("saves the replay of an edit that was waited for", async () => {
  await edit((await reopen()).host, "1s", "5s");
  const edited = await reopen({ showsLanes: false });
  expect([edited.hasReplayed, await edited.doorAt(5000)]).toEqual([false, "known"]);
});

it("does not read the open session's log again when that is opened anew", async () => {
  const host = new SessionHost(database);
  await host.open(sessionId, false);
  await new SessionHost(database).appendRecorded(sessionId, [{ at: LENGTH * 2000, type: "retract", key: "door" }], []);
  const read = [];
  database.chunks.hook("reading", (chunk) => {
    read.push(chunk.firstSeq);
    return chunk;
  });
  await host.open(sessionId, true);
  expect(read.filter((seq) => seq > 1)).toEqual([LENGTH + 1]);
  const { world } = await host.append(LENGTH + 1, [{ at: LENGTH * 2000, type: "observe", key: "bell", value: true }]);
  expect([world.position, [...world.facts.keys()], host.opened.row.id]).toEqual([LENGTH + 2, ["bell"], sessionId]);
});

it("draws a fact no further than its lane has been read", async () => {
  const host = new SessionHost(database);
  await host.open(sessionId, false);
  const timeline = new TimelineHost(database, host);
  const drawnTo = async () => {
    const window = { axis: { unit: "steps", folds: [] }, from: 0, to: LENGTH, bucket: 10 };
    return (await timeline.pieces({ ...window, laneIds: ["fact:door"] })).get("fact:door").at(-1).to;
  };
  await timeline.readOn(3000);
  expect(await drawnTo()).toBe(3000);
  await timeline.readOn();
  expect(await drawnTo()).toBeGreaterThanOrEqual(LENGTH);
});

it("tells a renamed fact from a new one in the very same files", async () => {
  const { host } = await reopen();
  const edits = [{ op: "rename", kind: "fact", name: "door", to: "gate" }];
  const { changes } = (await host.splice(edits)).value;
  await host.change({ changes });
  expect(await (await reopen()).doorAt(5000, "gate")).toBe("unknown");
  await host.change({ changes: changes.map(({ path, before, after }) => ({ path, before: after, after: before })) });
  await host.change({ changes, renames: renamesIn(edits) });
  expect(await (await reopen()).doorAt(5000, "gate")).toBe("stale");
});

/** What the recordings worker of a new tab says of the project, and how often it read a log for that. */
async function overview(host) {
  const logs = new LogHost(database, host);
  const reads = vi.spyOn(logs, "chunksFrom");
  const overviews = new OverviewHost(new LogReader(logs));
  return { answers: [await overviews.overview(undefined), await overviews.skillUse()], reads: reads.mock.calls.length };
}
const hello = { at: LENGTH * 2000, type: "message", role: "user", text: "Hello" };

it("keeps a long recording's line of the overview, until the rules change", async () => {
  await database.sessions.update(sessionId, { isShared: true });
  const { host } = await reopen();
  await host.appendRecorded(sessionId, [hello], []);
  const first = await overview(host);
  expect([first.answers[0].sessions.size, first.reads > 0]).toEqual([1, true]);
  expect(await overview(host)).toEqual({ ...first, reads: 0 });
  await edit(host, "1s", "5s");
  expect((await overview(host)).reads).toBeGreaterThan(0);
});

it("reads a recording for the overview only if it may hold a conversation", async () => {
  await database.sessions.update(sessionId, { isShared: true });
  const host = new SessionHost(database);
  await host.open(sessionId, false);
  const unread = await overview(host);
  expect(unread.reads).toBe(0);
  await host.appendRecorded(sessionId, [hello], []);
  await host.appendRecorded(sessionId, [{ at: LENGTH * 2000, type: "tick" }], []);
  expect((await overview(host)).answers[1].sessionCount).toBe(1);
  // A row that version 0.1.0 stored does not say.
  const old = await library.addSession(projectId, "old", events);
  await database.sessions.update(old.id, { isShared: true, hasConversation: undefined });
  await library.removeSession(sessionId);
  await host.open(old.id, false);
  const { answers, reads } = await overview(host);
  expect([answers[0].sessions.get(old.id), reads > 0]).toEqual([unread.answers[0].sessions.get(sessionId), true]);
});

it("serves two tabs that fill it at once, and takes in what was appended since", async () => {
  const [one] = await Promise.all([reopen(), reopen()]);
  await one.host.append(LENGTH, [{ at: LENGTH * 2000, type: "retract", key: "door" }]);
  const later = await reopen();
  expect(later.hasReplayed).toBe(false);
  expect([await later.doorAt(5000), await later.doorAt(LENGTH + 1)]).toEqual(["stale", "unknown"]);
});

it("goes on when it is deleted under an open session, or was left by a later version", async () => {
  await reopen();
  const { doorAt, timeline } = await reopen();
  await Dexie.delete(`${database.name}-cache`);
  expect([await doorAt(5000), (await timeline.staleStretches("door")).length]).toEqual(["stale", LENGTH]);
  await Dexie.delete(`${database.name}-cache`);
  const later = new Dexie(`${database.name}-cache`);
  later.version(9).stores({ entries: "++other", pages: "id" });
  (await later.open()).close();
  expect(await (await reopen()).doorAt(5000)).toBe("stale");
  await reopen();
  expect((await reopen()).hasReplayed).toBe(false);
});

it("goes on when the disk is full", async () => {
  const put = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("The disk is full.", "QuotaExceededError");
  });
  onTestFinished(() => put.mockRestore());
  const { doorAt, timeline } = await reopen();
  expect([await doorAt(5000), (await timeline.staleStretches("door")).length]).toEqual(["stale", LENGTH]);
  expect(await entries()).toEqual([]);
});

it("drops the least recently used to stay within its size, and all of a deleted session", async () => {
  await reopen();
  const [{ size }] = await entries();
  const other = await library.addSession(projectId, "other", events);
  await reopen({ id: other.id, mostBytes: size * 1.5 });
  expect(await entries()).toMatchObject([{ sessionId: other.id }]);
  expect(await (await reopen({ mostBytes: 1000 })).doorAt(5000)).toBe("stale");
  await library.removeSession(other.id);
  expect([await entries(), await inCache((cache) => cache.table("pages").count())]).toEqual([[], 0]);
});
