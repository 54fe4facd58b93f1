import "fake-indexeddb/auto";
import { beforeEach, expect, it } from "vitest";
import { projectForLog } from "../../model";
import { eventsOf } from "../../session/session.testkit";
import { openDatabase, writeSessions } from "../../store";
import { beliefOf } from "../../world";
import { LibraryHost } from "./library-host";
import { SessionHost } from "./session-host";

const worldFile = (lifetime) =>
  new TextEncoder().encode(`version: 1\nfacts:\n  door: { values: [open, shut], valid_for: ${lifetime} }\n`);
const RUN = [
  { at: 0, type: "scenario", name: "trial", seed: 1, lifetimes: { door: "never" } },
  { at: 0, type: "truth", key: "door", value: "open" },
  { at: 0, type: "observe", key: "door", value: "open" },
  { at: 20_000, type: "truth", key: "door", value: "shut" },
  { at: 90_000, type: "verdict", ending: "it gave up", breaches: [] },
];

let host: SessionHost;
let opened: Awaited<ReturnType<SessionHost["open"]>>;
beforeEach(async ({ task }) => {
  const database = openDatabase(task.id);
  const files = [{ path: "world.yaml", bytes: worldFile("5s") }];
  const { id, revision } = await new LibraryHost(database).addProject("p", { kind: "copy" }, files);
  const [session] = await writeSessions(database, async (writer) => {
    writer.begin({ projectId: id, revision, name: "run" });
    await writer.add(RUN);
  });
  host = new SessionHost(database);
  opened = await host.open(session.id, false);
});

const doorAtEnd = async (project) => beliefOf(project, (await host.frameAt({})).world, "door").status;

it("reads a run under its own lifetimes, also after an edit, and keeps those of the files", async () => {
  expect(await doorAtEnd(opened.project)).toBe("known");
  const { project } = await host.change({
    changes: [{ path: "world.yaml", before: worldFile("5s"), after: worldFile("7s") }],
  });
  expect(await doorAtEnd(project)).toBe("known");
  expect(project.facts.get("door").validForMs).toBeUndefined();
  expect(projectForLog(project, { type: "scenario" }).facts.get("door").validForMs).toBe(7000);
});

it("gives the truth at the playhead, and lets no time pass after the run", async () => {
  const truths = (await Promise.all([0, 3, 4].map((position) => host.frameAt({ position })))).map(({ run }) =>
    run.truth.get("door"),
  );
  expect(truths).toEqual(["open", "open", "shut"]);
  expect((await host.frameAt({ time: 500_000 })).world.clock).toBe(90_000);
});

it.each([
  ["acting at its end", () => host.append(5, [{ at: 90_000, type: "signal", name: "bell" }]), 2],
  ["a fork at its end", () => host.fork(5, []), 2],
  ["a fork before its first event", () => host.fork(0, []), 0],
  ["a changed event", () => host.forkWith(2, [{ ...RUN[2], value: "shut" }], 3), 1],
])("%s gives a fork with its lifetimes, but no truth or verdict", async (_, fork, truthCount) => {
  const { id } = host.opened.row;
  const { session, run, opening } = await fork();
  const [events, { project }] = [await eventsOf(host.opened.session), host.opened.session];
  expect([session.parent.id, run, opening.name]).toEqual([id, undefined, "trial"]);
  expect(events.filter(({ type }) => type === "truth" || type === "verdict")).toHaveLength(truthCount);
  expect(project.facts.get("door").validForMs).toBeUndefined();
  expect(await eventsOf(await host.otherSession(id))).toEqual(RUN);
});
