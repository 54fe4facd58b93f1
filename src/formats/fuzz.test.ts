import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { SCENARIO, SCENARIO_WORLD } from "./edit/scenario.testkit";
import { bytesOf, DOCUMENT, fileOf, WORLD } from "./formats.testkit";
import {
  applyEdits,
  editScenario,
  parseEvent,
  readProject,
  readSession,
  readZip,
  ScenarioSource,
  writeEntityGraph,
} from "./index";

const RUNS = { seed: 1, numRuns: 150 };
vi.setConfig({ testTimeout: 60_000 });
const PIECES = [
  ..."\n\r\t :-,#[]{}\"'!&*?|>%@`\\\0\uFEFF水",
  "---\n",
  "<<: ",
  "!!set ",
  "!!omap ",
  "!!binary ",
  ".nan",
  "1e999",
  "null",
  "__proto__",
  "&a ",
  "*a ",
];

/** The sample with a few stretches replaced by pieces of syntax. */
const damaged = (sample: string): fc.Arbitrary<string> =>
  fc
    .array(fc.tuple(fc.nat(sample.length), fc.nat(8), fc.constantFrom(...PIECES)), { minLength: 1, maxLength: 4 })
    .map((edits) => edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), sample));

test.each([
  ["world.yaml", WORLD],
  ["world.json", '{"goal": ["a"], "facts": {"b": {"values": [1, 2]}}, "skills": [{"name": "c", "cost": 1}]}'],
  ["a/SKILL.md", "---\nname: a\npreconditions:\n  - b\nmetadata:\n  ctxfst-match: '{ tool: c }'\n---\nText"],
  ["a.ctxfst.md", DOCUMENT],
  ["entity-graph.json", '{"nodes": [{"id": "a"}], "edges": [{"source": "a", "target": "b", "relation": "SIMILAR"}]}'],
])("a damaged %s gives diagnostics on lines that exist", (path, sample) => {
  const property = fc.property(damaged(sample), (text) => {
    const project = readProject([fileOf(path, text)]);
    const lineCount = text.split(/\r\n?|\n/).length;
    expect(project.diagnostics.filter(({ line }) => !(line >= 1 && line <= lineCount))).toEqual([]);
    expect(JSON.parse(writeEntityGraph(project)).nodes.length).toBeGreaterThanOrEqual(project.skills.size);
  });
  fc.assert(property, RUNS);
});

test.each([
  '{"at":0,"type":"observe","key":"a","likelihood":{"x":1}}\n{"at":"2026-01-01","type":"goal","conditions":["a"]}',
  '{"goal":"a","active_states":["b"],"completed_skills":[{"skill":"c","timestamp":"2026-01-01"}],"blocked_by":["d"]}',
])("a damaged session gives only sound events (%#)", (sample) => {
  const property = fc.property(damaged(sample), (text) => {
    const session = readSession(fileOf("session", text));
    expect(session.ok ? session.value.events.filter((event) => !parseEvent(event).ok) : []).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test("a damaged scenario is run only without errors, and no edit of it throws", () => {
  const world = fileOf("world.yaml", SCENARIO_WORLD);
  const property = fc.property(damaged(SCENARIO), (text) => {
    const file = fileOf("a.scenario.yaml", text);
    const project = readProject([world, file]);
    const lineCount = text.split(/\r\n?|\n/).length;
    expect(project.diagnostics.filter(({ line }) => !(line >= 1 && line <= lineCount))).toEqual([]);
    expect(project.scenarios.length).toBe(project.diagnostics.some(({ severity }) => severity === "error") ? 0 : 1);
    const edited = editScenario(file, project, { op: "set", path: ["sensors", "eye", "delay"], value: "2s" });
    const source = edited.ok && ScenarioSource.of({ ...file, bytes: edited.value });
    if (source) expect(source.value.text(["sensors", "eye", "delay"])).toBe("2s");
    applyEdits([world, file], [{ op: "remove", kind: "fact", name: "door" }]);
  });
  fc.assert(property, RUNS);
});

test("no bytes make a reader throw", () => {
  const zip = zipSync({ "world.yaml": bytesOf(WORLD) }, { mtime: "2026-01-01" });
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
