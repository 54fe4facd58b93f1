import fc from "fast-check";
import { expect, test } from "vitest";
import { declareSkill, formatCondition, parseEffect, stepOf } from "../model";
import { allHold, check, reduce } from "../world";
import { continuePlan, findAlternatives, findPlan, greedyRoute, imagine, planEvent, SearchTree, whyNot } from ".";
import { bruteForce } from "./brute-force.testkit";
import { expectValid, FINDINGS, names, planned, smallWorlds } from "./planner.testkit";

const measure = (plan, objective) => (objective === "cost" ? plan.cost : plan.steps.length);

function forWorlds(isRich, numRuns, check) {
  const property = fc.property(smallWorlds(isRich), ({ fields, events, objective }) => {
    check(planned(fields, events, { objective }), objective);
  });
  fc.assert(property, { seed: 4, numRuns });
}

test.each([
  ["flags", false],
  ["lists, numbers, owners and looks", true],
])("plans cost what brute force finds, over %s", (_, isRich) => {
  const counts = { solved: 0, unreachable: 0 };
  forWorlds(isRich, 2000, ({ project, world, goal, plan }, objective) => {
    const needs = [...goal, ...[...project.skills.values()].flatMap(({ preconditions }) => preconditions)];
    const keys = [...new Set(needs.map(({ key }) => key))];
    const least = bruteForce(project, world, goal, { keys, findings: FINDINGS, objective });
    counts[plan.status]++;
    expect(plan.status).toBe(least === undefined ? "unreachable" : "solved");
    if (least === undefined) return;
    expect(plan.optimal).toBe(true);
    expect(measure(plan, objective)).toBeCloseTo(least, 9);
    expectValid(project, world, goal, plan);
  });
  expect(Math.min(counts.solved, counts.unreachable)).toBeGreaterThan(300);
});

test("an unreachable goal has a cause, and its repair makes it reachable", () => {
  forWorlds(true, 800, ({ project, world, options, plan }) => {
    if (plan.status !== "unreachable") return;
    expect(plan.missing).not.toEqual([]);
    expect(plan.repair.length > 0 || plan.cause.kind === "contradiction").toBe(true);
    const skills = new Map(project.skills);
    const events = [];
    let { skipped } = world.critique;
    for (const fix of plan.repair) {
      if (fix.kind === "inject") events.push({ at: 0, type: "observe", key: fix.key, value: fix.value });
      if (fix.kind === "unblock") events.push({ at: 0, type: "unblock", skill: fix.skill });
      if (fix.kind === "unskip") skipped = skipped.filter((name) => name !== fix.skill);
      if (fix.kind === "new-skill") {
        skills.set(
          fix.effect,
          declareSkill("user", { postconditions: [parseEffect(fix.effect).value], idempotent: true }),
        );
      }
    }
    const repaired = { ...reduce(project, world, events), critique: { skipped, forced: undefined } };
    expect(findPlan({ ...project, skills }, repaired, options).status).toBe(
      plan.repair.length > 0 ? "solved" : "unreachable",
    );
  });
});

test("a logged plan stays live, and continues, as its steps succeed", () => {
  forWorlds(true, 600, ({ project, world, options, goal, plan }) => {
    const wipesItsFinding = ({ observes, postconditions }) => postconditions.some(({ key }) => observes.includes(key));
    if (names(plan).some((name) => wipesItsFinding(project.skills.get(name)))) return;
    let now = reduce(project, world, [planEvent(plan, { at: 0, ...options })]);
    plan.steps.forEach((step, index) => {
      expect(names(continuePlan(project, now))).toEqual(names(plan).slice(index));
      now = imagine(project, now, [step]);
      expect(now.plan).toMatchObject({ stepsDone: index + 1, invalidation: undefined });
    });
    expect(allHold(project, now, goal)).toBe(plan.status === "solved");
  });
});

test("the stepped search ends as the planner does", () => {
  forWorlds(true, 600, ({ project, world, options, goal, plan }, objective) => {
    const tree = new SearchTree(project, world, options);
    while (tree.expand() !== undefined);
    expect(tree.status).toBe(plan.status);
    const end = tree.nodes().find(({ state }) => state === "goal");
    if (!end) return;
    expect(end.g).toBeCloseTo(measure(plan, objective), 9);
    expectValid(project, world, goal, { steps: tree.pathTo(end.id) });
  });
});

test("alternatives, plans through another skill and greedy routes are valid and no better than the best", () => {
  forWorlds(true, 600, ({ project, world, options, goal, plan }, objective) => {
    const alternatives = findAlternatives(project, world, plan, options);
    const others = [...alternatives];
    for (const name of project.skills.keys()) {
      const answer = whyNot(project, world, plan, name, options);
      expect(answer.kind).not.toBe("out-of-budget");
      if (answer.kind !== "dearer") continue;
      expect(names(answer.plan)).toContain(name);
      others.push(answer.plan);
    }
    const greedy = greedyRoute(project, world, goal);
    if (greedy.reachesGoal) others.push(greedy);
    for (const other of others) {
      expectValid(project, world, goal, other);
      expect(measure(other, objective)).toBeGreaterThan(measure(plan, objective) - 1e-9);
    }
    for (const other of alternatives) expect(names(other)).not.toEqual(expect.arrayContaining(names(plan)));
  });
});

test("with facts that expire, the real gate refuses exactly the needs marked at risk", () => {
  const seen = { refreshes: 0, risks: 0 };
  const durations = fc.array(fc.constantFrom(1000, 4000, 20_000), { minLength: 8, maxLength: 8 });
  const property = fc.property(smallWorlds(false), durations, ({ fields }, durationsMs) => {
    const facts = {
      a: { validForMs: 3000, initial: true },
      b: { halfLifeMs: 5000, initial: false },
      c: { validForMs: 10_000 },
    };
    const skills = Object.entries(fields.skills).map(([name, skill], at) => [
      name,
      { ...skill, durationMs: durationsMs[at] },
    ]);
    const look = { observes: ["a", "c"], pre: ["NOT e"] };
    const { project, world, goal, plan } = planned({
      ...fields,
      initial: [],
      facts,
      skills: { ...Object.fromEntries(skills), look },
    });
    let now = world;
    plan.steps.forEach((step, index) => {
      const refused = check(project, now, stepOf(project.skills.get(step.skill))).reasons.map(
        ({ condition }) => condition,
      );
      now = imagine(project, now, [step]);
      if (index === plan.steps.length - 1) refused.push(...goal.filter((need) => !allHold(project, now, [need])));
      expect(new Set(refused.map(formatCondition))).toEqual(new Set(step.atRisk));
      // Only time may undo a need: a refresh must not.
      expect(step.needs.map(({ condition }) => condition)).toEqual([
        ...new Set(fields.skills[step.skill]?.pre ?? look.pre),
      ]);
      seen.refreshes += step.refreshes.length;
      seen.risks += step.atRisk.length;
      if (step.refreshes.length > 0) expect(plan.optimal).toBe(false);
    });
  });
  fc.assert(property, { seed: 4, numRuns: 1200 });
  expect(Math.min(seen.refreshes, seen.risks)).toBeGreaterThan(10);
});
