import "fake-indexeddb/auto";
import { expect, it } from "vitest";
import { findingsIn, runAuditTests } from "../../analysis/audit/audit-test";
import { readProject, readSession, readShare, readSharedLog, readZip } from "../../formats";
import { readLink } from "../../formats/share/link";
import { connect, readLibrary } from "../../store";
import { restoreBackup } from "../../store/restore";
import { beliefOf } from "../../world";
import { stateAfter } from "../../world/world.testkit";
import { frozenDatabase, frozenFile, frozenProject } from "./frozen.testkit";
import { SessionHost } from "./session-host";

// The files are never edited. If one of these tests fails, the code must learn to read them again.
const read = (path) => frozenFile("version-2", path);
const files = frozenProject("version-2/project");
const project = readProject(files);
const KEYS = ["dusty:front", "dusty:back", "trolley.at", "reader.agreed", "renewals"];
const valuesIn = (project, world) => KEYS.map((key) => beliefOf(project, world, key).value);

async function expectTheDesk(project, events) {
  expect(valuesIn(project, stateAfter(project, events).world)).toEqual([false, true, "back", true, 1]);
  expect((await findingsIn(project, events)).findings).toMatchObject([
    { event: 8, code: "precondition-false", skill: "renew", rule: "short" },
  ]);
}

it("reads objects, parameters, records and rules, and a log that uses them", async () => {
  const { events, diagnostics } = readSession(read("events.jsonl")).value;
  expect([project.diagnostics, diagnostics, events.length]).toEqual([[], [], 11]);
  await expectTheDesk(project, events);
});

it("passes the kept test", async () => {
  expect(await runAuditTests(files, { own: () => project })).toMatchObject([
    { name: "desk", findingCount: 1, appeared: [], went: [], problems: [] },
  ]);
});

it.each([
  ["link", () => readLink(new TextDecoder().decode(read("link.txt").bytes).trim())],
  ["file that was shared without its text", () => readZip(read("without-text.worldbench.zip").bytes)],
])("opens the %s", async (_, entries) => {
  const { name, files: shared, session } = readShare(entries().value).value;
  expect([name, session.name, session.position]).toEqual(["Library", "At the desk", 4]);
  await expectTheDesk(readProject(shared), readSharedLog(session.log).value);
});

/** An imported log, and a fork that was made after a skill had been renamed and uses both of its names. */
async function expectTheLibrary(database) {
  const { sessions } = await readLibrary(database);
  expect(sessions).toMatchObject([
    { length: 11, episode: 1 },
    { length: 12, parent: { position: 11 } },
  ]);
  const host = new SessionHost(database);
  const { project } = await host.open(sessions[1].id, false);
  const { world } = await host.frameAt({});
  expect([...world.completed.keys()]).toContain("wipe");
  expect(valuesIn(project, world)).toEqual([false, false, "back", true, 1]);
}

it("opens the database", async () => expectTheLibrary((await frozenDatabase("version-2")).database));

it("restores the backup", async () => {
  const { database } = await connect(() => undefined, "restored");
  await restoreBackup(database, new Blob([read("library.worldbench-backup").bytes]), () => undefined);
  await expectTheLibrary(database);
});
