import { describe, expect, test } from "vitest";
import { assembleProject } from "../model";
import { initialWorld, reduce } from "../world";
import { observe, projectOf, ran } from "../world/world.testkit";
import { continuePlan, findPlan, Planning, planEvent } from ".";
import { generateLibrary } from "./library.testkit";
import { COMMUTE, critique, expectValid, names, planned } from "./planner.testkit";
import { describeNoPlan } from "./wording";

const chain = (length) => ({
  initial: ["k0"],
  goal: [`k${length}`],
  skills: Object.fromEntries(Array.from({ length }, (_, at) => [`s${at}`, { pre: [`k${at}`], post: [`k${at + 1}`] }])),
});

describe("search", () => {
  test("finds the cheapest plan, or the shortest, and says what each step rests on", () => {
    expect(planned(COMMUTE).plan).toMatchObject({
      status: "solved",
      optimal: true,
      cost: 3,
      steps: [
        { skill: "walk", needs: [], supplies: [{ condition: "at-stop", to: 1 }] },
        { skill: "bus", needs: [{ condition: "at-stop", from: 0 }], supplies: [{ condition: "there", to: 2 }] },
      ],
      dependencies: [
        { condition: "at-stop", from: 0, to: 1 },
        { condition: "there", from: 1, to: 2 },
      ],
    });
    expect(planned(COMMUTE, [], { objective: "steps" }).plan).toMatchObject({ cost: 10, steps: [{ skill: "taxi" }] });
  });

  test("has no depth limit", () => {
    expect(planned(chain(2500)).plan).toMatchObject({ optimal: true, cost: 5000 });
  });

  test("tries independent steps in one order only", () => {
    const keys = Array.from({ length: 40 }, (_, index) => `k${index}`);
    const skills = Object.fromEntries(keys.map((key) => [key, { pre: ["coin"], post: [key] }]));
    const shop = { a: { pre: ["cash"], post: ["a", "NOT cash"] }, b: { pre: ["cash"], post: ["b", "NOT cash"] } };
    const { plan } = planned({ initial: ["coin", "cash"], goal: [...keys, "a", "b"], skills: { ...skills, ...shop } });
    expect(plan.status).toBe("unreachable");
    expect(plan.expanded).toBeLessThan(200);
  });

  test.each([
    [1e-9, 2e-9, 4e-9],
    [1e12, 2e12, 3e12 + 1000],
    [1 / 3, 1 / 7, 0.4762],
  ])("tells %s + %s from %s", (walk, bus, taxi) => {
    const costs = { walk, bus, taxi };
    const skills = Object.fromEntries(
      Object.entries(COMMUTE.skills).map(([name, skill]) => [name, { ...skill, cost: costs[name] }]),
    );
    expect(planned({ ...COMMUTE, skills }).plan).toMatchObject({
      optimal: true,
      steps: [{ skill: "walk" }, { skill: "bus" }],
    });
  });

  test("gives a valid plan first, then ever cheaper ones, then the proof", () => {
    const project = generateLibrary({ skills: 300, layers: 7, seed: 3, revokes: true });
    const world = initialWorld(project, 0);
    const planning = new Planning(project, world, { goal: project.goal, objective: "cost" });
    expect(planning.result().status).toBe("budget");
    planning.advance(5);
    const early = planning.result();
    expect(early).toMatchObject({ status: "solved", optimal: false });
    expectValid(project, world, project.goal, early);
    while (!planning.advance(100));
    expect(planning.result().optimal).toBe(true);
    expect(planning.result().cost).toBeLessThan(early.cost);
    expect(structuredClone(planning.result())).toEqual(planning.result());
  });

  test("stops at a budget in nodes or on the given clock", () => {
    const project = generateLibrary({ skills: 1000, layers: 10 });
    const within = (budget) =>
      findPlan(project, initialWorld(project, 0), { goal: project.goal, objective: "cost", budget });
    let time = 0;
    expect(within({ nodes: 0 }).status).toBe("budget");
    expect(within({ nodes: 30 })).toMatchObject({ status: "solved", optimal: false });
    expect(within({ ms: 30, now: () => time++ }).expanded).toBeLessThan(31);
  });
});

describe("agreement with the reducer", () => {
  const opens = (facts, maker) =>
    planned({
      facts,
      goal: ["in"],
      skills: { open: { post: ["door"], ...maker }, enter: { pre: ["door"], post: ["in"] } },
    }).plan;

  test("a refused or unsure effect opens no gate", () => {
    expect(opens({ door: { owners: ["open"] } }).status).toBe("solved");
    expect(describeNoPlan(opens({ door: { owners: ["porter"] } }).cause)).toContain("open may not write");
    expect(opens({ door: { values: ["ajar", "shut"] } }).status).toBe("unreachable");
    expect(opens({ door: {} }, { confidence: 0.7 }).status).toBe("solved");
    expect(describeNoPlan(opens({ door: {} }, { confidence: 0.6 }).cause)).toContain("open is not sure enough");
    expect(opens({ door: { fusion: "filter" } }, { confidence: 0.6 }).steps[1].atRisk).toEqual([]);
  });

  test("a partial run uses up a skill without setting its done: flag", () => {
    const fields = { goal: ["done:b"], skills: { a: {}, b: { pre: ["done:a"] } } };
    expect(names(planned(fields).plan)).toEqual(["a", "b"]);
    expect(planned(fields, [ran(0, "a", "partial")]).plan.missing).toEqual(["done:a"]);
  });

  test("audit-only skills are never planned", () => {
    const project = projectOf(COMMUTE);
    const taxi = {
      ...project.skills.get("taxi"),
      match: { tools: ["Cab"], args: {} },
      onFailure: [{ key: "late:{id}", op: "forget" }],
    };
    const alone = assembleProject({ skills: [taxi] });
    expect(
      describeNoPlan(findPlan(alone, initialWorld(alone, 0), { goal: project.goal, objective: "cost" }).cause),
    ).toContain("audits only");
  });

  test("goes round a blocked or skipped skill, and starts with a forced one that can run", () => {
    expect(names(planned(COMMUTE, [ran(0, "bus", "failed")]).plan)).toEqual(["taxi"]);
    expect(names(planned(COMMUTE, [critique("skip", "walk")]).plan)).toEqual(["taxi"]);
    expect(planned(COMMUTE, [critique("force", "taxi")]).plan).toMatchObject({ cost: 10, steps: [{ skill: "taxi" }] });
    expect(names(planned(COMMUTE, [critique("force", "bus")]).plan)).toEqual(["walk", "bus"]);
  });
});

const LOOK = { observes: ["door"], cost: 1 };
const delivery = (skills) => ({
  goal: ["delivered"],
  facts: { door: { values: ["open", "closed"], validForMs: 30_000 } },
  skills: {
    pack: { post: ["packed"], durationMs: 60_000 },
    deliver: { pre: ["packed", "door == open"], post: ["delivered"] },
    ...skills,
  },
});
const SEEN_OPEN = [observe(0, "door", "open")];

describe("time", () => {
  test("looks at a stale fact, and outwaits a known one only for want of another way", () => {
    const fields = { ...delivery({ look: LOOK }), initial: ["packed"] };
    expect(names(planned(fields, SEEN_OPEN).plan)).toEqual(["deliver"]);
    expect(planned(fields, SEEN_OPEN, { time: 30_000 }).plan.steps[0]).toMatchObject({
      skill: "look",
      assumes: ["door == open"],
    });
    const closed = [observe(0, "door", "closed")];
    expect(planned(fields, closed).plan.steps[0]).toMatchObject({ awaits: ["STALE door"], assumes: ["door == open"] });
    const force = { post: ["door = open"], cost: 50 };
    expect(names(planned({ ...fields, skills: { ...fields.skills, force } }, closed).plan)[0]).toBe("force");
  });

  test("refreshes what will expire on the way", () => {
    const { plan, project, world, goal } = planned(delivery({ look: LOOK }), SEEN_OPEN);
    expect(plan).toMatchObject({ optimal: false, cost: 5 });
    expect(plan.steps[1]).toMatchObject({ skill: "look", refreshes: ["door == open"], supplies: [{ to: 2 }] });
    expectValid(project, world, goal, plan);
  });

  test.each([true, false])("moves a look that would come too early (repeatable: %s)", (idempotent) => {
    const { pack, deliver } = delivery().skills;
    const fields = { ...delivery(), skills: { look: { ...LOOK, post: ["looked"], idempotent }, pack, deliver } };
    const { plan, project, world, goal } = planned(fields);
    expect(names(plan)).toEqual(["pack", "look", "deliver"]);
    expectValid(project, world, goal, plan);
  });

  test("does first what a fresh fact allows, rather than pay for a refresh", () => {
    const skills = { pack: delivery().skills.pack, enter: { pre: ["door == open"], post: ["inside"] }, look: LOOK };
    for (const goal of [
      ["packed", "inside"],
      ["inside", "packed"],
    ]) {
      const { plan } = planned({ ...delivery(), goal, skills }, SEEN_OPEN);
      expect(plan).toMatchObject({ optimal: true, steps: [{ skill: "enter" }, { skill: "pack" }] });
    }
  });

  test("marks the step at risk when no skill can refresh in time, or without harm", () => {
    const barge = { post: ["door = open", "NOT packed"], idempotent: true };
    for (const skills of [{}, { barge }]) {
      expect(planned(delivery(skills), SEEN_OPEN).plan.steps).toMatchObject([
        { atRisk: [] },
        { atRisk: ["door == open"] },
      ]);
    }
  });

  test("refreshes the longer-lived fact first, and the goal's own facts too", () => {
    const { plan } = planned(
      {
        goal: ["packed", "quick", "slow"],
        facts: { quick: { validForMs: 5000 }, slow: { validForMs: 20_000 } },
        skills: {
          pack: delivery().skills.pack,
          peek: { observes: ["quick"] },
          study: { observes: ["slow"], durationMs: 10_000 },
        },
      },
      [observe(0, "quick"), observe(0, "slow")],
    );
    expect(names(plan)).toEqual(["pack", "study", "peek"]);
  });
});

describe("continuePlan", () => {
  const following = (fields, events) => {
    const { project, world, plan, options } = planned(fields, events);
    const logged = reduce(project, world, [planEvent(plan, { at: 0, ...options, cause: "first plan" })]);
    return (later, now = project) => continuePlan(now, reduce(now, logged, later));
  };

  test("gives the rest of the plan, whatever else changes", () => {
    const after = following(COMMUTE);
    expect(names(after([observe(1, "raining")]))).toEqual(["walk", "bus"]);
    expect(after([ran(1, "walk")])).toMatchObject({
      cost: 2,
      steps: [{ needs: [{ condition: "at-stop", from: -1 }] }],
    });
    expect(after([ran(1, "walk", "failed")])).toBeUndefined();
    expect(after([ran(1, "walk"), ran(2, "bus")])).toBeUndefined();
  });

  test("gives up a plan that an edit has broken", () => {
    const edited = (skills) => following(COMMUTE)([], projectOf({ ...COMMUTE, skills }));
    expect(edited({ ...COMMUTE.skills, walk: { post: ["lost"] } })).toBeUndefined();
    expect(edited({ bus: COMMUTE.skills.bus })).toBeUndefined();
  });

  test("gives up a plan that now needs another refresh, or whose look is already answered", () => {
    const quick = delivery({ look: LOOK, pack: { post: ["packed"], durationMs: 20_000 } });
    expect(names(following(quick, SEEN_OPEN)([{ at: 5000, type: "tick" }]))).toEqual(["pack", "deliver"]);
    expect(following(quick, SEEN_OPEN)([{ at: 15_000, type: "tick" }])).toBeUndefined();
    expect(following({ ...quick, initial: ["packed"] })([observe(1, "door", "closed")])).toBeUndefined();
  });

  test("counts only what is left of a running step", () => {
    const quick = delivery({ look: LOOK, pack: { post: ["packed"], durationMs: 20_000 } });
    const running = [
      { at: 0, type: "start", skill: "pack" },
      { at: 15_000, type: "tick" },
    ];
    expect(names(following(quick, SEEN_OPEN)(running))).toEqual(["pack", "deliver"]);
  });
});

test("a goal on a number as large as a time in nanoseconds is no contradiction", () => {
  const { plan } = planned({
    goal: ["stamp > 1700000000000000000", "stamp != 0"],
    facts: { stamp: { type: "number" } },
    skills: { touch: { post: ["stamp = 1800000000000000000"] } },
  });
  expect(names(plan)).toEqual(["touch"]);
});
