import { expect, test } from "vitest";
import {
  applyEdits,
  readProject,
  readSession,
  readZip,
  writeCtxfstDocument,
  writeEntityGraph,
  writeEventLog,
  writeWorldState,
  writeZip,
} from "../../formats";
import { fileOf, problemsOf, projectOf } from "../../formats/formats.testkit";
import { HOSTILE_FILES, HOSTILE_LOG, HOSTILE_TEXTS } from "../../formats/hostile.testkit";
import { withChanges } from "../../model";
import { captureWorld, initialWorld, reduce } from "../../world";
import { diagramOf } from "../graph/diagram/project-diagram";
import { boardOf } from "../graph/layout/board";
import { layOutQuickly } from "../graph/layout/layout";
import { writeMermaid } from "./mermaid";
import { writeSvg } from "./svg";

const project = projectOf(HOSTILE_FILES);
const diagram = diagramOf(project, { showsFacts: true, relations: [], goalKeys: [] });
const eventsOf = (text) => readSession(fileOf("session", text)).value.events.map(({ raw: _, ...event }) => event);

test("an SVG has only its own tags, and long names do not widen it", () => {
  const { positions } = layOutQuickly(diagram);
  const board = boardOf(diagram, (id) => positions.get(id));
  const svg = writeSvg(board);
  expect(svg).toContain("&#60;script&#62;");
  expect(new Set(svg.match(/<[^/][^\s>]*/g))).toEqual(new Set(["<svg", "<rect", "<path", "<g", "<title", "<text"]));
  expect(svg.replaceAll("\n", "")).not.toMatch(/\p{Cc}|&(?!#\d+;)/u);
  expect(Math.max(...[...board.placed.values()].map(({ width }) => width))).toBeLessThan(400);
});

test("Mermaid has one line for each box and arrow, and its labels spell the names", () => {
  const text = writeMermaid(diagram);
  expect(text.trimEnd().split("\n")).toHaveLength(1 + diagram.nodes.size + diagram.edges.length);
  const labels = [...text.matchAll(/"([^"]*)"/g)].map(([, label]) => label);
  expect(labels.join("")).toMatch(/^[\w .#;-]+$/);
  const names = labels.map((label) => label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code))));
  expect(names).toEqual(expect.arrayContaining(HOSTILE_TEXTS));
});

test("CtxFST's document and graph read back with the same names", () => {
  const again = projectOf({
    "a.ctxfst.md": writeCtxfstDocument(project),
    "entity-graph.json": writeEntityGraph(project),
  });
  expect(problemsOf(again)).toEqual([]);
  expect([...again.skills.values()].map(({ label }) => label)).toEqual(expect.arrayContaining(HOSTILE_TEXTS));
  expect(again.edges.length).toBeGreaterThanOrEqual(HOSTILE_TEXTS.length - 1);
});

test("an event log and a world state read back the same", () => {
  const events = eventsOf(HOSTILE_LOG);
  expect(events).toHaveLength(5 * HOSTILE_TEXTS.length);
  expect(eventsOf(writeEventLog(events))).toEqual(events);
  const stateAfter = (log) =>
    writeWorldState(captureWorld(project, reduce(project, initialWorld(project, 0), log), "s")).text;
  const { active_states, completed_skills } = JSON.parse(stateAfter(events));
  expect(active_states).toContain("__proto__");
  expect(JSON.parse(stateAfter(eventsOf(stateAfter(events))))).toMatchObject({ active_states, completed_skills });
});

test("a new skill's file has a plain name, and comes back from a zip with its text", () => {
  const names = HOSTILE_TEXTS.map((text) => text.replace(/\p{Cc}/gu, ""));
  const edits = names.map((name, index) => ({
    op: "add",
    kind: "skill",
    name,
    fields: { description: HOSTILE_TEXTS[index] },
  }));
  const { value, problem } = applyEdits([], edits);
  expect(problem).toBeUndefined();
  const files = withChanges([], value.changes);
  expect(files.filter(({ path }) => !/^skills\/[\w-]{1,64}\/SKILL\.md$/.test(path))).toEqual([]);
  const { skills } = readProject(readZip(writeZip(files)).value);
  expect(names.map((name) => skills.get(name)?.description)).toEqual(HOSTILE_TEXTS);
});
