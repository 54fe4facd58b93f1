import { describe, expect, test } from "vitest";
import { readProject } from "../formats";
import { projectOf } from "../formats/formats.testkit";
import type { WorldEvent } from "../model";
import { initialWorld, reduce } from "../world";
import { Replay } from "../world/world.testkit";
import { type Classroom, noteFits, passesCheck } from "./lesson-check";
import { LessonEvidence } from "./lesson-evidence";
import { bestLanguage, inLanguage } from "./lesson-language";

const WORLD = `facts:
  door.open: { type: boolean, valid_for: 10s }
skills:
  - { name: deliver, preconditions: [door.open], postconditions: [delivered] }
triggers:
  - { name: visitor, on: bell, cooldown: 5s, wake: llm }
`;

const SAMPLE = `version: 1
title: { en: Facts expire, zh-Hant: 事實會過期, zh-Hans: 事实会过期 }
summary: What was seen a while ago may not hold now.
translated_by: model
show: [graph, world, clock]
steps:
  - say: Will the robot trust a look that is a minute old?
    choices:
      - { text: It will, why: A look lasts ten seconds. }
      - { text: It will not, right: true }
  - say: Switch \`door.open\` on, and let **ten seconds** pass.
    point: fact door.open
    until:
      happened: { type: observe, key: door.open, value: true, source: user }
      status: { door.open: stale }
    hints:
      - when: { holds: [NOT door.open] }
        say: That switched it off.
      - say: The clock is at the bottom.
    why: A stale fact is neither true nor false.
  - say: Deliver.
    challenge: true
    show: [graph, world, navigator]
    until: { any: [{ holds: [delivered] }, { selected: skill deliver, not: { mode: map } }] }
`;

const read = (lesson: string) =>
  readProject(
    Object.entries({ "world.yaml": WORLD, "lesson.yaml": lesson }).map(([path, text]) => ({
      path,
      bytes: new TextEncoder().encode(text),
    })),
  );

const withUntil = (until: string) => read(`title: T\nsteps:\n  - say: Do.\n    until: ${until}\n`);
function untilOf(until: string) {
  const { lesson, diagnostics } = withUntil(until);
  expect(diagnostics).toEqual([]);
  return lesson?.steps[0]?.until ?? {};
}

test("a step passes only when every part of its check is true", () => {
  const project = read(SAMPLE);
  expect(project.diagnostics).toEqual([]);
  const [, action, challenge] = project.lesson?.steps ?? [];
  const room = (events: WorldEvent[], rest: Partial<Classroom> = {}): Classroom => {
    const replay = new Replay(project, events);
    const world = replay.worldAt(replay.end);
    return { project, world, events, notes: [], mode: "live", selection: undefined, showing: [], ...rest };
  };
  const look: WorldEvent = { at: 0, type: "observe", key: "door.open" };
  const later: WorldEvent = { at: 11_000, type: "tick" };
  const passes = (...args: Parameters<typeof room>) => passesCheck(action?.until ?? {}, room(...args));
  expect(passes([look, later])).toBe(true);
  expect(passes([look])).toBe(false);
  expect(passes([{ ...look, value: false }, later])).toBe(false);
  expect(passes([look, later], { events: [later] })).toBe(false);

  const isSure = (confidence: string, event: WorldEvent) =>
    passesCheck(untilOf(`{ happened: { confidence: "${confidence}" } }`), room([event]));
  const doubtful = { ...look, confidence: 0.7 };
  expect([look, doubtful, later].map((event) => isSure("> 0.7", event))).toEqual([true, false, false]);
  expect([look, doubtful].map((event) => isSure("< 1", event))).toEqual([false, true]);
  const bounds = [">= 0.7", ">=0.8", "<= 0.7", "<= .6", "0.70", "!= 0.7"];
  expect(bounds.map((bound) => isSure(bound, doubtful))).toEqual([true, false, true, false, true, false]);

  const selection = { kind: "skill", id: "deliver" };
  expect(passesCheck(challenge?.until ?? {}, room([look], { selection }))).toBe(true);
  expect(passesCheck(challenge?.until ?? {}, room([look], { selection, mode: "map" }))).toBe(false);
  expect(action?.show).toEqual(["graph", "world", "clock"]);
});

describe("a mistake is reported at its line, and there is no lesson", () => {
  test.each([
    ["point: fact door.open", "point: fact door.opn", 12, "door.opn"],
    ["point: fact door.open", "point: stepp", 12, "stepp"],
    ["status: { door.open: stale }", "statis: { door.open: stale }", 15, "statis"],
    ["type: observe", "type: observed", 14, "type"],
    [", right: true", "", 7, "right"],
    ["selected: skill deliver", "selected: skill delivr", 24, "delivr"],
    ["translated_by: model", "session: run.jsonl", 4, "run.jsonl"],
    ["world, clock]", "world, clocks]", 5, "show"],
  ])("%s as %s", (from, to, line, word) => {
    const { lesson, diagnostics } = read(SAMPLE.replace(from, to));
    expect(lesson).toBeUndefined();
    expect(diagnostics.filter(({ severity }) => severity === "error")).toMatchObject([
      { file: "lesson.yaml", line, message: expect.stringContaining(word) },
    ]);
  });
});

test("a misspelt part of a check is an error that names the right spelling", () => {
  const errors = read(SAMPLE.replace("status:", "statis:")).diagnostics.filter(({ severity }) => severity === "error");
  expect(errors).toMatchObject([{ fix: "Did you mean status?" }]);
});

test("the language follows the browser, and falls back on what is written", () => {
  const wanted = [["zh-TW"], ["zh-HK"], ["zh"], ["zh-Hans-HK"], ["fr", "zh-CN", "en"], ["en-GB", "zh"], ["fr"]];
  expect(wanted.map(bestLanguage)).toEqual(["zh-Hant", "zh-Hant", "zh-Hans", "zh-Hans", "zh-Hans", "en", "en"]);
  expect(inLanguage({ en: "door", "zh-Hant": "門" }, "zh-Hans")).toEqual({ text: "門", language: "zh-Hant" });
  expect(inLanguage({ en: "door" }, "zh-Hans")).toEqual({ text: "door", language: "en" });
});

test("fired counts a trigger's firings over the whole log, and must name a trigger", () => {
  const lesson = (name: string) => `title: Bell\nsteps:\n  - say: Ring.\n    until: { fired: { ${name}: 2 } }\n`;
  const project = read(lesson("visitor"));
  const passes = (...times: number[]) => {
    const replay = new Replay(
      project,
      times.map((at): WorldEvent => ({ at, type: "signal", name: "bell" })),
    );
    const world = replay.worldAt(replay.end);
    const room: Classroom = { project, world, events: [], notes: [], mode: "live", selection: undefined, showing: [] };
    return passesCheck(project.lesson?.steps[0]?.until ?? {}, room);
  };
  expect([passes(0, 1000), passes(0, 1000, 6000), passes(0, 6000, 12_000)]).toEqual([false, true, false]);
  expect(read(lesson("visiter")).diagnostics).toMatchObject([
    { line: 4, message: "the project has no trigger named visiter" },
  ]);
});

test.each([
  ["happened: { type: skill, result: succes }", "succes can never match", "Did you mean success?"],
  ["happened: { result: succes }", "succes can never match", "Did you mean success?"],
  ["happened: { type: skill, reslt: success }", "no skill event has a field named reslt", "Did you mean result?"],
  ["happened: { type: tick, key: door.open }", "no tick event has a field named key"],
  ["happened: { key: door.open, result: success }", "field named result"],
  ["happened: { skill: delivr }", "delivr", "Did you mean deliver?"],
  ["happened: { key: door.opn }", "door.opn"],
  ["happened: { value: ajar, key: door.open }", "true or false"],
  ['happened: { key: door.open, value: "> 3" }', "true or false"],
  ['happened: { confidence: "> 1" }', "from 0 up to 1"],
  ["happened: { confidence: 70 }", "from 0 up to 1"],
  ['happened: { confidence: "=> 0.7" }', "takes a number"],
  ["happened: { exit_code: 0.5 }", "whole number"],
  ["happened: { args: ls }", "holds a map"],
  ["happened: { valid_for: soon }", "duration"],
  ["happened: { type: goal, conditions: deliverd }", "deliverd"],
  ["noted: { kind: rejectd }", "kind"],
  ["noted: { kind: rejected, reason: not-ownr }", "not-ownr"],
  ["noted: { kind: fired, trigger: visiter }", "visiter"],
  ["noted: { kind: transition, machine: door }", "machine of the project"],
  ["noted: { type: observe }", "field named type"],
  ["selected: trigger visiter", "visiter"],
  ["selected: view nobody", "nobody"],
  ["selected: event last", "its number"],
  ["holds: [door.open, NOT door.open]", "can never be true"],
  ["holds: [door.open > 3]", "can never be true"],
  ["holds: [door.open], status: { door.open: stale }", "can never be true"],
  ["mode: map, any: []", "can never be true"],
])("%s can never be true, and is an error at its line", (until, message, fix = undefined) => {
  const { lesson, diagnostics } = withUntil(`{ ${until} }`);
  expect(lesson).toBeUndefined();
  expect(diagnostics).toMatchObject([
    { severity: "error", line: 4, message: expect.stringContaining(message), ...(fix && { fix }) },
  ]);
});

test("a check counts events however far back they lie, and only up to the playhead", () => {
  const until = untilOf("{ happened: { key: door.open, times: 2 }, not: { happened: { type: signal } } }");
  const project = read(SAMPLE);
  const events = Array.from({ length: 20_000 }, (_, at): WorldEvent => ({ at, type: "tick" }));
  for (const at of [0, 9000, 9001]) events[at] = { at, type: "observe", key: "door.open" };
  events[19_000] = { at: 19_000, type: "signal", name: "bell" };
  const evidence = new LessonEvidence([until]);
  evidence.read(events.map((event, index) => ({ seq: index + 1, event, notes: [] })));
  const world = new Replay(project, []).worldAt({ position: 0, time: 0 });
  const passesAt = (position: number) =>
    passesCheck(until, { project, world, ...evidence.upTo(position), mode: "live", selection: undefined, showing: [] });
  expect([9000, 9001, 19_000, 19_001].map(passesAt)).toEqual([false, true, true, false]);
  expect(evidence.upTo(20_000).events).toHaveLength(3);
});

test.each([
  [{ kind: "rejected", message: "the project has no skill named delivre. Did you mean deliver?" }, "delivre"],
  [{ kind: "violation", reasons: "needs door.open, which is unknown" }, "deliver"],
])("a pattern matches a note by its words: %j", (fields, skill) => {
  const project = projectOf({ "world.yaml": WORLD });
  const notes = [];
  reduce(project, initialWorld(project, 0), [{ at: 0, type: "start", skill }], { note: (note) => notes.push(note) });
  expect(notes.filter((note) => noteFits({ fields, times: 1 }, note))).toHaveLength(1);
});
