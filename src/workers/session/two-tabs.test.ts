import "fake-indexeddb/auto";
import { beforeEach, expect, it } from "vitest";
import * as store from "../../store";
import { LibraryHost } from "./library-host";
import { SessionHost } from "./session-host";

const signal = (name) => ({ at: 1, type: "signal", name });
const write = (path, text) => ({ changes: [{ path, before: null, after: new TextEncoder().encode(text) }] });
const LONG = Array.from({ length: 50 }, () => ({ at: 1, type: "refusal", text: "a".repeat(100_000) }));

/** Two tabs, each with its own connection, on one session. */
let [database, project, session, first, second] = [];
beforeEach(async ({ task }) => {
  database = store.openDatabase(task.id);
  const library = new LibraryHost(database);
  project = await library.addProject("p", { kind: "new" }, []);
  session = await library.addSession(project.id, "s", [signal("start")]);
  [first, second] = [new SessionHost(database), new SessionHost(store.openDatabase(task.id))];
  for (const tab of [first, second]) await tab.open(session.id, false);
});

async function namesIn(id) {
  const names = [];
  for await (const events of store.readEvents(database, id)) names.push(...events.map(({ name }) => name));
  return names;
}

it("keeps both of two appends at one position, the later in a fork", async () => {
  const frames = await Promise.all([first.append(1, [signal("one")]), second.append(1, [signal("two")])]);
  expect(await Promise.all(frames.map(({ session }) => namesIn(session.id)))).toEqual([
    ["start", "one"],
    ["start", "two"],
  ]);
});

it("refuses the later of two edits whole", async () => {
  const edits = await Promise.allSettled([first.change(write("a.md", "a")), second.change(write("b.md", "b"))]);
  expect(edits.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringContaining("Another tab")]);
  expect((await first.open(session.id, false)).files).toHaveLength(1);
  expect(await database.drafts.count()).toBe(1);
});

it("never records a session under a revision that the other tab's edit has dropped", async () => {
  await first.change(write("a.md", "a"));
  await second.open(session.id, false);
  await second.change(write("b.md", "b"));
  await first.append(1, [signal("late")]);
  expect((await second.open(session.id, true)).files).toHaveLength(2);
});

it("neither appends to nor forks a session that the other tab has deleted", async () => {
  await store.removeSession(database, session.id);
  await expect(second.append(1, [signal("late")])).rejects.toThrow("has been deleted");
  await expect(second.fork(1, [])).rejects.toThrow("has been deleted");
  expect([await database.sessions.count(), await database.chunks.count()]).toEqual([0, 0]);
});

it.each([
  ["its project", [signal("short")], () => store.removeProject(database, project.id)],
  ["its first part", LONG, (id) => store.removeSession(database, id)],
])("keeps nothing of an import if the other tab removes %s", async (_, events, remove) => {
  let id = "";
  const imported = store.writeSessions(database, async (writer) => {
    id = writer.begin({ projectId: project.id, revision: project.revision, name: "import" }).id;
    await writer.add(events);
    await remove(id);
    await writer.add(events);
  });
  await expect(imported).rejects.toThrow(/another tab/i);
  expect([await database.sessions.get(id), await namesIn(id)]).toEqual([undefined, []]);
});

it("leaves a database of a newer release exactly as it is", async () => {
  const request = indexedDB.open("newer", 20);
  request.onupgradeneeded = () => request.result.createObjectStore("novelties");
  await new Promise((resolve) => request.addEventListener("success", resolve));
  const { database, state } = await store.connect(() => undefined, "newer");
  expect(state).toEqual({ kind: "newer" });
  await expect(store.readLibrary(database)).rejects.toThrow("closed");
  expect(await indexedDB.databases()).toContainEqual({ name: "newer", version: 20 });
  request.result.close();
});
