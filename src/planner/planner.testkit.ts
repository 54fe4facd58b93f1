import fc from "fast-check";
import { expect } from "vitest";
import { allHold, check, findAction, goalOf, loggedCondition, reduce } from "../world";
import { projectOf, stateAfter } from "../world/world.testkit";
import { findPlan, imagine } from ".";

export const names = ({ steps }) => steps.map(({ skill }) => skill);
export const critique = (op, skill) => ({ at: 0, type: "critique", op, skill });

/** A project, the world after some events, and the plan for its goal. */
export function planned(fields, events = [], { objective = "cost", budget, time } = {}) {
  const project = projectOf(fields);
  const { world } = stateAfter(project, events, time);
  const options = { goal: goalOf(project, world), objective };
  return { project, world, options, goal: options.goal, plan: findPlan(project, world, { ...options, budget }) };
}

export const COMMUTE = {
  goal: ["there"],
  skills: {
    taxi: { post: ["there"], cost: 10 },
    walk: { post: ["at-stop"], cost: 1 },
    bus: { pre: ["at-stop"], post: ["there"], cost: 2 },
  },
};

/** Takes a plan and its waits through the real gate and reducer. */
export function expectValid(project, world, goal, { steps, finalWaitMs = 0 }) {
  const waited = (from, ms) => (ms > 0 ? reduce(project, from, [{ at: from.clock + ms, type: "tick" }]) : from);
  let now = world;
  for (const step of steps) {
    now = waited(now, step.waitMs);
    expect(check(project, now, findAction(project, step)).reasons).toEqual([]);
    now = imagine(project, now, [{ ...step, waitMs: 0 }]);
    expect(allHold(project, now, step.assumes.map(loggedCondition))).toBe(true);
  }
  expect(allHold(project, waited(now, finalWaitMs), goal)).toBe(true);
}

const FACTS = {
  mode: { values: ["x", "y", "z"] },
  level: { type: "number", initial: 1 },
  owned: { owners: ["s0", "s1", "user"] },
};
export const FINDINGS = { mode: ["x", "y", "z"], level: [0, 1, 2, 2.5, 3, 4], owned: [true, false] };

const FLAGS = ["a", "b", "c", "d", "e"];
const oneOf = (...groups) => fc.constantFrom(...groups.flat());
const literals = [...FLAGS, ...FLAGS, ...FLAGS.map((flag) => `NOT ${flag}`)];
const RICH_CONDITIONS = [
  "mode == x",
  "mode == y",
  "mode != x",
  "level >= 2",
  "level < 3",
  "level == 3",
  "owned",
  "NOT owned",
  "done:s0",
  "NOT done:s0",
];
const RICH_EFFECTS = [
  "mode = x",
  "mode = y",
  "mode = w",
  "UNKNOWN mode",
  "level = 2",
  "level = 3",
  "UNKNOWN level",
  "owned",
  "NOT owned",
  "UNKNOWN a",
];

/** Small worlds of flags; `isRich` adds lists, numbers, owners, looks, unsure effects and a history. */
export function smallWorlds(isRich) {
  const condition = oneOf(literals, isRich ? RICH_CONDITIONS : []);
  const skill = fc.record({
    pre: fc.array(condition, { maxLength: 2 }),
    post: fc.array(oneOf(literals, isRich ? RICH_EFFECTS : []), {
      minLength: 1,
      maxLength: 3,
    }),
    cost: oneOf([0, 0.1, 0.2, 1, 1, 2, 3, 7]),
    idempotent: fc.boolean(),
    observes: isRich ? oneOf([[], [], [], [], ["mode"], ["level"], ["mode", "owned"]]) : fc.constant([]),
    confidence: oneOf(isRich ? [1, 1, 1, 1, 0.8, 0.5] : [1]),
  });
  const event = fc.oneof(
    fc.record({
      type: fc.constant("skill"),
      skill: oneOf(["s0", "s1", "s2"]),
      result: oneOf(["success", "partial", "failed"]),
    }),
    fc.record({ type: fc.constant("critique"), op: fc.constant("skip"), skill: oneOf(["s1", "s3"]) }),
    fc.record({ type: fc.constant("observe"), key: fc.constant("mode"), value: oneOf(["x", "z"]) }),
  );
  return fc
    .record({
      skills: fc.array(skill, { minLength: 4, maxLength: isRich ? 6 : 8, size: "max" }),
      initial: fc.subarray(FLAGS, { maxLength: 2 }),
      goal: fc.array(condition, { minLength: 1, maxLength: 3 }),
      events: fc.array(event, { maxLength: isRich ? 2 : 0 }),
      objective: oneOf(["cost", "cost", "steps"]),
    })
    .map(({ skills, initial, goal, events, objective }) => ({
      fields: {
        facts: FACTS,
        initial,
        goal,
        skills: Object.fromEntries(skills.map((fields, index) => [`s${index}`, fields])),
      },
      events: events.map((event) => ({ at: 0, ...event })),
      objective,
    }));
}
