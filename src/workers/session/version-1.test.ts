import { Replay } from "../../world/world.testkit";
import "fake-indexeddb/auto";
import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { readLayout, readProject, readSession, readShare, readSharedLog, readZip } from "../../formats";
import { readLink } from "../../formats/share/link";
import { EVENT_TYPES } from "../../model";
import { runScenario } from "../../simulation";
import { connect, readDrafts, readLibrary } from "../../store";
import { restoreBackup } from "../../store/restore";
import { beliefOf } from "../../world";
import { FIXTURES, frozenDatabase, frozenFile, frozenProject } from "./frozen.testkit";
import { SessionHost } from "./session-host";

// The files are never edited. If one of these tests fails, the code must learn to read them again.
const read = (path, folder = "version-1") => frozenFile(folder, path);
const files = frozenProject("version-1/project");
const project = readProject(files);

function worldAfter(project, events) {
  const replay = new Replay(project, events);
  return { world: replay.worldAt(replay.end), notes: replay.notes };
}

const valuesIn = (project, world, ...keys) => keys.map((key) => beliefOf(project, world, key).value);

function expectTheMorning(project, { world, notes }, cup = "cup.clean") {
  const keys = ["tea.ready", cup, "water", "level", "kettle", "guest.here", "door.open", "tested"];
  expect(valuesIn(project, world, ...keys)).toEqual([true, false, "hot", 1, "heating", true, false, true]);
  expect(notes.map(({ seq, kind }) => `${seq} ${kind}`)).toEqual([
    "7 rejected",
    "15 plan-invalidated",
    "17 transition",
    "18 fired",
    "26 call-result",
  ]);
}

it("reads world.yaml, both forms of SKILL.md, the document, the graph, the layout and the lesson", () => {
  expect(project.diagnostics).toEqual([]);
  expect(Object.fromEntries(project.skills)).toMatchObject({
    fill: { form: "ctxfst", cost: "low", idempotent: true, preconditions: [{ key: "level", op: "<", value: 1 }] },
    boil: { form: "portable", cost: "high", postconditions: [{ key: "water", value: "hot" }] },
    pour: { form: "entity", preconditions: [{ key: "water", value: "hot" }, { key: "cup.clean" }] },
    feel: { form: "inline", observes: ["water"] },
    test: { match: { tools: ["Bash"], runs: "^pytest" } },
  });
  expect(Object.fromEntries(project.facts)).toMatchObject({
    water: { values: ["cold", "hot"], validForMs: 300_000, fusion: "pool" },
    level: { type: "number", initial: 0, owners: ["gauge", "fill"] },
    "guest.here": { halfLifeMs: 3_600_000, acceptsInference: "trusted" },
  });
  expect(project).toMatchObject({
    goal: [{ key: "tea.ready" }],
    triggers: [{ wake: "pourer", cooldownMs: 5000 }],
    views: [{ name: "cook", budgetTokens: 200 }],
    registers: { instructions: "Make tea.", view: "cook" },
    edges: [{ source: "oolong", target: "sencha", relation: "SIMILAR", score: 0.6 }],
    lesson: {
      title: { en: "Tea", "zh-Hant": "茶" },
      steps: [{ choices: [{ isRight: false }, { isRight: true }] }, { until: { holds: [{ key: "tea.ready" }] } }],
    },
  });
  expect(project.entities.get("oolong")).toMatchObject({ name: "烏龍茶", documentation: "Three grams a cup." });
  expect(readLayout(read("project/.worldbench/layout.json").bytes).layout).toEqual({
    skillsAndFacts: new Map([["skill:boil", { x: 40, y: 120 }]]),
    skillsOnly: new Map([["skill:fill", { x: -10, y: 0 }]]),
  });
});

it("runs the scenario", async () => {
  const [scenario] = project.scenarios;
  expect(scenario).toMatchObject({ runs: 5, expectations: [{ kind: "always" }, { withinMs: 60_000 }] });
  const { events } = await runScenario(project, scenario, 1);
  expect(events.findLast(({ type }) => type === "skill")).toMatchObject({ skill: "pour", result: "success" });
  expect(events.at(-1)).toMatchObject({ type: "verdict", breaches: [] });
});

it("reads the world state", () => {
  const { world } = worldAfter(project, readSession(read("world-state.json")).value.events);
  expect(valuesIn(project, world, "cup.clean", "guest.here", "tea.ready")).toEqual([true, true, false]);
  expect([[...world.completed.keys()], [...world.blocked.keys()]]).toEqual([["fill"], ["boil"]]);
});

it("reads the event log", () => {
  const { events, diagnostics } = readSession(read("events.jsonl")).value;
  expect([events.length, diagnostics]).toEqual([30, []]);
  expectTheMorning(project, worldAfter(project, events));
});

it("has a frozen event of every type: a new type needs a log in the next version's folder", () => {
  const types = readdirSync(FIXTURES)
    .filter((name) => name.startsWith("version-"))
    .flatMap((folder) => readSession(read("events.jsonl", folder)).value.events.map(({ type }) => type));
  expect(new Set(types)).toEqual(new Set(EVENT_TYPES));
});

it.each([
  ["file", () => readZip(read("tea.worldbench.zip").bytes)],
  ["link", () => readLink(new TextDecoder().decode(read("link-0.1.txt", "").bytes).trim())],
])("opens the shared %s", (_, entries) => {
  const { name, files: shared, session } = readShare(entries().value).value;
  expect([name, session.name, session.position]).toEqual(["Tea", "A morning", 14]);
  expect(shared).toEqual(expect.arrayContaining(files));
  expectTheMorning(project, worldAfter(readProject(shared), readSharedLog(session.log).value));
});

/** An imported log and a fork of it, in a project where a fact was renamed afterwards. */
async function expectTheLibrary(database) {
  const { projects, sessions } = await readLibrary(database);
  const [imported] = sessions;
  expect(projects).toMatchObject([{ name: "Tea" }]);
  expect(sessions).toMatchObject([
    { name: "events.jsonl", length: 30 },
    { name: "events.jsonl · branch 1", length: 16, parent: { id: imported.id, position: 14 } },
  ]);
  expect((await readDrafts(database, projects[0])).map(({ path }) => path)).toEqual(["tea.ctxfst.md", "world.yaml"]);
  const host = new SessionHost(database);
  const recorded = await host.open(imported.id, true);
  expect(recorded.files).toEqual(expect.arrayContaining(files));
  expectTheMorning(recorded.project, await host.frameAt({}));
  const { project } = await host.open(imported.id, false);
  expectTheMorning(project, await host.frameAt({}), "mug.clean");
  const { raw } = await host.storedEvent(23);
  expect(JSON.stringify(await host.rawRecord(imported.recordingId, raw))).toContain("Test the café's timer.");
  const forked = await host.append(30, [{ at: Date.UTC(2026, 4, 5), type: "tick" }]);
  expect(forked.session).toMatchObject({ name: "events.jsonl · fork 1", parent: { id: imported.id } });
  await host.open(sessions[1].id, false);
  const { world, session } = await host.append(16, [{ at: Date.UTC(2026, 4, 4, 6, 1), type: "tick" }]);
  expect(session.id).toBe(sessions[1].id);
  expect(valuesIn(project, world, "mug.clean", "door.open", "kettle")).toEqual([true, true, "heating"]);
}

it("opens the database, as plain IndexedDB stored it", async () => {
  const { database, state } = await frozenDatabase("version-1");
  expect(state).toEqual({ kind: "stored" });
  await expectTheLibrary(database);
});

it("restores the backup", async () => {
  const { database } = await connect(() => undefined, "restored");
  const { lessons } = await restoreBackup(database, new Blob([read("tea.worldbench-backup").bytes]), () => undefined);
  expect(lessons).toMatchObject({ finished: ["history-is-not-state"] });
  await expectTheLibrary(database);
});
