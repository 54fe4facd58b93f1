import fc from "fast-check";
import { expect, test } from "vitest";
import { readProject } from "../../formats";
import { actionKey, actionsOf, formatNamedAction, namedAction } from "../../model";
import { beliefOf, check, initialWorld, reduce } from "../../world";
import { describeLimit, findPlan } from "..";
import { poseProblem } from "../problem";
import { readyActions } from "./instantiate";

function worldOf(fields) {
  const bytes = new TextEncoder().encode(JSON.stringify({ version: 2, ...fields }));
  const project = readProject([{ path: "world.json", bytes }]);
  expect(project.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return { project, world: initialWorld(project, 0) };
}

function planOf(fields, objective = "cost") {
  const { project, world } = worldOf(fields);
  const plan = findPlan(project, world, { goal: project.goal, objective, budget: { nodes: 200_000 } });
  return { ...plan, route: plan.steps.map((step) => formatNamedAction(project, step)) };
}

const numbered = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}${index}`);
const GO = {
  name: "go",
  for: { from: "room", to: "room" },
  preconditions: ["at == {from}", "link:{from}:{to}"],
  postconditions: ["at = {to}"],
};
const AT = { at: { values: "room", initial: "r0", fusion: "latest" } };

test("every action that can ever pass the gate is found, once, and the ready ones are exactly those that pass it", () => {
  const conditions = [
    "p:{x}",
    "p:{y}",
    "q:{x}:{y}",
    "q:{y}:{x}",
    "q:{x}:{x}",
    "NOT p:{y}",
    "s:{x}:{y}",
    "NOT s:{y}:{x}",
    "at == {x}",
    "at != {y}",
    "n:{x} >= 1",
    "n:{y} < 1",
    "on",
    "done:s0",
    { rule: "args.x != args.y" },
    { any: ["p:{x}", "s:{y}:{x}"] },
    { rule: 'fact("p:*", args.y)' },
    "p:{same}",
  ];
  const effects = [
    "p:{x}",
    "p:{y}",
    "NOT p:{x}",
    "q:{x}:{y}",
    "at = {y}",
    "n:{y} = 1",
    "on",
    "p:{same}",
    { set: "q:{y}:{y}", to: "true" },
  ];
  const skill = fc.record({
    preconditions: fc.uniqueArray(fc.constantFrom(...conditions), { maxLength: 3 }),
    postconditions: fc.uniqueArray(fc.constantFrom(...effects), { minLength: 1, maxLength: 2 }),
  });
  const initial = fc.subarray(["p:a", "p:a:b", "q:a:b", "q:a:a:b", "s:a:b", "s:b:a:b", "s:b:b", "n:b = 1"], {
    maxLength: 4,
  });
  let leftOut = 0;
  fc.assert(
    fc.property(fc.array(skill, { minLength: 2, maxLength: 3 }), initial, (skills, initial) => {
      const { project, world } = worldOf({
        objects: { thing: ["a", "b", "a:b"] },
        facts: { at: { values: "thing", initial: "a", fusion: "latest" }, "n:*": { type: "number" } },
        initial,
        skills: skills.map((fields, index) => ({
          name: `s${index}`,
          for: { x: "thing", y: "thing" },
          let: { same: "args.x" },
          ...fields,
        })),
      });
      const all = [...project.skills.values()].flatMap((each) => [...actionsOf(each)]);
      const found = poseProblem(project, world, [], "cost").actions.map(actionKey);
      expect(new Set(found).size).toBe(found.length);
      leftOut += all.length - found.length;
      for (let now = world, turn = 0; turn < 8; turn++) {
        const ready = all.filter((action) => check(project, now, action).allowed);
        const listed = [...project.skills.values()].flatMap((each) => readyActions(project, now, each));
        expect(listed.map(actionKey)).toEqual(ready.map(actionKey));
        expect(ready.map(actionKey).filter((key) => !found.includes(key))).toEqual([]);
        if (ready.length === 0) break;
        now = reduce(project, now, [
          { at: 0, type: "skill", ...namedAction(ready[(7 * turn) % ready.length]), result: "success" },
        ]);
      }
    }),
    { seed: 16, numRuns: 150 },
  );
  expect(leftOut).toBeGreaterThan(1000);
});

test("nine million combinations are no obstacle where few are linked", () => {
  const room = numbered("r", 3000);
  const initial = room.slice(1, 40).map((to, index) => `link:r${index}:${to}`);
  const fields = {
    objects: { room },
    facts: AT,
    initial: [...initial, "link:r50:r51"],
    goal: ["at == r39"],
    skills: [GO],
  };
  const { project, world } = worldOf(fields);
  expect(poseProblem(project, world, project.goal, "cost").actions).toHaveLength(39);
  expect(planOf(fields)).toMatchObject({ status: "solved", optimal: true, cost: 78 });
});

test("past a million actions it refuses, and names the skill", () => {
  const mix = { name: "mix", for: { a: "room", b: "room", c: "room", d: "room" }, postconditions: ["mixed:{a}"] };
  const plan = planOf({ objects: { room: numbered("r", 100) }, facts: AT, goal: ["mixed:r99"], skills: [GO, mix] });
  expect(plan.status).toBe("budget");
  expect(describeLimit(plan.limit)).toMatch(/more than 1,000,000 actions.* of mix\./);
});

test("a cost may depend on arguments or on earlier steps, and an unknown one proves nothing", () => {
  const go = { ...GO, cost: { of: 'fact("length:*:*", args.from, args.to) * fact("load")' } };
  const fields = (lengths, skills = []) => ({
    objects: { room: numbered("r", 3) },
    facts: { ...AT, "length:*:*": { type: "number" }, load: { type: "number", initial: 3 } },
    initial: ["link:r0:r1", "link:r1:r2", "link:r0:r2", ...lengths],
    goal: ["at == r2"],
    skills: [go, ...skills],
  });
  const lengths = ["length:r0:r1 = 1", "length:r1:r2 = 2", "length:r0:r2 = 4"];
  expect(planOf(fields(lengths))).toMatchObject({ cost: 9, optimal: true, route: ["go(r0 → r1)", "go(r1 → r2)"] });
  const unload = { name: "unload", cost: 1, preconditions: ["at == r1"], postconditions: ["load = 1"] };
  expect(planOf(fields(lengths, [unload]))).toMatchObject({ cost: 6, optimal: true, route: { 1: "unload" } });
  for (const skills of [[], [unload]]) {
    const plan = planOf(fields(["length:r0:r1 = 1"], skills));
    expect(plan).toMatchObject({ status: "budget", limit: { kind: "cost", action: "go(r0 → r2)" } });
  }
  expect(planOf(fields([]), "steps").route).toEqual(["go(r0 → r2)"]);
});

test("a goal that an unbounded counter never meets ends in budget", () => {
  const add = { name: "add", idempotent: true, postconditions: ["n += 2", "m += 3"] };
  expect(planOf({ goal: ["n == 7", "m >= 3"], skills: [add] })).toMatchObject({
    status: "budget",
    limit: { kind: "values" },
  });
});

test("with several unbounded counters in each skill, plans cost what a search over the reducer finds", () => {
  const keys = ["a", "b", "c"];
  const amounts = fc.array(fc.integer({ min: -2, max: 3 }), { minLength: 3, maxLength: 3 });
  const MOST = 7;
  const cheapest = ({ project, world }, wanted) => {
    const levels = Array.from({ length: MOST + 3 }, (_, cost) => (cost === 0 ? [world] : []));
    const seen = new Set();
    for (let cost = 0; cost <= MOST; cost++) {
      for (const now of levels[cost]) {
        const counts = keys.map((key) => beliefOf(project, now, key).value);
        if (counts.every((count, index) => count >= wanted[index])) return cost;
        if (seen.size === seen.add(counts.join()).size) continue;
        for (const skill of project.skills.values()) {
          if (readyActions(project, now, skill).length === 0) continue;
          levels[cost + skill.cost].push(
            reduce(project, now, [{ at: 0, type: "skill", skill: skill.name, result: "success" }]),
          );
        }
      }
    }
    return undefined;
  };
  let solved = 0;
  fc.assert(
    fc.property(fc.array(amounts, { minLength: 3, maxLength: 3 }), amounts, (recipes, wants) => {
      const wanted = wants.map((want) => want + 2);
      const fields = {
        facts: Object.fromEntries(keys.map((key) => [key, { type: "number", initial: 1 }])),
        goal: keys.map((key, index) => `${key} >= ${wanted[index]}`),
        skills: recipes.map((recipe, index) => ({
          name: `s${index}`,
          idempotent: true,
          cost: 1 + (index % 2),
          preconditions: keys.flatMap((key, at) => (recipe[at] < 0 ? `${key} >= ${-recipe[at]}` : [])),
          postconditions: keys.map((key, at) => `${key} += ${recipe[at]}`),
        })),
      };
      const cost = cheapest(worldOf(fields), wanted);
      if (cost === undefined) return;
      solved++;
      expect(planOf(fields)).toMatchObject({ status: "solved", optimal: true, cost });
    }),
    { seed: 16, numRuns: 30 },
  );
  expect(solved).toBeGreaterThan(8);
});

test("a counter is followed all the way to a number that the goal names", () => {
  const add = { name: "add", cost: 1, idempotent: true, postconditions: ["n += 1"] };
  expect(planOf({ goal: ["n >= 400"], skills: [add] })).toMatchObject({ cost: 400, optimal: true });
});

test("a battery that drains by each link's length is planned across a hundred rooms", () => {
  const room = numbered("r", 100);
  const links = room.flatMap((from, at) =>
    [1, 2, 3].flatMap((by) => (room[at + by] ? [[from, room[at + by], by * by]] : [])),
  );
  const go = {
    ...GO,
    cost: 1,
    let: { length: 'fact("link:*:*", args.from, args.to)' },
    preconditions: [...GO.preconditions, "battery >= {length}"],
    postconditions: [...GO.postconditions, "battery -= {length}"],
  };
  const plan = planOf({
    objects: { room },
    facts: { ...AT, battery: { type: "number", initial: 103 }, "link:*:*": { type: "number" } },
    initial: links.map(([from, to, length]) => `link:${from}:${to} = ${length}`),
    goal: ["at == r99"],
    skills: [go],
  });
  // Four to spare pay for two steps over two rooms each.
  expect(plan).toMatchObject({ cost: 97, optimal: true });
});

test("a skill that names an unknown kind does not make the goal unreachable", () => {
  const bytes = new TextEncoder().encode(
    JSON.stringify({
      objects: { room: ["a"] },
      goal: ["in:a"],
      skills: [{ name: "go", for: { to: "rom" }, postconditions: ["in:{to}"] }],
    }),
  );
  const project = readProject([{ path: "world.json", bytes }]);
  const plan = findPlan(project, initialWorld(project, 0), { goal: project.goal, objective: "cost" });
  expect(plan.status).toBe("budget");
  expect(describeLimit(plan.limit)).toContain("no kind of object named rom");
});
