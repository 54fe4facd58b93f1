import fc from "fast-check";
import { expect, test } from "vitest";
import { declareSkill, parseEffect } from "../model";
import { allHold, reduce } from "../world";
import { continuePlan, findAlternatives, findPlan, greedyRoute, imagine, planEvent, SearchTree, whyNot } from ".";
import { bruteForce, expectValid, names, planned, smallWorlds } from "./planner.testkit";

const SLOW_MACHINE_MS = 120_000;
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
])(
  "plans cost what brute force finds, over %s",
  (_, isRich) => {
    const counts = { solved: 0, unreachable: 0 };
    forWorlds(isRich, 2000, ({ project, world, goal, plan }, objective) => {
      const least = bruteForce(project, world, goal, objective);
      counts[plan.status]++;
      expect(plan.status).toBe(least === undefined ? "unreachable" : "solved");
      if (least === undefined) return;
      expect(plan.optimal).toBe(true);
      expect(measure(plan, objective)).toBeCloseTo(least, 9);
      expectValid(project, world, goal, plan);
    });
    expect(Math.min(counts.solved, counts.unreachable)).toBeGreaterThan(300);
  },
  SLOW_MACHINE_MS,
);

test(
  "an unreachable goal has a cause, and its repair makes it reachable",
  () => {
    forWorlds(true, 800, ({ project, world, options, plan }) => {
      if (plan.status !== "unreachable") return;
      expect(plan.missing).not.toEqual([]);
      expect(plan.repair.length > 0 || plan.cause.includes("cannot hold together")).toBe(true);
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
  },
  SLOW_MACHINE_MS,
);

test(
  "a logged plan stays live, and continues, as its steps succeed",
  () => {
    forWorlds(true, 600, ({ project, world, options, goal, plan }) => {
      let now = reduce(project, world, [planEvent(plan, { at: 0, ...options })]);
      plan.steps.forEach((step, index) => {
        expect(names(continuePlan(project, now))).toEqual(names(plan).slice(index));
        const after = imagine(project, { ...now, plan: undefined }, [step]);
        now = { ...after, plan: { ...now.plan, stepsDone: index + 1 } };
        expect(reduce(project, now, [{ at: now.clock, type: "tick" }]).plan.invalidation).toBeUndefined();
      });
      expect(allHold(project, now, goal)).toBe(plan.status === "solved");
    });
  },
  SLOW_MACHINE_MS,
);

test(
  "the stepped search ends as the planner does",
  () => {
    forWorlds(true, 600, ({ project, world, options, goal, plan }, objective) => {
      const tree = new SearchTree(project, world, options);
      while (tree.expand() !== undefined);
      expect(tree.status).toBe(plan.status);
      const end = tree.nodes().find(({ state }) => state === "goal");
      if (!end) return;
      expect(end.g).toBeCloseTo(measure(plan, objective), 9);
      expectValid(project, world, goal, { steps: tree.pathTo(end.id) });
    });
  },
  SLOW_MACHINE_MS,
);

test(
  "alternatives, plans through another skill and greedy routes are valid and no better than the best",
  () => {
    forWorlds(true, 600, ({ project, world, options, goal, plan }, objective) => {
      const alternatives = findAlternatives(project, world, plan, options);
      const others = [...alternatives];
      for (const name of project.skills.keys()) {
        const answer = whyNot(project, world, plan, name, options);
        expect(answer.kind).not.toBe("unknown");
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
  },
  SLOW_MACHINE_MS,
);
