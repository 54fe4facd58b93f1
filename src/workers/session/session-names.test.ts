import "fake-indexeddb/auto";
import { beforeEach, expect, it } from "vitest";
import { formatCondition } from "../../model";
import { type Database, openDatabase } from "../../store";
import { writeBackup } from "../../store/backup";
import { restoreBackup } from "../../store/restore";
import { activeStates, goalOf } from "../../world";
import { ExportHost } from "./export-host";
import { LibraryHost } from "./library-host";
import { SessionHost } from "./session-host";

const bytes = (text) => new TextEncoder().encode(text);
const WORLD = `version: 1
skills:
  - { name: brew, preconditions: [hot], postconditions: [brewed] }
  - { name: serve, preconditions: [brewed, warm], postconditions: [served] }
`;

let database: Database;
let library: LibraryHost;
let host: SessionHost;
let projectId: string;
let sessionId: string;
beforeEach(async ({ task }) => {
  database = openDatabase(task.id);
  library = new LibraryHost(database);
  host = new SessionHost(database);
  projectId = (await library.addProject("tea", { kind: "copy" }, [{ path: "world.yaml", bytes: bytes(WORLD) }])).id;
  sessionId = (await library.addSession(projectId, "one", [])).id;
  await host.open(sessionId, false);
});

const log = (...events) =>
  host.append(
    host.opened.row.length,
    events.map((event) => ({ at: 0, ...event })),
  );
const aimAt = (...conditions) => log({ type: "goal", conditions });
const ran = (skill) => ({ type: "skill", skill, result: "success" });
const saw = (key) => ({ type: "observe", key });
const goal = async () => goalOf(host.opened.session.project, (await host.frameAt({})).world).map(formatCondition);
const completed = async () => [...(await host.frameAt({})).world.completed.keys()];
const active = async () => activeStates((await host.frameAt({})).world);

/** Gives the way to undo it. */
async function change(edit, rename) {
  const { changes } = (await host.splice([edit])).value;
  await host.change({ changes, renames: rename && [rename] });
  return () =>
    host.change({
      changes: changes.map(({ path, before, after }) => ({ path, before: after, after: before })),
      renames: rename && [{ kind: rename.kind, from: rename.to, to: rename.from, isUndo: true }],
    });
}
const rename = (kind, from, to) => change({ op: "rename", kind, name: from, to }, { kind, from, to });
const remove = (kind, name) => change({ op: "remove", kind, name }, { kind, from: name });
const add = (name) => change({ op: "add", kind: "skill", name }, { kind: "skill", to: name });

it("keeps the goal with its skill when another skill takes the old name", async () => {
  await aimAt("done:serve");
  await log(ran("brew"));
  await rename("skill", "serve", "pour");
  await rename("skill", "brew", "serve");
  expect([await goal(), await completed()]).toEqual([["done:pour"], ["serve"]]);
  await aimAt("done:serve");
  await rename("skill", "pour", "brew");
  await host.open(sessionId, false);
  expect([await goal(), await completed()]).toEqual([["done:serve"], ["serve"]]);
  const exported = (await (await new ExportHost(host).write({ session: "whole" })).log.text())
    .trim()
    .split("\n")
    .map(JSON.parse);
  expect(exported.slice(-3)).toMatchObject([
    { conditions: ["done:brew"] },
    { skill: "serve" },
    { conditions: ["done:serve"] },
  ]);
  await host.open(sessionId, true);
  expect(await host.storedEvent(1)).toMatchObject({ conditions: ["done:pour"] });
});

it("swaps two facts, and swaps them back on undo", async () => {
  await log(saw("hot"));
  const undos = [
    await rename("fact", "hot", "x"),
    await rename("fact", "warm", "hot"),
    await rename("fact", "x", "warm"),
  ];
  expect(await active()).toEqual(["warm"]);
  await aimAt("hot");
  for (const undo of undos.toReversed()) await undo();
  expect([await active(), await goal()]).toEqual([["hot"], ["warm"]]);
});

it("parts two joined facts again on undo", async () => {
  await log(saw("warm"));
  const undo = await rename("fact", "hot", "warm");
  await aimAt("warm");
  await undo();
  expect([await active(), await goal()]).toEqual([["warm"], ["warm"]]);
});

it("gives a new skill nothing of the past of its name", async () => {
  await log(ran("brew"), ran("serve"));
  await aimAt("done:serve", "done:brew");
  await rename("skill", "brew", "steep");
  await remove("skill", "serve");
  await add("brew");
  await add("serve");
  expect([await goal(), await completed()]).toEqual([["done:steep"], ["steep"]]);
  await aimAt("done:serve");
  expect(await goal()).toEqual(["done:serve"]);
});

it.each([
  ["skill", "serve", "done:serve"],
  ["fact", "served", "served"],
])("drops the goal with its %s, and brings it back on undo, in a fork too", async (kind, name, condition) => {
  await aimAt(condition);
  const undo = await remove(kind, name);
  expect(await goal()).toEqual([]);
  await host.fork(1, []);
  await undo();
  expect(await goal()).toEqual([condition]);
});

it("follows a skill that is renamed, removed or restored as text", async () => {
  await aimAt("done:serve");
  await change({ op: "rename", kind: "skill", name: "serve", to: "pour" });
  expect(await goal()).toEqual(["done:pour"]);
  const undo = await change({ op: "remove", kind: "skill", name: "pour" });
  expect(await goal()).toEqual([]);
  await undo();
  expect(await goal()).toEqual(["done:pour"]);
});

it("dates each part of a fork, and keeps the dates in a backup", async () => {
  await log(saw("hot"), ran("brew"));
  await rename("skill", "serve", "pour");
  await rename("skill", "brew", "serve");
  await host.forkWith(0, [{ at: 0, type: "goal", conditions: ["done:serve"] }], 1, "fork");
  const other = openDatabase(`${database.name}-restored`);
  const { sessions } = await restoreBackup(other, await writeBackup(database, {}, () => undefined), () => undefined);
  host = new SessionHost(other);
  await host.open(sessions.find(({ name }) => name === "fork").id, false);
  expect([await goal(), await completed()]).toEqual([["done:serve"], ["serve"]]);
});

it("follows undated renames, and reads an old log that is imported after one", async () => {
  await aimAt("done:serve");
  await rename("skill", "serve", "pour");
  await database.sessions.update(sessionId, { namings: undefined });
  const imported = await library.addSession(projectId, "old", [{ at: 0, type: "goal", conditions: ["done:serve"] }]);
  await rename("skill", "brew", "serve");
  for (const id of [sessionId, imported.id]) {
    await host.open(id, false);
    expect(await goal()).toEqual(["done:pour"]);
  }
});
