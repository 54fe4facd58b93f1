import fc from "fast-check";
import { expect, test } from "vitest";
import { projectOf, stateAfter } from "../../world/world.testkit";
import { smallWorlds } from "../planner.testkit";
import { poseProblem } from "../problem";
import { ground } from "./grounding";

const report = (key, value, more = {}) => ({ at: 0, type: "observe", key, value, ...more });
const taskOf = (project, events = [], { goal = project.goal, objective = "cost" } = {}) =>
  ground(poseProblem(project, stateAfter(project, events).world, goal, objective));

const ERRAND = {
  goal: ["home"],
  skills: {
    fetch: { post: ["keys"], cost: 2, idempotent: false },
    drive: { pre: ["keys", "NOT snow"], post: ["home"], cost: 3 },
    walk: { post: ["home"], cost: 9 },
  },
};

test("a report changes where the next search starts, and its operators are not built again", () => {
  const project = projectOf(ERRAND);
  const [before, after] = [taskOf(project), taskOf(project, [report("keys", true), report("snow", true)])];
  expect(after.operators).toBe(before.operators);
  expect(after.initial.map((atom) => after.conditions[atom])).toEqual([{ key: "keys", op: "is" }]);
});

test("a skill that has had its one run stays out of the searches after it, which share a task too", () => {
  const project = projectOf(ERRAND);
  const fetched = { at: 0, type: "skill", skill: "fetch", result: "success" };
  const [, first, second] = [[], [fetched], [fetched, report("snow", true)]].map((events) => taskOf(project, events));
  expect(first.operators.map(({ label }) => label.action.skill.name)).toEqual(["drive", "walk"]);
  expect(second.operators).toBe(first.operators);
});

test("an unsure write to a filtered fact is judged by the belief of the day", () => {
  const fields = {
    goal: ["door == open"],
    facts: { door: { values: ["open", "shut"], fusion: "filter", minConfidence: 0.8 } },
    skills: { push: { post: ["door = open"], confidence: 0.5 } },
  };
  const likely = [report("door", "open", { confidence: 0.75 })];
  const project = projectOf(fields);
  expect(taskOf(project).operators).toHaveLength(0);
  expect(taskOf(project, likely).operators).toHaveLength(1);
});

test("a task is the same whatever was asked of its project before", () => {
  const skillEvent = fc.record({ at: fc.constant(0), skill: fc.constantFrom("s0", "s1") });
  const event = fc.oneof(
    fc.tuple(fc.constantFrom("a", "b", "c", "owned"), fc.boolean()).map(([key, value]) => report(key, value)),
    fc.constantFrom(report("mode", "y"), report("level", 3), { at: 0, type: "retract", key: "level" }),
    skillEvent.map((fields) => ({ ...fields, type: "start" })),
    skillEvent.map((fields) => ({ ...fields, type: "critique", op: "force" })),
    skillEvent.map((fields) => ({ ...fields, type: "skill", result: "success" })),
  );
  const question = fc.record({
    later: fc.array(event, { maxLength: 2 }),
    objective: fc.constantFrom("cost", "cost", "cost", "steps"),
    goalParts: fc.constantFrom(1, 3, 3),
  });
  let reused = 0;
  fc.assert(
    fc.property(smallWorlds(true), fc.array(question, { minLength: 3, maxLength: 3 }), ({ fields, events }, asked) => {
      const project = projectOf(fields);
      const built = new Set();
      for (const { later, objective, goalParts } of asked) {
        const options = { goal: project.goal.slice(0, goalParts), objective };
        const task = taskOf(project, [...events, ...later], options);
        expect(task).toEqual(taskOf(projectOf(fields), [...events, ...later], options));
        if (built.has(task.operators)) reused++;
        built.add(task.operators);
      }
    }),
    { seed: 14, numRuns: 400 },
  );
  expect(reused).toBeGreaterThan(50);
});
