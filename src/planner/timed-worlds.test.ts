import fc from "fast-check";
import { expect, test } from "vitest";
import { actionKey, actionsOf, guardsOf, keysOf, namedAction, parseExpression } from "../model";
import { allHold, check, findAction, goalOf, reduce } from "../world";
import { conditions, projectOf, stateAfter } from "../world/world.testkit";
import {
  continuePlan,
  findAlternatives,
  findPlan,
  greedyRoute,
  imagine,
  Planning,
  planEvent,
  readinessOf,
  SearchTree,
  selectCandidates,
  whyNot,
} from ".";
import { bruteForce, TICK_MS } from "./brute-force.testkit";
import { expectValid } from "./planner.testkit";

const rule = (source) => JSON.stringify({ rule: source });
const oneOf = (...groups) => fc.constantFrom(...groups.flat());
const few = (items, minLength, maxLength) => fc.array(items, { minLength, maxLength });

const THINGS = ["x", "y"];
const FACTS = {
  at: { values: THINGS, initial: "x", fusion: "latest" },
  n: { type: "number", initial: 1 },
  seen: { type: "boolean" },
};
const FINDINGS = { seen: [true, false] };
const ON_FACTS = ["a", "NOT a", "b", "has:y", "at == y", "n >= 2", "n == 0", "seen", rule('fact("a") != fact("b")')];
const ON_MACHINES = [
  "m == p",
  "m == q",
  "m == r",
  "m == r",
  "m == q.w",
  "m != p",
  "k == on",
  rule('fact("m") == "r" || fact("b")'),
];
const ON_OBJECTS = ["has:{o}", "NOT has:{o}", "at == {o}", "at != {o}", rule('args.o == "y" || fact("n") > 1')];
/** A shift comes with the condition that bounds it. */
const EFFECTS = [["a"], ["a"], ["NOT a"], ["b"], ["NOT b"], ["n += 1", "n < 3"], ["n -= 1", "n > 0"], ["n = 0"]];
const OBJECT_EFFECTS = [["has:{o}"], ["has:{o}"], ["NOT has:{o}"], ["at = {o}"]];
const BY_OBJECT = { of: parseExpression('args.o == "x" ? 1 : 2 + fact("n")').value };

const skillOf = (hasObject) =>
  fc
    .record({
      pre: few(oneOf(ON_FACTS, ON_MACHINES, hasObject ? [...ON_OBJECTS, ...ON_OBJECTS] : []), 0, 1),
      effects: few(oneOf(EFFECTS, hasObject ? [...OBJECT_EFFECTS, ...OBJECT_EFFECTS] : []), 1, 2),
      cost: oneOf([1, 1, 2, 3], hasObject ? [BY_OBJECT] : []),
      idempotent: oneOf([true, true, false]),
      durationMs: oneOf([TICK_MS, TICK_MS, 2 * TICK_MS]),
      observes: oneOf([[], [], [], [], ["seen"]]),
    })
    .map(({ pre, effects, ...fields }) => {
      const distinct = [...new Set(effects)];
      return {
        ...fields,
        pre: [...pre, ...distinct.flatMap(([, bound]) => bound ?? [])],
        post: distinct.map(([effect]) => effect),
        parameters: hasObject ? [{ name: "o", kind: "thing", values: THINGS }] : [],
      };
    });

const transitionsTo = (targets, guards) =>
  few(
    fc
      .record({ target: oneOf(targets), ticks: oneOf([0, 0, 1, 2, 3]), guard: oneOf(guards), isGuarded: fc.boolean() })
      .map(({ target, ticks, guard, isGuarded }) => ({
        target,
        when: conditions(ticks === 0 || isGuarded ? [guard] : []),
        cause: ticks === 0 ? { kind: "always" } : { kind: "after", delayMs: ticks * TICK_MS },
      })),
    0,
    2,
  );
const state = (path, transitions, states = []) => ({
  name: path.split(".").at(-1),
  path,
  initial: states[0]?.name,
  states,
  transitions,
});
const machine = (name, states) => ({ name, initial: states[0].name, states });
const M = fc
  .tuple(
    ...[["q", "r"], ["p", "r"], ["q.w"], ["q.v", "r"], ["p", "q"]].map((targets) => transitionsTo(targets, ON_FACTS)),
  )
  .map(([p, q, v, w, r]) =>
    machine("m", [state("p", p), state("q", q, [state("q.v", v), state("q.w", w)]), state("r", r)]),
  );
const K = fc
  .tuple(transitionsTo(["on"], ["a", "b", "m == q"]), transitionsTo(["off"], ["NOT a", "m == r"]))
  .map(([off, on]) => machine("k", [state("off", off), state("on", on)]));

const IDLE = fc.constant(machine("k", [state("on", [])]));

const worlds = fc.record({
  skills: few(fc.oneof(skillOf(false), skillOf(true)), 2, 3),
  machines: fc.oneof(fc.tuple(M, IDLE), fc.tuple(M, IDLE), fc.tuple(M, K)),
  goal: few(oneOf(ON_FACTS, ON_MACHINES), 1, 2),
  objective: oneOf(["cost", "cost", "steps"]),
  history: oneOf([undefined, undefined, undefined, "tick", "skip", "force", "failed"]),
});

function forWorlds(numRuns, run, { facts = FACTS, alsoWanted = [] } = {}) {
  const property = fc.property(worlds, ({ skills, machines, goal: wanted, objective, history }) => {
    const named = Object.fromEntries(skills.map((skill, index) => [`s${index}`, skill]));
    const project = projectOf({ facts, machines, goal: [...wanted, ...alsoWanted], skills: named });
    const action = namedAction([...actionsOf(project.skills.get("s0"))].at(-1));
    const event = {
      tick: { at: TICK_MS, type: "tick" },
      skip: { at: 0, type: "critique", op: "skip", ...action },
      force: { at: 0, type: "critique", op: "force", ...action },
      failed: { at: 0, type: "skill", result: "failed", ...action },
    }[history];
    const { world } = stateAfter(project, [{ at: 0, type: "tick" }, ...(event ? [event] : [])]);
    const goal = goalOf(project, world);
    run({ project, world, goal, objective, options: { goal, objective } });
  });
  fc.assert(property, { seed: 16, numRuns, endOnFailure: true });
}

/** The facts that anything reads. */
const keysIn = ({ goal, skills, machines }) => {
  const read = keysOf([
    ...goal,
    ...[...skills.values()].flatMap(({ preconditions }) => preconditions),
    ...machines.flatMap(guardsOf).flat(),
  ]);
  return [...new Set(["n", "m", "k", ...read.flatMap((key) => THINGS.map((thing) => key.replace("*", thing)))])];
};
const measure = (plan, objective) => (objective === "cost" ? plan.cost : plan.steps.length);
const hasWait = ({ steps, finalWaitMs }) => finalWaitMs > 0 || steps.some(({ waitMs }) => waitMs > 0);

test("with objects, numbers, rules and machines, every claim agrees with brute force over the reducer", () => {
  const counts = { optimal: 0, unproved: 0, unreachable: 0, budget: 0, waits: 0 };
  forWorlds(2000, ({ project, world, goal, objective, options }) => {
    const planning = new Planning(project, world, options, { wantsRepair: false });
    expect(planning.advance(100_000)).toBe(true);
    const plan = planning.result();
    counts[plan.status === "solved" ? (plan.optimal ? "optimal" : "unproved") : plan.status]++;
    const least = bruteForce(project, world, goal, {
      keys: keysIn(project),
      findings: FINDINGS,
      objective,
    });
    if (Number.isNaN(least)) return;
    if (plan.status !== "solved") return expect(least).toBeUndefined();
    expectValid(project, world, goal, plan);
    if (plan.optimal) expect(measure(plan, objective)).toBe(least);
    if (!hasWait(plan)) return;
    counts.waits++;
    // No wait can be cut short.
    const shorter = plan.steps.flatMap((step, at) =>
      step.waitMs > 0 ? { ...plan, steps: plan.steps.with(at, { ...step, waitMs: step.waitMs - 1 }) } : [],
    );
    if (plan.finalWaitMs > 0) shorter.push({ ...plan, finalWaitMs: plan.finalWaitMs - 1 });
    for (const other of shorter) expect(() => expectValid(project, world, goal, other)).toThrow();
  });
  expect(Math.min(counts.optimal, counts.unreachable)).toBeGreaterThan(400);
  expect(counts.waits).toBeGreaterThan(60);
  expect(counts.budget + counts.unproved).toBeLessThan(20);
}, 120_000);

test("with a reading that lapses too, a goal is unreachable only if brute force finds no way", () => {
  const facts = { ...FACTS, seen: { initial: false, validForMs: 2 * TICK_MS } };
  let outwaited = 0;
  const agrees = ({ project, world, goal, options }) => {
    const planning = new Planning(project, world, options, { wantsRepair: false });
    planning.advance(100_000);
    const plan = planning.result();
    if (plan.steps.some(({ awaits }) => awaits.includes("STALE seen"))) outwaited++;
    if (plan.status === "solved" && plan.steps.every(({ atRisk }) => atRisk.length === 0))
      expectValid(project, world, goal, plan);
    if (plan.status === "unreachable")
      expect(
        bruteForce(project, world, goal, { keys: keysIn(project), findings: FINDINGS }) || undefined,
      ).toBeUndefined();
  };
  forWorlds(150, agrees, { facts, alsoWanted: ["seen"] });
  expect(outwaited).toBeGreaterThan(2);
}, 120_000);

test("in such worlds, what is ready, repairs, explanations and logged plans hold", () => {
  forWorlds(150, ({ project, world, goal, objective, options }) => {
    const actions = [...project.skills.values()].flatMap((skill) => [...actionsOf(skill)]);
    const ready = actions.filter((action) => check(project, world, action).allowed).map(actionKey);
    expect(selectCandidates(project, world, goal).map(actionKey).sort()).toEqual(ready);
    const counted = [...project.skills.values()].flatMap((skill) => readinessOf(project, world, skill).ready);
    expect(counted.map(actionKey)).toEqual(ready);

    const plan = findPlan(project, world, options);
    if (plan.status === "unreachable") expect(plan.missing).not.toEqual([]);
    if (plan.repair.length > 0 && plan.repair.every(({ kind }) => kind === "inject" || kind === "unblock")) {
      const events = plan.repair.map(({ kind, ...fix }) => ({
        at: 0,
        type: kind === "inject" ? "observe" : kind,
        ...fix,
      }));
      expect(findPlan(project, reduce(project, world, events), options).status).toBe("solved");
    }
    if (plan.status !== "solved") return;

    const others = findAlternatives(project, world, plan, options);
    for (const action of actions) {
      const answer = whyNot(project, world, plan, namedAction(action), options);
      const isIn = ({ steps }) => steps.some((step) => actionKey(findAction(project, step)) === actionKey(action));
      expect(answer.kind === "in-plan").toBe(isIn(plan));
      if (answer.kind === "blocked") expect(ready).not.toContain(actionKey(action));
      if (answer.kind !== "dearer") continue;
      expect(isIn(answer.plan)).toBe(true);
      others.push(answer.plan);
    }
    const greedy = greedyRoute(project, world, goal);
    if (greedy.reachesGoal) others.push(greedy);
    for (const other of others) {
      expectValid(project, world, goal, other);
      expect(measure(other, objective)).toBeGreaterThanOrEqual(measure(plan, objective));
    }
    const tree = new SearchTree(project, world, options);
    while (tree.expand() !== undefined);
    expect(tree.status).not.toBe("unreachable");

    let now = reduce(project, world, [planEvent(plan, { at: world.clock, ...options })]);
    plan.steps.forEach((step, index) => {
      if (!now.critique.forced) expect(continuePlan(project, now)?.steps).toHaveLength(plan.steps.length - index);
      const start = { at: now.clock + step.waitMs, type: "start", skill: step.skill, args: step.args };
      now = imagine(project, reduce(project, now, [start]), [{ ...step, waitMs: 0 }]);
      expect(now.plan).toMatchObject({ stepsDone: index + 1, invalidation: undefined });
    });
    expect(allHold(project, now, goal)).toBe(plan.finalWaitMs === 0);
  });
}, 120_000);
