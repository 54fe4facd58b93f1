import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { SCENARIO, SCENARIO_WORLD } from "./edit/scenario.testkit";
import { bytesOf, DOCUMENT, fileOf, WORLD } from "./formats.testkit";
import { damaged } from "./fuzz.testkit";
import {
  applyEdits,
  editScenario,
  parseEvent,
  readLayout,
  readLink,
  readProject,
  readSession,
  readShare,
  readZip,
  ScenarioSource,
  shareEntries,
  writeEntityGraph,
  writeLayout,
  writeLink,
} from "./index";

const RUNS = { seed: 1, numRuns: 150 };
vi.setConfig({ testTimeout: 60_000 });

/**
 * `read` checks what one text gives, and says whether it was accepted. The sample itself must be, as must some of its
 * damaged copies, while others must not: a reader that refuses everything, or nothing, fails.
 */
function fuzz(sample, read) {
  expect(read(sample), "the sample is accepted").toBe(true);
  const outcomes = new Set();
  fc.assert(
    fc.property(damaged(sample), (text) => void outcomes.add(read(text))),
    RUNS,
  );
  expect(outcomes, "damage is both forgiven and refused").toEqual(new Set([true, false]));
}

const hasErrors = ({ diagnostics }) => diagnostics.some(({ severity }) => severity === "error");

function expectLinesIn(text, { diagnostics }) {
  const lineCount = text.split(/\r\n?|\n/).length;
  expect(diagnostics.filter(({ line }) => !(line >= 1 && line <= lineCount))).toEqual([]);
}

const REGISTERS = `skills: [{ name: a }]
views: { v: { keys: ["*"] } }
registers:
  instructions: Be brief.
  view: v
  budgets: { R_State: 500 }
  outputs:
    a:
      - { text: "line {n}", repeat: 12, when: [b] }
      - Done.
`;
const LESSON = `title: { en: Doors, zh-Hant: 門 }
show: [graph, world]
steps:
  - say: Open?
    choices: [{ text: a, why: b }, { text: c, right: true }]
  - say: Open it.
    point: fact door
    until:
      happened: { type: observe, key: door, value: open }
      status: { door: stale }
    hints:
      - { when: { not: { any: [{ position: 1 }, { holds: [battery < 5] }] } }, say: Again. }
`;

test.each([
  ["world.yaml", WORLD],
  ["world.json", '{"goal": ["a"], "facts": {"b": {"values": [1, 2]}}, "skills": [{"name": "c", "cost": 1}]}'],
  ["a/SKILL.md", "---\nname: a\npreconditions:\n  - b\nmetadata:\n  ctxfst-match: '{ tool: c }'\n---\nText"],
  ["world.yaml", REGISTERS],
  ["a.ctxfst.md", DOCUMENT],
  ["entity-graph.json", '{"nodes": [{"id": "a"}], "edges": [{"source": "a", "target": "b", "relation": "SIMILAR"}]}'],
])("a damaged %s gives diagnostics on lines that exist", (path, sample) => {
  fuzz(sample, (text) => {
    const project = readProject([fileOf(path, text)]);
    expectLinesIn(text, project);
    expect(JSON.parse(writeEntityGraph(project)).nodes.length).toBeGreaterThanOrEqual(project.skills.size);
    return !hasErrors(project) && project.skills.size + project.entities.size > 0;
  });
});

test.each([
  '{"at":0,"type":"observe","key":"a","likelihood":{"x":1}}\n{"at":"2026-01-01","type":"goal","conditions":["a"]}',
  '{"goal":"a","active_states":["b"],"completed_skills":[{"skill":"c","timestamp":"2026-01-01"}],"blocked_by":["d"]}',
])("a damaged session gives only sound events (%#)", (sample) => {
  fuzz(sample, (text) => {
    const session = readSession(fileOf("session", text));
    const events = session.ok ? session.value.events : [];
    expect(events.filter((event) => !parseEvent(event).ok)).toEqual([]);
    return events.length > 0 && !hasErrors(session.value);
  });
});

test("a damaged scenario is run only without errors, and no edit of it throws", () => {
  const world = fileOf("world.yaml", SCENARIO_WORLD);
  fuzz(SCENARIO, (text) => {
    const file = fileOf("a.scenario.yaml", text);
    const project = readProject([world, file]);
    expectLinesIn(text, project);
    expect(project.scenarios.length).toBe(hasErrors(project) ? 0 : 1);
    const edited = editScenario(file, project, { op: "set", path: ["sensors", "eye", "delay"], value: "2s" });
    const source = edited.ok && ScenarioSource.of({ ...file, bytes: edited.value });
    if (source) expect(source.value.text(["sensors", "eye", "delay"])).toBe("2s");
    applyEdits([world, file], [{ op: "remove", kind: "fact", name: "door" }]);
    return project.scenarios.length === 1 && edited.ok;
  });
});

test("no bytes make a reader throw", () => {
  const zip = zipSync({ "world.yaml": bytesOf(WORLD) }, { mtime: "2026-01-01" });
  expect(readZip(zip).value).toEqual([fileOf("world.yaml", WORLD)]);
  const brokenZip = fc.tuple(fc.nat(zip.length - 1), fc.nat(255)).map(([at, byte]) => zip.with(at, byte));
  const property = fc.property(fc.oneof(fc.uint8Array({ maxLength: 200 }), brokenZip), (bytes) => {
    const files = ["world.yaml", "entity-graph.json", "SKILL.md", "a.md", "a.scenario.yaml"].map((path) => ({
      path,
      bytes,
    }));
    expect(() => [readProject(files), readSession({ path: "log", bytes }), readZip(bytes)]).not.toThrow();
  });
  fc.assert(property, RUNS);
});

test("a damaged lesson is offered, or an error says why not", () => {
  const world = fileOf("world.yaml", WORLD);
  const read = (text) => readProject([world, fileOf("lesson.yaml", text)]);
  expect(read(LESSON).lesson.steps).toHaveLength(2);
  fuzz(LESSON, (text) => {
    const project = read(text);
    expectLinesIn(text, project);
    expect(project.lesson === undefined).toBe(hasErrors(project));
    return project.lesson !== undefined;
  });
});

test("a damaged layout is refused, or is written back as a sound one", () => {
  const sample = '{"version": 1, "skillsOnly": {"skill:a": [40, 120], "skill:b": [-8.5, 0]}}';
  fuzz(sample, (text) => {
    const { layout, problem } = readLayout(bytesOf(text));
    if (problem) expect(layout.skillsOnly.size).toBe(0);
    const again = readLayout(writeLayout(layout));
    expect([again.problem, again.layout.skillsOnly.size]).toEqual([undefined, layout.skillsOnly.size]);
    return layout.skillsOnly.size === 2;
  });
});

test("a damaged link opens unchanged or not at all, and a damaged manifest gives a sound position", () => {
  const log = bytesOf('{"at":0,"type":"tick"}');
  const session = { name: "s", position: 1, time: 5, isUntimed: false, log };
  const [manifest, ...rest] = shareEntries({ name: "p", files: [fileOf("world.yaml", "goal: [a]")], session });
  const link = writeLink([manifest, ...rest]);
  expect(readShare(readLink(link).value).value).toMatchObject({ name: "p", session: { position: 1, time: 5 } });
  const property = fc.property(damaged(link), damaged(new TextDecoder().decode(manifest.bytes)), (changed, text) => {
    const entries = readLink(changed);
    if (entries.ok) expect(entries).toEqual(readLink(link));
    const { position = 0, time = 0 } = readShare([fileOf(manifest.path, text), ...rest]).value?.session ?? {};
    expect([Number.isInteger(position) && position >= 0, Number.isFinite(time)]).toEqual([true, true]);
  });
  fc.assert(property, RUNS);
});
