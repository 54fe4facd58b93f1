import fc from "fast-check";
import { expect, test } from "vitest";
import { allHold, loggedCondition, reduce } from "../world";
import { observe } from "../world/world.testkit";
import {
  continuePlan,
  describeLimit,
  describeNoPlan,
  findAlternatives,
  greedyRoute,
  imagine,
  planEvent,
  SearchTree,
  whyNot,
} from ".";
import { bruteForce } from "./brute-force.testkit";
import { critique, expectValid, names, planned } from "./planner.testkit";

const rule = (source, fields = {}) => JSON.stringify({ rule: source, ...fields });
const NUMBER = { type: "number", initial: 0 };

const FACTS = { mode: { values: ["x", "y"] }, n: { type: "number", initial: 1 }, m: NUMBER, seen: { type: "boolean" } };
const FINDINGS = { mode: ["x", "y"], seen: [true, false] };
const KEYS = ["a", "b", "mode", "n", "m", "seen", "count", "at:x", "at:y", "done:s0"];
const GOALS = [
  ...["a", "b", "NOT a", "n >= 2", "n == 0", "m > 1", "count == 2", "mode == x", "at:y", "seen"],
  rule('fact("n") > fact("m")'),
  rule('fact("n") + fact("m") == 3'),
  rule('fact("mode") == "y" || fact("a")'),
  rule('!known("mode")'),
  rule('known("seen") && fact("done:s0")'),
  rule('fact("at:*", fact("mode"))'),
  rule("false", { level: "warning" }),
  JSON.stringify({ any: ["b", { that: ["a", "n < 1"] }, { rule: 'fact("seen") == false' }] }),
  JSON.stringify({ that: ["NOT b", { any: ["mode == y", "m == 1"] }] }),
];
const CONDITIONS = [...GOALS, "n < 3", "n >= {twice}", "at:{where}", rule("twice < 3")];
const EFFECTS = [
  ...[
    "a",
    "b",
    "NOT a",
    "NOT b",
    "mode = x",
    "mode = y",
    "UNKNOWN mode",
    "UNKNOWN n",
    "n = 2",
    "at:{where}",
    "n = {twice}",
  ],
  ...["n += 1", "n -= 1", "count += 1", "m += {twice}"],
  { set: "m", to: 'min(fact("n") + 1, 3)' },
  { set: "a", to: 'fact("mode") == "x"' },
  { set: "seen", to: "output.ok" },
  { set: "at:{item}", to: 'fact("b")', each: '["x", "y"]' },
];
const LETS = { twice: '2 * fact("m")', where: 'fact("mode")' };

const worlds = fc.record({
  skills: fc.array(
    fc.record({
      pre: fc.array(fc.constantFrom(...CONDITIONS), { maxLength: 2 }),
      post: fc.array(fc.constantFrom(...EFFECTS), { minLength: 1, maxLength: 3 }),
      cost: fc.constantFrom(1, 1, 2, 3),
      idempotent: fc.boolean(),
      observes: fc.constantFrom([], [], [], ["mode"]),
      let: fc.constant(LETS),
    }),
    { minLength: 4, maxLength: 5 },
  ),
  goal: fc.array(fc.constantFrom(...GOALS), { minLength: 1, maxLength: 2 }),
  events: fc.constantFrom([], [], [observe(0, "mode", "x")], [critique("force", "s1")]),
});

const DEEPEST = 7;

function forWorlds(numRuns, check) {
  const property = fc.property(worlds, ({ skills, goal, events }) => {
    const fields = {
      facts: FACTS,
      goal,
      skills: Object.fromEntries(skills.map((skill, index) => [`s${index}`, skill])),
    };
    check(planned(fields, events, { budget: { nodes: 300 } }));
  });
  fc.assert(property, { seed: 7, numRuns, endOnFailure: true });
}

test("with rules, counters and computed effects, every claim agrees with brute force over the reducer", () => {
  const counts = { optimal: 0, unproved: 0, unreachable: 0, budget: 0 };
  forWorlds(120, ({ project, world, goal, plan }) => {
    const least = bruteForce(project, world, goal, { keys: KEYS, findings: FINDINGS, deepest: DEEPEST });
    counts[plan.status === "solved" ? (plan.optimal ? "optimal" : "unproved") : plan.status]++;
    expect(plan.limit?.kind).not.toBe("unforeseen");
    if (plan.status !== "solved") return expect(least ?? DEEPEST).toBeGreaterThanOrEqual(DEEPEST);
    expectValid(project, world, goal, plan);
    expect(plan.cost).toBeGreaterThanOrEqual(least);
    if (plan.optimal && least < DEEPEST) expect(plan.cost).toBe(least);
  });
  expect(Math.min(counts.optimal, counts.unreachable)).toBeGreaterThan(20);
  expect(counts.budget + counts.unproved).toBeLessThan(30);
}, 120_000);

test("with rules, a logged plan stays live, and its alternatives, stepped search and explanations hold", () => {
  forWorlds(50, ({ project, world, goal, options, plan }) => {
    const budgeted = { ...options, budget: { nodes: 100 } };
    for (const text of plan.missing) loggedCondition(text);
    if (plan.cause) expect(describeNoPlan(plan.cause)).not.toContain('{"');
    if (plan.status !== "solved") return;
    const others = findAlternatives(project, world, plan, budgeted);
    for (const name of project.skills.keys()) others.push(whyNot(project, world, plan, name, budgeted).plan);
    const greedy = greedyRoute(project, world, goal);
    for (const other of [...others, greedy.reachesGoal && greedy].filter(Boolean))
      expectValid(project, world, goal, other);
    const tree = new SearchTree(project, world, options);
    while (tree.expand() !== undefined);
    const end = tree.nodes().find(({ state }) => state === "goal");
    expect(end.g).toBeLessThanOrEqual(plan.cost);
    expectValid(project, world, goal, { steps: tree.pathTo(end.id) });
    if (plan.steps.some(({ skill }) => project.skills.get(skill).observes.length > 0)) return;
    let now = reduce(project, world, [planEvent(plan, { at: 0, ...options })]);
    plan.steps.forEach((step, index) => {
      if (!now.critique.forced) expect(names(continuePlan(project, now))).toEqual(names(plan).slice(index));
      now = imagine(project, now, [step]);
      expect(now.plan).toMatchObject({ stepsDone: index + 1, invalidation: undefined });
    });
  });
}, 120_000);

test("a counter without a bound still gives a proved plan, and never a false unreachable", () => {
  const skills = { add: { post: ["n += 2"], idempotent: true } };
  expect(planned({ goal: ["n >= 5"], skills }).plan).toMatchObject({ cost: 6, optimal: true });
  const { plan } = planned({ goal: ["n >= 5000"], skills });
  expect(plan).toMatchObject({ status: "budget", limit: { kind: "values", key: "n" } });
  expect(describeLimit(plan.limit)).toContain("n can take more than");
  expect(planned({ goal: ["n >= 5000", "door"], skills }).plan).toMatchObject({
    status: "unreachable",
    missing: ["door"],
  });
});

test("a rule that no steps meet is the cause, and a report repairs it", () => {
  const pay = {
    pre: [rule('fact("cash") >= price', { name: "can-pay", say: "Too little cash." })],
    let: { price: "30" },
    post: ["paid"],
  };
  const { plan } = planned({ facts: { cash: NUMBER }, goal: ["paid"], skills: { pay } });
  expect(describeNoPlan(plan.cause)).toBe("No steps make can-pay true (it is false): Too little cash.");
  expect(plan.repair).toMatchObject([{ kind: "inject", key: "cash" }]);
  expect(plan.repair[0].value).toBeGreaterThanOrEqual(30);
});

test("a logged plan's dependencies need no let, and it is dropped when a fact behind one changes", () => {
  const pay = { pre: [rule("spare >= 0")], let: { price: "30", spare: 'fact("cash") - price' }, post: ["paid"] };
  const { project, world, options, plan } = planned({
    facts: { cash: { ...NUMBER, initial: 50 } },
    goal: ["paid"],
    skills: { pay },
  });
  const logged = reduce(project, world, [planEvent(plan, { at: 0, ...options }), observe(0, "cash", 40)]);
  expect(logged.plan.invalidation).toBeUndefined();
  expect(reduce(project, logged, [observe(0, "cash", 20)]).plan.invalidation).toMatchObject({ key: "cash", value: 20 });
});

test("a record from an output is not guessed at, and a reading that is guessed proves nothing", () => {
  const skills = {
    look: { post: [{ set: "order", to: "output" }] },
    refund: { pre: [rule('fact("order").total < 100')], post: ["refunded"] },
  };
  const fields = { facts: { order: { type: "record" } }, goal: ["refunded"], skills };
  expect(planned(fields).plan).toMatchObject({ status: "budget", limit: { kind: "reading", key: "order" } });
  expect(names(planned(fields, [observe(0, "order", { total: 5 })]).plan)).toEqual(["refund"]);
  const drive = { pre: ["fuel >= 5"], post: ["fuel -= 5", "km += 1"], idempotent: true };
  const trip = planned({
    facts: { fuel: { type: "number" } },
    goal: ["km == 3"],
    skills: { gauge: { observes: ["fuel"] }, drive },
  });
  expect(names(trip.plan)).toEqual(["gauge", "drive", "drive", "drive"]);
  expect(trip.plan.optimal).toBe(false);
  expectValid(trip.project, trip.world, trip.goal, trip.plan);
});

test("a rule on the time, or on too many combinations, is never called unreachable", () => {
  const later = { pre: [rule('now > timestamp("2999-01-01T00:00:00Z")')], post: ["open"] };
  expect(planned({ goal: ["open"], skills: { later } }).plan).toMatchObject({
    status: "budget",
    limit: { kind: "time" },
  });
  const keys = Array.from({ length: 16 }, (_, index) => `k${index}`);
  const skills = Object.fromEntries(keys.map((key) => [key, { post: [key] }]));
  const goal = [rule(`${keys.map((key) => `(fact("${key}") ? 1 : 0)`).join(" + ")} == 16`)];
  expect(planned({ goal, skills }).plan).toMatchObject({ status: "budget", limit: { kind: "cases" } });
}, 60_000);

test("what only waiting would bring about is never called unreachable", () => {
  const outcome = (fields, events) => {
    const { status, limit } = planned(fields, events).plan;
    return [status, limit?.kind];
  };
  const pay = { pre: [rule('now > timestamp("2999-01-01T00:00:00Z") && fact("n") == 0')], post: ["n += 1"] };
  const facts = { n: NUMBER, code: { type: "text", validForMs: 1000 }, name: { type: "text" } };
  expect(outcome({ facts, goal: ["done:pay", "n >= 1"], skills: { pay } })).toEqual(["budget", "time"]);
  const heard = [observe(0, "code", "7"), observe(0, "name", "Ada")];
  expect(outcome({ facts, goal: [rule('!known("code")')] }, heard)).toEqual(["solved", undefined]);
  expect(outcome({ facts, goal: [rule('!known("name")')] }, heard)).toEqual(["unreachable", undefined]);
  expect(outcome({ facts, goal: [rule('fact("code") == "8"')] }, heard)).toEqual(["unreachable", undefined]);

  const state = (name, transitions) => ({ name, path: name, states: [], transitions });
  const spin = { target: "done", when: [], cause: { kind: "after", delayMs: 1000 } };
  const machines = [{ name: "washer", initial: "on", states: [state("on", [spin]), state("done", [])] }];
  for (const need of ["washer == done", rule('fact("washer") == "done"')]) {
    const skills = { unload: { pre: [need], post: ["clean"] } };
    expect(outcome({ machines, skills, goal: ["clean"] })).toEqual(["solved", undefined]);
    expect(outcome({ machines, skills, goal: ["clean", "dry"] })).toEqual(["unreachable", undefined]);
  }
});

test("a goal that unsure steps reach together is never called unreachable", () => {
  const facts = { door: { values: ["open", "shut"], fusion: "filter", minConfidence: 0.9 } };
  const push = { post: ["door = open"], confidence: 0.6, idempotent: true };
  const { project, world, goal, plan } = planned({ facts, goal: ["door == open"], skills: { push } });
  expect(allHold(project, imagine(project, world, Array(3).fill({ skill: "push" })), goal)).toBe(true);
  expect(plan).toMatchObject({ status: "budget", limit: { kind: "evidence", key: "door" } });
});

test("the selector repeats a skill for its counter only if a gate or the goal reads that", () => {
  const route = (goal) => {
    const give = { pre: [rule('fact("n") < 1', { level: "warning" })], post: ["n += 1"], idempotent: true };
    const { project, world, goal: conditions } = planned({ facts: { n: NUMBER }, goal, skills: { give } });
    return names(greedyRoute(project, world, conditions));
  };
  expect(route([])).toEqual(["give"]);
  expect(route(["n == 3"])).toEqual(["give", "give", "give"]);
});

test("a fact behind a rule is looked at again if it will have lapsed", () => {
  const skills = {
    gauge: { observes: ["fuel"], cost: 1 },
    pack: { post: ["packed"], durationMs: 60_000 },
    go: { pre: ["packed", rule('fact("fuel") > 5')], post: ["there"] },
  };
  const { project, world, goal, plan } = planned(
    { facts: { fuel: { type: "number", validForMs: 10_000 } }, goal: ["there"], skills },
    [observe(0, "fuel", 9)],
  );
  expect(names(plan)).toEqual(["pack", "gauge", "go"]);
  expectValid(project, world, goal, plan);
});
