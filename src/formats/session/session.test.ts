import { describe, expect, test } from "vitest";
import type { RestoreEvent, WorldEvent } from "../../model";
import { bytesOf, problemsOf } from "../formats.testkit";
import { detectSession, parseEvent, writeEventLog, writeWorldState } from "../index";
import { readAll, recordingFile } from "../recordings/recordings.testkit";

const STATE: RestoreEvent = {
  type: "restore",
  at: 5000,
  active_states: ["hot"],
  records: [
    { skill: "boil", at: 1000, result: "success", summary: "done" },
    { skill: "pour", at: 2000, result: "failed", summary: "" },
  ],
  goal: ["tea"],
  subgraph: {
    nodes: ["boil", "hot"],
    edges: [
      { source: "boil", target: "hot", relation: "COMPLETED" },
      { source: "tea", target: "pour", relation: "BLOCKED_BY", properties: { reason: "spilt" } },
    ],
  },
  session_id: "one",
  created_at: 0,
};

const EVENTS: WorldEvent[] = [
  STATE,
  { at: 0.5, type: "observe", key: "水", value: "開", confidence: 0.9, valid_for: "5s", source: "eye", id: "a" },
  { at: 1, type: "infer", key: "scratch.list", value: [1, null] },
  { at: 1, type: "observe", key: "door", likelihood: { open: 3, closed: 0 } },
  { at: 2, type: "retract", key: "door" },
  { at: 3, type: "goal", op: "pop" },
  { at: 4, type: "start", skill: "boil" },
  { at: 5, type: "skill", skill: "boil", result: "partial", effects: ["heat = 60"] },
  { at: 6, type: "unblock", skill: "pour" },
  { at: 7, type: "signal", name: "bell" },
  { at: 8, type: "plan", goal: ["tea"], steps: [{ skill: "pour", refreshes: ["door == open"] }], dependencies: [] },
  { at: 9, type: "critique", op: "skip", skill: "pour" },
  { at: 10, type: "reset" },
  { at: 11, type: "tick" },
];

async function read(content: Parameters<typeof readAll>[0]) {
  const { format, events, diagnostics, refusal } = await readAll(content);
  return { format, events: events.map(({ raw: _, ...event }) => event), diagnostics, refusal };
}

describe("an event", () => {
  test("is normalised, and keeps fields that it does not know", () => {
    const raw = {
      at: "1970-01-01T01:00:01+01:00",
      type: "observe",
      key: "e\u0301",
      value: "e\u0301",
      id: 7,
      source: null,
      rig: 2,
    };
    expect(parseEvent(raw)).toEqual({
      ok: true,
      value: { at: 1000, type: "observe", key: "é", value: "é", id: "7", rig: 2 },
    });
  });

  test.each([
    [{ type: "observ" }, "Did you mean observe?"],
    [{ type: "tick", at: undefined }, "has no at"],
    [{ type: "tick", at: "noon" }, '"noon" is not a time'],
    [{ type: "observe", key: "a b" }, "white space"],
    [{ type: "observe", key: "a", confidence: 1.4 }, "confidence must be a number from 0 to 1, but it is 1.4"],
    [{ type: "observe", key: "a", likelihood: { x: 0 } }, "above 0"],
    [{ type: "observe", key: "a", likelihood: { x: 1, y: -1 } }, "likelihood.y"],
    [{ type: "observe", key: "a", valid_for: "soon" }, "not a duration"],
    [{ type: "goal" }, "has no conditions"],
    [{ type: "skill", skill: "a", result: "ok" }, "one of success, partial, failed"],
    [{ type: "skill", skill: "a", result: "success", effects: ["a > 1"] }, "not an effect"],
  ])("is not %j", (fields, words) => {
    expect(parseEvent({ at: 0, ...fields })).toEqual({ ok: false, problem: expect.stringContaining(words) });
  });
});

describe("a log", () => {
  test("of every type of event reads back as it was written", async () => {
    expect(await read(writeEventLog(EVENTS))).toEqual({ format: "event-log", events: EVENTS, diagnostics: [] });
  });

  test("skips bad lines and repeated ids", async () => {
    const log = await read('oops\n\n{"at":1,"type":"tick","id":1}\n{"at":2,"type":"tick","id":"1"}\n[]');
    expect(log.events).toHaveLength(1);
    expect(problemsOf(log)).toEqual(["1 error bad-event", "5 error bad-event"]);
  });

  test("counts bad lines past the first thousand", async () => {
    const { diagnostics } = await read(`{"at":1,"type":"tick"}\n${"x\n".repeat(1500)}`);
    expect(diagnostics).toHaveLength(1001);
    expect(diagnostics.at(-1)?.message).toMatch(/^500 more/);
  });

  test.each(["utf8", "utf16le"] as const)("streams the same in %s, a byte at a time", async (encoding) => {
    const bytes = Buffer.from(`\uFEFF${writeEventLog(EVENTS)}oops`.replaceAll("\n", "\r\n"), encoding);
    const log = await read([recordingFile(bytes, "log", 1)]);
    expect(log.events).toEqual(EVENTS);
    expect(problemsOf(log)).toEqual([`${EVENTS.length + 1} error bad-event`]);
  });

  test("may end its lines with carriage returns alone", async () => {
    expect((await read(writeEventLog(EVENTS).replaceAll("\n", "\r"))).events).toEqual(EVENTS);
  });

  test("is refused as soon as a line passes the limit", async () => {
    let megabytes = 0;
    async function* chunks(): AsyncGenerator<Uint8Array> {
      yield bytesOf('{"at":1,"type":"tick"}\n');
      while (++megabytes < 100) yield new Uint8Array(1 << 20).fill(120);
    }
    const { refusal } = await read([{ path: "log", size: 0, chunks }]);
    expect([megabytes, refusal]).toEqual([33, "line 2 is longer than the limit of 32 MB"]);
  });
});

describe("a world state", () => {
  test("has CtxFST's shape and reads back as it was written", async () => {
    const { text, warnings } = writeWorldState(STATE);
    expect(warnings).toEqual([]);
    expect(Object.keys(JSON.parse(text)).join()).toBe(
      "session_id,goal,active_states,completed_skills,current_subgraph,created_at,updated_at",
    );
    expect(await read(text)).toEqual({ format: "world-state", events: [STATE], diagnostics: [] });
  });

  test.each([
    [["NOT a", "b"], "b"],
    [["a > 1"], ""],
    [[], ""],
  ])("warns that the goal %j is not one key", (goal, kept) => {
    const { text, warnings } = writeWorldState({ ...STATE, goal });
    expect([JSON.parse(text).goal, warnings.length]).toEqual([kept, 1]);
  });

  test("may be short, and keeps its sound parts", async () => {
    const state = await read('{"active_states": ["a",\n"b c"], "completed_skills": ["x"], "blocked_by": ["y"]}');
    expect(state.events).toMatchObject([
      { active_states: ["a"], records: [{ result: "success" }, { skill: "y", result: "failed" }] },
    ]);
    expect(problemsOf(state)).toEqual(["2 error bad-key"]);
  });

  test("cannot be read when it is cut short", async () => {
    expect((await read('{\n"active_states": [')).refusal).toMatch(/line 2: not valid JSON/);
  });
});

test.each([
  ["", "event-log"],
  [writeEventLog([{ ...STATE, active_states: Array(20_000).fill("hot") }]), "event-log"],
  [JSON.stringify({ active_states: Array(20_000).fill("hot") }), "world-state"],
  ['{"type":"user","message":{}}', undefined],
  ['[\n{"at":0,"type":"tick"}\n]', undefined],
  ["# Notes", undefined],
])("detects a session by its start (%#)", (content, format) => {
  expect(detectSession(bytesOf(content))).toBe(format);
});
