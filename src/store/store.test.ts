import "fake-indexeddb/auto";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { CHUNK_SIZE, readEvents as readBatches } from "./chunks";
import { openDatabase } from "./database";
import { readLibrary, watchLibrary } from "./library";
import { addProject, readRevision, removeProject } from "./projects";
import { addPieces, readRaw } from "./recordings";
import { addSession, writeSessions } from "./session-writer";
import { appendEvents, newRow, removeSession } from "./sessions";

const ticks = (count, from = 0) => Array.from({ length: count }, (_, index) => ({ at: from + index, type: "tick" }));
const FILES = [{ path: "a/SKILL.md", bytes: new Uint8Array([0xff, 0xfe, 45, 0]) }];
const piece = (offset, text) => ({ file: 0, path: "log.jsonl", offset, blob: new Blob([text]) });

async function readEvents(...range) {
  const batches = [];
  for await (const events of readBatches(...range)) batches.push(events);
  return batches.flat();
}

const importEpisodes = (episodes, afterwards = () => undefined) =>
  writeSessions(database, async (writer) => {
    for (const events of episodes) {
      writer.begin({ ...fields, recordingId: "r" });
      await writer.add(events);
    }
    writer.keep({ id: "r", projectId: fields.projectId, paths: [], diagnostics: [] }, [piece(0, "abc")]);
    await afterwards();
  });

let database = openDatabase();
let fields = {};
beforeEach(async ({ task }) => {
  database = openDatabase(task.id);
  const project = await addProject(database, { name: "p", origin: { kind: "copy" } }, FILES);
  fields = { projectId: project.id, revision: project.revision, name: "s" };
});

it("gives back a project's exact bytes", async () => {
  expect(await readRevision(database, fields.projectId, fields.revision)).toEqual(FILES);
});

it("merges the live tail into chunks, and reads from any position", async () => {
  const { id } = await addSession(database, fields, ticks(990));
  for (let at = 990; at < 1005; at++) await appendEvents(database, id, at, ticks(1, at));
  expect((await database.chunks.toArray()).map(({ count }) => count)).toEqual([1000, 1, 1, 1, 1, 1]);
  for (const position of [0, 500, 1000, 1003, 1005])
    expect(await readEvents(database, id, position)).toEqual(ticks(1005).slice(position));
});

it("caps a chunk by size as well as by count", async () => {
  const large = ticks(7).map((event) => ({ ...event, source: "x".repeat(CHUNK_SIZE / 3) }));
  const { id } = await addSession(database, fields, large);
  expect((await database.chunks.toArray()).map(({ count }) => count)).toEqual([2, 2, 2, 1]);
  expect(await readEvents(database, id)).toEqual(large);
});

it("lets only one of two writers append at a position", async () => {
  const { id } = await addSession(database, fields, ticks(1));
  const results = await Promise.all([10, 20].map((at) => appendEvents(database, id, 1, ticks(1, at))));
  expect(results.map((session) => session?.length)).toEqual([2, undefined]);
  expect((await readEvents(database, id)).map(({ at }) => at)).toEqual([0, 10]);
});

it("reads a range that spans many chunks", async () => {
  const { id } = await addSession(database, fields, ticks(40_000));
  for (const [from, to] of [
    [0, 0],
    [999, 1001],
    [500, 33_333],
    [39_999, 50_000],
  ])
    expect((await readEvents(database, id, from, to)).map(({ at }) => at)).toEqual(
      ticks(40_000)
        .slice(from, to)
        .map(({ at }) => at),
    );
});

it("keeps a recording until its last session is deleted", async () => {
  const [first, second] = await importEpisodes([ticks(5), ticks(3)]);
  await removeSession(database, first.id);
  expect([await readEvents(database, second.id), await database.pieces.count()]).toEqual([ticks(3), 1]);
  await removeSession(database, second.id);
  expect([await database.recordings.count(), await database.pieces.count()]).toEqual([0, 0]);
});

it("reads raw bytes across the pieces of a file that grew", async () => {
  await importEpisodes([ticks(1)]);
  await addPieces(database, "r", [piece(3, "de"), piece(5, "fgh")]);
  for (const [offset, length] of [
    [0, 2],
    [2, 4],
    [3, 2],
    [6, 2],
  ]) {
    const raw = await readRaw(database, "r", { offset, length });
    expect([raw.path, await raw.blob.text()]).toEqual(["log.jsonl", "abcdefgh".slice(offset, offset + length)]);
  }
});

it("hides every episode until the last is whole, and leaves nothing of a failed import", async () => {
  const large = ticks(20).map((event) => ({ ...event, source: "x".repeat(CHUNK_SIZE / 2) }));
  const failing = importEpisodes([large, large, large], async () => {
    expect(await database.chunks.count()).toBeGreaterThan(0);
    expect((await readLibrary(database)).sessions).toEqual([]);
    throw new Error("cancelled");
  });
  await expect(failing).rejects.toThrow("cancelled");
  expect([await database.sessions.count(), await database.chunks.count()]).toEqual([0, 0]);
});

it("deletes everything of one project and nothing of another", async () => {
  const other = await addProject(database, { name: "q", origin: { kind: "copy" } }, FILES);
  await importEpisodes([ticks(5)]);
  await removeProject(database, fields.projectId);
  expect(await Promise.all(["sessions", "chunks", "recordings"].map((table) => database.table(table).count()))).toEqual(
    [0, 0, 0],
  );
  expect(await readRevision(database, other.id, other.revision)).toEqual(FILES);
});

it("tells a watcher of the library only when what is listed has changed", async () => {
  const told = [];
  onTestFinished(watchLibrary(database, ({ sessions }) => told.push(sessions.map(({ name }) => name))));
  await vi.waitFor(() => expect(told).toEqual([[]]));
  let reads = 0;
  database.projects.hook("reading", (row) => {
    reads++;
    return row;
  });
  await database.sessions.add({ ...newRow(fields), isUnfinished: true });
  await vi.waitFor(() => expect(reads).toBeGreaterThan(0));
  await database.sessions.add(newRow({ ...fields, name: "listed" }));
  await vi.waitFor(() => expect(told).toEqual([[], ["listed"]]));
});
