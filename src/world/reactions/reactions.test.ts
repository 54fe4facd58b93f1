import { describe, expect, it } from "vitest";
import { formatCondition } from "../../model";
import { truthOf } from "../conditions";
import { goalOf } from "../world";
import { conditions, machineOf, observe, projectOf, stateAfter } from "../world.testkit";

const signal = (at, name) => ({ at, type: "signal", name });
const notesOf = (kind, ...run) => stateAfter(...run).notes.filter((note) => note.kind === kind);
const firings = (...run) => notesOf("fired", ...run).map(({ at }) => at);
const battery = (...levels) => levels.map((level, index) => observe(index * 1000, "battery", level));

describe("a trigger", () => {
  const low = (fields) =>
    projectOf({
      goal: ["delivered"],
      facts: { battery: { type: "number" } },
      triggers: [{ name: "low", when: ["battery < 15"], ...fields }],
    });

  it("fires on the change to true, and not within its cooldown", () => {
    expect(firings(low(), battery(10, 9, 30, 10, 30, 30, 10))).toEqual([0, 3000, 6000]);
    expect(firings(low({ cooldownMs: 5000 }), battery(10, 9, 30, 10, 30, 30, 10))).toEqual([0, 6000]);
  });

  it("pushes a goal, which is popped when reached", () => {
    const project = low({ goal: ["battery >= 80"] });
    const goalAfter = (...levels) =>
      goalOf(project, stateAfter(project, battery(...levels)).world).map(formatCondition);
    expect(goalAfter(10, 20, 10, 50)).toEqual(["battery >= 80"]);
    expect(goalAfter(10, 20, 10, 90)).toEqual(["delivered"]);
  });

  it("fires at the expiry, however late the next event is", () => {
    const project = projectOf({
      facts: { door: { validForMs: 5000 } },
      triggers: [{ name: "lost", when: ["STALE door"] }],
    });
    expect(firings(project, [observe(0, "door"), observe(1000, "door"), { at: 3_600_000, type: "tick" }])).toEqual([
      6000,
    ]);
  });

  it("notices a fade without waiting for an event", () => {
    const project = projectOf({
      facts: { home: { halfLifeMs: 32_000 } },
      triggers: [{ name: "away", when: ["NOT home"] }],
    });
    const events = [
      observe(0, "home", true, { source: "phone", confidence: 0.8 }),
      observe(0, "home", false, { source: "calendar", confidence: 0.85, valid_for: "1h" }),
    ];
    const [at] = firings(project, events, 60_000);
    const away = (time) => truthOf(project, stateAfter(project, events, time).world, conditions(["NOT home"])[0]);
    expect([away(at - 1000), away(at)]).toEqual(["unknown", "true"]);
  });

  it("answers a signal only while its conditions hold", () => {
    const project = projectOf({ triggers: [{ name: "greet", on: "bell", when: ["home"] }] });
    expect(firings(project, [signal(0, "bell"), observe(1, "home"), signal(2, "bell"), signal(3, "knock")])).toEqual([
      2,
    ]);
  });
});

describe("a machine", () => {
  const mode = machineOf("mode", {
    idle: { on: { "door.bell": "working" } },
    working: {
      always: { charging: ["flat"] },
      after: { 60000: "idle" },
      states: { driving: { after: { 10000: "working.waiting" } }, waiting: { on: { go: "working.driving" } } },
    },
    charging: { always: { idle: ["NOT flat"] } },
  });
  const project = projectOf({ machines: [mode], triggers: [{ name: "resting", when: ["mode == charging"] }] });
  const moves = (...run) => notesOf("transition", ...run).map(({ at, to }) => [at, to]);

  it("follows signals and delays on the log's clock; a parent's delay outlasts its children", () => {
    expect(moves(project, [signal(0, "door.bell"), signal(15_000, "go")], 3_600_000)).toEqual([
      [0, "working.driving"],
      [10_000, "working.waiting"],
      [15_000, "working.driving"],
      [25_000, "working.waiting"],
      [60_000, "idle"],
    ]);
  });

  it("follows conditions, and its state is a fact that only it writes", () => {
    const events = [signal(0, "door.bell"), observe(1, "mode", "idle"), observe(2, "flat")];
    expect(truthOf(project, stateAfter(project, events.slice(0, 2)).world, conditions(["mode == working"])[0])).toBe(
      "true",
    );
    expect(notesOf("rejected", project, events)).toMatchObject([{ reason: "not-owner" }]);
    expect(firings(project, events)).toEqual([2]);
  });

  it("restarts a delay that leads back to its own state", () => {
    const beating = projectOf({ machines: [machineOf("heart", { beat: { after: { 1000: "beat" } } })] });
    expect(moves(beating, [{ at: 0, type: "tick" }], 3500).map(([at]) => at)).toEqual([1000, 2000, 3000]);
  });

  it("is cut and reported when machines feed each other for ever", () => {
    const machines = [
      machineOf("a", { off: { always: { on: ["go", "b == off"] } }, on: { always: { off: ["b == on"] } } }),
      machineOf("b", { off: { always: { on: ["a == on"] } }, on: { always: { off: ["a == off"] } } }),
    ];
    const cycles = notesOf("cycle", projectOf({ machines }), [observe(0, "go"), observe(1, "other")]);
    expect(cycles).toMatchObject([{ seq: 1, machines: ["a", "b"] }]);
  });

  it("is cut when its delays would fill a long gap", () => {
    const blinking = projectOf({
      machines: [machineOf("lamp", { on: { after: { 1: "off" } }, off: { after: { 1: "on" } } })],
    });
    expect(
      notesOf("cycle", blinking, [
        { at: 0, type: "tick" },
        { at: 1e10, type: "tick" },
      ]),
    ).toHaveLength(1);
  });
});
