import "fake-indexeddb/auto";
import { beforeEach, expect, it } from "vitest";
import { CHUNK_SIZE } from "./chunks";
import { openDatabase } from "./database";
import { readLibrary } from "./library";
import { addProject, readRevision, removeProject } from "./projects";
import { addSession, appendEvents, forkSession, importSession, readEvents, removeSession } from "./sessions";

const ticks = (count, from = 0) => Array.from({ length: count }, (_, index) => ({ at: from + index, type: "tick" }));
const FILES = [{ path: "a/SKILL.md", bytes: new Uint8Array([0xff, 0xfe, 45, 0]) }];
const RECORDING = { name: "log.jsonl", blob: new Blob(["raw"]) };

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

it("keeps a fork and its recording when the parent is deleted", async () => {
  const parent = await importSession(database, fields, RECORDING, [ticks(5)]);
  const fork = await forkSession(database, parent, 3, ticks(3));
  await removeSession(database, parent.id);
  expect(fork).toMatchObject({
    name: "s · branch 1",
    parent: { id: parent.id, position: 3 },
    revision: fields.revision,
  });
  expect([await readEvents(database, fork.id), await database.recordings.count()]).toEqual([ticks(3), 1]);
  await removeSession(database, fork.id);
  expect(await database.recordings.count()).toBe(0);
});

it("hides an import until it is whole, and leaves nothing of a failed one", async () => {
  async function* failing() {
    yield ticks(1500);
    expect((await readLibrary(database)).sessions).toEqual([]);
    throw new Error("cancelled");
  }
  await expect(importSession(database, fields, RECORDING, failing())).rejects.toThrow("cancelled");
  expect([await database.sessions.count(), await database.chunks.count()]).toEqual([0, 0]);
});

it("deletes everything of one project and nothing of another", async () => {
  const other = await addProject(database, { name: "q", origin: { kind: "copy" } }, FILES);
  await importSession(database, fields, RECORDING, [ticks(5)]);
  await removeProject(database, fields.projectId);
  expect(await Promise.all(["sessions", "chunks", "recordings"].map((table) => database.table(table).count()))).toEqual(
    [0, 0, 0],
  );
  expect(await readRevision(database, other.id, other.revision)).toEqual(FILES);
});
