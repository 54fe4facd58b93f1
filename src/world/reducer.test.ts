import { describe, expect, it } from "vitest";
import { formatCondition, stepOf } from "../model";
import { check } from "./actions/check";
import { initialWorld } from "./apply-events";
import { beliefOf } from "./belief/belief";
import { reduce } from "./reducer";
import { describeInvalidation, describeReason, describeRejection } from "./wording";
import { goalOf } from "./world";
import { observe, projectOf, ran, stateAfter } from "./world.testkit";
import { activeStates, captureWorld, runtimeEdges } from "./world-state";

const project = projectOf({
  goal: ["delivered"],
  initial: ["loaded"],
  facts: { door: { values: ["open", "closed"], validForMs: 30_000 }, battery: { type: "number", owners: ["power"] } },
  skills: {
    deliver: { pre: ["loaded", "door == open"], post: ["delivered", "NOT loaded"] },
    knock: { pre: ["door != open"], post: ["knocked", "battery = 1"] },
  },
});
const open = observe(0, "door", "open");
const reasons = (world, name) =>
  check(project, world, stepOf(project.skills.get(name))).reasons.map((reason) => describeReason(reason));
const valueAt = (world, key) => beliefOf(project, world, key).value;

describe("the gate", () => {
  it("lets a stale fact meet neither a condition nor its opposite", () => {
    const { world } = stateAfter(project, [open], 30_000);
    expect(reasons(world, "deliver")).toEqual(["needs door == open, but door is stale"]);
    expect(reasons(world, "knock")).toEqual(["needs door != open, but door is stale"]);
  });

  it("lists every reason", () => {
    const { world } = stateAfter(project, [open, ran(1, "deliver"), ran(2, "deliver", "failed")]);
    expect(reasons(world, "deliver")).toEqual([
      "needs loaded, which is false",
      "failed, and is blocked until it is unblocked",
      "has already run, and runs only once",
    ]);
  });

  it("is asked when a skill starts, and a skill that ran past it still counts", () => {
    const started = stateAfter(project, [open, { at: 1, type: "start", skill: "deliver" }, ran(60_000, "deliver")]);
    expect([started.notes, valueAt(started.world, "running:deliver")]).toEqual([[], false]);
    const { world, notes } = stateAfter(project, [open, ran(60_000, "deliver")]);
    expect(notes).toMatchObject([{ kind: "violation", skill: "deliver", seq: 2 }]);
    expect(activeStates(world)).toEqual(["delivered"]);
  });
});

describe("write-back", () => {
  it("applies a success, and adds a COMPLETED edge to each key it set", () => {
    const { world } = stateAfter(project, [open, ran(1, "deliver", "success", { effects: ["thanked"] })]);
    expect([activeStates(world), valueAt(world, "done:deliver")]).toEqual([["delivered", "thanked"], true]);
    expect(runtimeEdges(world).map(({ target }) => target)).toEqual(["delivered", "loaded", "thanked"]);
  });

  it("lets the event's effects overrule the postconditions", () => {
    const { world } = stateAfter(project, [open, ran(1, "deliver", "success", { effects: ["loaded"] })]);
    expect(activeStates(world)).toEqual(["delivered", "loaded"]);
  });

  it("completes a partial run with only the effects it names", () => {
    const { world } = stateAfter(project, [open, ran(1, "deliver", "partial", { effects: ["NOT loaded"] })]);
    expect([activeStates(world), [...world.completed.keys()], valueAt(world, "done:deliver")]).toEqual([
      [],
      ["deliver"],
      false,
    ]);
  });

  it("blocks on failure, until an unblock or a reset", () => {
    const failed = [open, ran(1, "deliver", "failed"), ran(2, "deliver", "failed")];
    const { world } = stateAfter(project, failed);
    expect(runtimeEdges(world)).toEqual([{ source: "delivered", target: "deliver", relation: "BLOCKED_BY" }]);
    expect([valueAt(world, "failures:deliver"), world.completed.size]).toEqual([2, 0]);
    expect(reasons(reduce(project, world, [{ at: 3, type: "unblock", skill: "deliver" }]), "deliver")).toEqual([]);
    const reset = reduce(project, world, [{ at: 3, type: "reset" }]);
    expect([reasons(reset, "deliver"), valueAt(reset, "failures:deliver")]).toEqual([[], 0]);
  });

  it("refuses one effect alone", () => {
    const { world, notes } = stateAfter(project, [observe(0, "door", "closed"), ran(1, "knock")]);
    expect(notes).toMatchObject([{ kind: "rejected", reason: "not-owner", effect: "battery = 1" }]);
    expect(activeStates(world)).toContain("knocked");
  });
});

describe("an event that breaks a rule", () => {
  it.each([
    [observe(5, "door", "opne"), "bad-value", /one of open, closed, not "opne". Did you mean open/],
    [observe(5, "battery", "full", { source: "power" }), "bad-value", /a number/],
    [observe(5, "door", undefined, { likelihood: { ajar: 1 } }), "bad-value", /ajar/],
    [observe(5, "battery", 9), "not-owner", /belongs to power/],
    [{ at: 5, type: "retract", key: "battery" }, "not-owner", /belongs to power/],
    [observe(5, "loaded", false, { type: "infer" }), "inference-refused", /loaded/],
    [ran(5, "delivre"), "unknown-skill", /Did you mean deliver/],
  ])("changes nothing but the clock: %j", (event, reason, message) => {
    const before = initialWorld(project, 0);
    const notes = [];
    expect(reduce(project, before, [event], { note: (note) => notes.push(note) })).toEqual({
      ...before,
      position: 1,
      clock: 5,
    });
    expect(notes).toMatchObject([{ kind: "rejected", reason }]);
    expect(describeRejection(notes[0])).toMatch(message);
  });
});

it("keeps a stack of goals over the project's", () => {
  const goal = (op, ...conditions) => ({ at: 0, type: "goal", op, conditions });
  const after = (...events) => goalOf(project, stateAfter(project, events).world).map(formatCondition);
  expect(after(goal("set", "a"), goal("push", "b"))).toEqual(["b"]);
  expect(after(goal("set", "a"), goal("push", "b"), goal("pop"))).toEqual(["a"]);
  expect(after(goal("push", "b"), goal("pop"))).toEqual(["delivered"]);
});

it("restores a captured world state exactly, applying no postconditions and no initial flags", () => {
  const played = [
    open,
    ran(1, "deliver"),
    ran(2, "knock", "failed"),
    observe(3, "delivered", false),
    observe(4, "lit"),
  ];
  const captured = captureWorld(project, stateAfter(project, played).world, "session-1");
  const { world } = stateAfter(project, [captured]);
  expect([activeStates(world), valueAt(world, "done:deliver"), [...world.blocked.keys()]]).toEqual([
    ["lit"],
    true,
    ["knock"],
  ]);
  expect(captureWorld(project, world, "another")).toEqual(captured);
});

describe("a logged plan", () => {
  const plan = {
    at: 0,
    type: "plan",
    goal: ["delivered"],
    steps: [{ skill: "deliver" }],
    dependencies: [{ condition: "door == open", from: -1, to: 0 }],
  };
  const invalidation = (events, time) => stateAfter(project, [open, plan, ...events], time).world.plan.invalidation;

  it("is invalidated at the moment that a fact it needs expires", () => {
    expect(invalidation([], 3_600_000)).toMatchObject({ at: 30_000, kind: "lost", key: "door", status: "stale" });
  });

  it("names other causes", () => {
    expect(describeInvalidation(invalidation([observe(1, "door", "closed")]))).toBe("door turned out to be closed");
    expect(describeInvalidation(invalidation([ran(1, "deliver", "failed")]))).toBe("deliver failed");
    expect(describeInvalidation(invalidation([{ at: 1, type: "critique", op: "skip", skill: "deliver" }]))).toBe(
      "deliver was skipped",
    );
    expect(describeInvalidation(invalidation([{ at: 1, type: "goal", conditions: ["knocked"] }]))).toBe(
      "the goal changed",
    );
  });

  it("is left alone by other changes, and by an expiry after the step has started", () => {
    expect(invalidation([observe(1, "lit"), { at: 2, type: "start", skill: "deliver" }], 60_000)).toBeUndefined();
  });
});
