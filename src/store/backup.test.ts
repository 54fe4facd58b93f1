import "fake-indexeddb/auto";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { beforeEach, expect, it } from "vitest";
import { writeBackup } from "./backup";
import { isBackup } from "./backup-file";
import { openDatabase } from "./database";
import { changeProject } from "./project-changes";
import { addProject, removeProject } from "./projects";
import { readRaw } from "./recordings";
import { restoreBackup } from "./restore";
import { addSession, writeSessions } from "./session-writer";
import { appendEvents } from "./sessions";

const ignore = () => undefined;
const FILE = { path: "a/SKILL.md", bytes: Uint8Array.from({ length: 256 }, (_, byte) => byte) };
const TICK = { at: 1, type: "tick" };
const rowsOf = (database) => Promise.all(database.tables.map((table) => table.toArray()));
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());
const textOf = async (blob) => gunzipSync(await bytesOf(blob)).toString();
const backUp = (database) => writeBackup(database, {}, ignore);

let [source, target, project, session] = [];
beforeEach(async ({ task }) => {
  [source, target] = [openDatabase(`${task.id} source`), openDatabase(`${task.id} target`)];
  project = await addProject(source, { name: "p", origin: { kind: "folder", path: "/tea" } }, [FILE]);
  const fields = { projectId: project.id, revision: project.revision, name: "s" };
  session = await addSession(source, fields, [
    TICK,
    { at: 2, type: "message", role: "user", text: "\n\u2028\ud800茶" },
  ]);
  // Sessions are listed by this time, and the next may be made in the same millisecond.
  await source.sessions.update(session.id, { createdAt: 1 });
  await writeSessions(source, async (writer) => {
    writer.begin({ ...fields, recordingId: "r", parent: { id: session.id, name: "s", position: 1 } });
    await writer.add([TICK]);
    const piece = { file: 0, path: "log", offset: 0, blob: new File(["abc"], "stamp") };
    writer.keep({ id: "r", projectId: project.id, paths: [], diagnostics: [] }, [piece]);
  });
  await changeProject(source, project, [], { changes: [{ path: FILE.path, before: FILE.bytes, after: null }] });
});

it("restores every row, under new ids", async () => {
  const { sessions } = await restoreBackup(target, await backUp(source), ignore);
  const plain = (key, value) => {
    if (/^id$|Id$/.test(key)) return undefined;
    return value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  };
  const withoutIds = async (database) =>
    (await rowsOf(database)).map((rows) => rows.map((row) => JSON.stringify(row, plain)).sort());
  expect(await withoutIds(target)).toEqual(await withoutIds(source));
  expect(sessions[1].parent.id).toBe(sessions[0].id);
  const raw = await readRaw(target, sessions[1].recordingId, { offset: 0, length: 3 });
  expect(await raw.blob.text()).toBe("abc");
});

it("skips a project that is here, and puts one that differs beside it", async () => {
  const file = await backUp(source);
  expect(await restoreBackup(source, file, ignore)).toMatchObject({ projects: [], alreadyHere: 1 });
  await appendEvents(source, session.id, 2, [TICK]);
  const before = await rowsOf(source);
  const { projects } = await restoreBackup(source, file, ignore);
  expect(projects).toMatchObject([{ name: "p (restored)", origin: { kind: "copy" } }]);
  expect(await rowsOf(source)).toEqual(before.map((rows) => expect.arrayContaining(rows)));
  expect((await restoreBackup(source, file, ignore)).projects).toEqual([]);
});

it("leaves out the access to a picked folder", async () => {
  await source.projects.update(project.id, { origin: { kind: "folder", path: "picked:1", handle: { name: "key" } } });
  expect(await textOf(await backUp(source))).not.toMatch(/picked|handle/);
});

it.each([
  ["a newer version", (text) => text.replace('"version":1', '"version":2'), "newer version"],
  ["another file", () => "{}\n", "not a Worldbench backup"],
  ["no end", (text) => text.replace('{"is":"end"}\n', ""), "its end is missing"],
  ["lost events", (text) => text.replace(/.*"is":"events".*\n/, ""), "“s” lacks events"],
  ["a changed file", (text) => text.replace('"bytes":"AAEC', '"bytes":"BAEC'), "“p” lacks a/SKILL.md"],
  ["a wrong field", (text) => text.replace('"name":"p"', '"name":7'), "line 2 has a bad name"],
])("refuses %s, and changes nothing", async (_, change, message) => {
  const file = new Blob([gzipSync(change(await textOf(await backUp(source))))]);
  await expect(restoreBackup(target, file, ignore)).rejects.toThrow(message);
  expect((await rowsOf(target)).flat()).toEqual([]);
});

it("refuses a file that is cut or changed anywhere", async () => {
  const bytes = await bytesOf(await backUp(source));
  expect([await isBackup(new Blob([bytes])), await isBackup(new Blob(["{}"]))]).toEqual([true, false]);
  // The first ten bytes are gzip's header, which no checksum covers.
  const damage = fc.asyncProperty(fc.integer({ min: 10, max: bytes.length - 1 }), fc.boolean(), async (at, isCut) => {
    const file = new Blob([isCut ? bytes.slice(0, at) : bytes.with(at, bytes[at] ^ 0xff)]);
    await expect(restoreBackup(target, file, ignore)).rejects.toThrow(/damaged|not a Worldbench backup/);
  });
  await fc.assert(damage, { seed: 1, numRuns: 40 });
  expect((await rowsOf(target)).flat()).toEqual([]);
});

it("takes back what it has written when it is cancelled", async () => {
  const long = Array.from({ length: 100 }, () => ({ at: 3, type: "refusal", text: "a".repeat(100_000) }));
  await appendEvents(source, session.id, 2, long);
  const cancelOnceWritten = async () => {
    if ((await target.chunks.count()) > 0) throw new Error("Cancelled");
  };
  await expect(restoreBackup(target, await backUp(source), cancelOnceWritten)).rejects.toThrow("Cancelled");
  expect((await rowsOf(target)).flat()).toEqual([]);
});

it("leaves out a project that is deleted before its turn, rather than fail", async () => {
  const later = await addProject(source, { name: "later", origin: { kind: "new" } }, []);
  await source.projects.update(later.id, { createdAt: project.createdAt + 1 });
  const file = await writeBackup(source, {}, () => removeProject(source, later.id));
  expect((await restoreBackup(target, file, ignore)).projects).toMatchObject([{ name: "p" }]);
});
