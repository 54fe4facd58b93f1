import { describe, expect, test } from "vitest";
import { projectOf } from "../formats/formats.testkit";
import { activeStates, initialWorld } from "../world";
import { ran } from "../world/world.testkit";
import { findAlternatives, findPlan, imagine, SearchTree, whyNot } from ".";
import { COMMUTE, critique, names, planned } from "./planner.testkit";
import { describeFix, describeNoPlan, describeWait, describeWhyNot } from "./wording";

describe("an unreachable goal", () => {
  const locked = { one: { pre: ["key"], post: ["b"] }, two: { pre: ["b"], post: ["c"] } };

  test("names the root, not the conditions above it", () => {
    const { project, plan } = planned({ goal: ["c"], skills: locked });
    expect(describeNoPlan(plan.cause)).toBe("No skill makes key true.");
    expect(plan.repair.map((fix) => describeFix(project, fix))).toEqual(["report key"]);
    expect(plan).toMatchObject({
      status: "unreachable",
      missing: ["key"],
      repair: [{ kind: "inject", key: "key", value: true }],
    });
  });

  test("lists the roots of every route, and repairs the shortest", () => {
    const { plan } = planned({ goal: ["c"], skills: { other: { pre: ["x", "y"], post: ["c"] }, ...locked } });
    expect(plan).toMatchObject({ missing: ["key", "x", "y"], repair: [{ key: "key" }] });
  });

  test("injects a value that meets every need, from a source that may write it", () => {
    const facts = { battery: { type: "number", initial: 3, owners: ["charger"] } };
    const { plan } = planned({
      facts,
      goal: ["home"],
      skills: { drive: { pre: ["battery > 15", "battery < 16"], post: ["home"] } },
    });
    expect(plan.repair).toMatchObject([{ kind: "inject", value: 15.5, source: "charger" }]);
  });

  test("finds a loop with no way in", () => {
    const skills = {
      lay: { pre: ["hen"], post: ["egg"] },
      hatch: { pre: ["egg"], post: ["hen"] },
      fry: { pre: ["egg"], post: ["meal"] },
    };
    const { plan } = planned({ goal: ["meal"], skills });
    expect(plan.missing).toEqual(["egg", "hen"]);
    expect(describeNoPlan(plan.cause)).toContain("only be made from each other");
    expect(plan.repair).toHaveLength(1);
  });

  test("prefers giving a skill back to supplying its product", () => {
    const fields = { goal: ["c"], initial: ["key"], skills: locked };
    const { project, plan } = planned(fields, [ran(0, "one", "failed"), critique("skip", "two")]);
    expect(plan.repair.map((fix) => describeFix(project, fix))).toEqual(["unblock one", "stop skipping two"]);
  });

  test("asks for a skill when one report is not enough", () => {
    const buy = (item) => ({ pre: ["coin"], post: [item, "NOT coin"] });
    const skills = { mint: { post: ["coin"] }, a: buy("a"), b: buy("b"), c: buy("c") };
    expect(planned({ goal: ["a", "b", "c"], skills }).plan).toMatchObject({
      missing: ["coin"],
      repair: [{ kind: "new-skill", effect: "coin" }],
    });
  });

  test("blames a forced step, or a goal that contradicts itself", () => {
    const fields = { goal: ["c"], initial: ["key"], skills: { ...locked, lose: { post: ["NOT key"] } } };
    expect(planned(fields, [critique("force", "lose")]).plan.repair).toMatchObject([
      { kind: "unforce", skill: "lose" },
    ]);
    expect(planned({ ...fields, goal: ["c", "NOT c"] }).plan).toMatchObject({ missing: ["NOT c", "c"], repair: [] });
  });
});

const TOWN = {
  goal: ["there"],
  skills: {
    ...COMMUTE.skills,
    rent: { post: ["has-bike"], cost: 1 },
    cycle: { pre: ["has-bike"], post: ["there"], cost: 4 },
    tram: { pre: ["at-stop"], post: ["there"], cost: 2.5 },
    fly: { pre: ["wings"], post: ["there"] },
    hum: { post: ["happy"], cost: 0 },
  },
};

test("whyNot answers for every skill", () => {
  const { project, world, plan, options } = planned(TOWN, [critique("skip", "tram")]);
  const ask = (name, budget) => whyNot(project, world, plan, name, { ...options, budget });
  expect(ask("bus")).toMatchObject({ kind: "in-plan", step: 1 });
  expect(ask("tram")).toEqual({ kind: "barred", bar: "skipped" });
  expect(ask("hum").kind).toBe("irrelevant");
  expect(ask("fly")).toMatchObject({ kind: "blocked", missing: ["wings"] });
  expect(describeWhyNot(ask("fly"))).toBe(
    "cannot run from here: it needs wings, which is false. No skill makes wings true",
  );
  expect(ask("taxi")).toMatchObject({ kind: "dearer", extra: 7 });
  expect(ask("taxi", { nodes: 0 }).kind).toBe("out-of-budget");
  // Renting a bike and then taking the bus would be only 1 dearer, but would not use the bike.
  expect(ask("rent")).toMatchObject({
    extra: 2,
    plan: { optimal: true, steps: [{ skill: "rent" }, { skill: "cycle" }] },
  });
});

test("alternatives are different routes, best first", () => {
  const { project, world, plan, options } = planned(TOWN);
  expect(findAlternatives(project, world, plan, options).map(names)).toEqual([
    ["walk", "tram"],
    ["rent", "cycle"],
    ["taxi"],
  ]);
  const alone = planned({ goal: ["a", "b"], skills: { a: { post: ["a"] }, b: { post: ["b"] } } });
  expect(findAlternatives(alone.project, alone.world, alone.plan, alone.options)).toEqual([]);
});

describe("SearchTree", () => {
  test("expands one node at a time, and any node can be previewed", () => {
    const { project, world, options } = planned(COMMUTE);
    const tree = new SearchTree(project, world, options);
    expect(tree.nodes()).toMatchObject([{ id: 0, g: 0, h: 3, state: "frontier" }]);
    expect(tree.expand()).toBe(0);
    const walked = tree.nodes().find(({ skill }) => skill === "walk");
    expect(walked).toMatchObject({ parent: 0, g: 1, h: 2, state: "frontier" });
    expect(activeStates(imagine(project, world, tree.pathTo(walked.id)))).toEqual(["at-stop"]);
    expect(activeStates(world)).toEqual([]);
    expect(tree.expand()).toBe(walked.id);
    const end = tree.expand();
    expect(tree.nodes()[end]).toMatchObject({ skill: "bus", state: "goal", order: 3 });
    expect([tree.status, tree.expand()]).toEqual(["solved", undefined]);
  });

  test("shows dead ends, and what a look may find", () => {
    const { project, world, options } = planned({
      goal: ["in", "tidy"],
      initial: ["tidy"],
      facts: { door: {} },
      skills: {
        look: { observes: ["door"] },
        enter: { pre: ["door"], post: ["in"] },
        smash: { post: ["in", "NOT tidy"] },
      },
    });
    const tree = new SearchTree(project, world, options);
    while (tree.expand() !== undefined);
    expect(tree.nodes().find(({ skill }) => skill === "smash")).toMatchObject({ state: "dead-end", h: Infinity });
    const found = tree.nodes().find(({ assumes }) => assumes.length > 0);
    expect(tree.pathTo(found.id)).toMatchObject([{ skill: "look", assumes: ["door"] }]);
  });
});

test("a skill with a counter that can never start is explained by what it lacks", () => {
  const project = projectOf({
    "world.yaml": `version: 2
goal: [sold >= 2]
facts: { sold: { type: number, initial: 0 }, flour: { type: number, initial: 9 } }
skills:
  - { name: bake, preconditions: [licence, flour >= 3], postconditions: [loaf, flour -= 3], idempotent: true }
  - { name: sell, preconditions: [loaf], postconditions: [NOT loaf, sold += 1], idempotent: true }`,
  });
  const { missing } = findPlan(project, initialWorld(project, 0), { goal: project.goal, objective: "cost" });
  expect(missing).toEqual(["licence"]);
});

describe("beside a counter without a bound", () => {
  const planWith = (goal, flour) => {
    const project = projectOf({
      "world.yaml": `version: 2
objects: { tray: [rye, buns] }
goal: ["baked:{tray}", ${goal}]
facts: { sold: { type: number, initial: 0 }, flour: { type: number, initial: ${flour} } }
skills:
  - { name: bake, for: { t: tray }, preconditions: [flour >= 3], postconditions: ["baked:{t}", flour -= 3] }
  - { name: sell, postconditions: [sold += 2], idempotent: true }`,
    });
    return findPlan(project, initialWorld(project, 0), { goal: project.goal, objective: "cost" });
  };

  test("a goal that lacks something else is unreachable, with a repair that works", () => {
    const { status, missing, repair } = planWith("sold >= 3", 5);
    expect({ status, missing }).toEqual({ status: "unreachable", missing: [expect.stringMatching(/^flour/)] });
    expect(repair).toHaveLength(1);
    expect(planWith("sold == 3", 5)).toMatchObject({ status: "unreachable", repair: [] });
  });

  test("a goal that only the counter stands in the way of is not called unreachable", () => {
    expect(planWith("sold == 3", 6)).toMatchObject({ status: "budget", limit: { kind: "values", key: "sold" } });
  });
});

test("a long wait is told in several units, and exactly", () => {
  expect([90_000, 5_400_000, 4_799_000, 1500].map((ms) => describeWait(ms, []))).toEqual(
    ["90s", "90m", "1h 19m 59s", "1s 500ms"].map((text) => `wait ${text}`),
  );
});

test("a repair asks for more of what runs out, not for the result of a later step", () => {
  const project = projectOf({
    "world.yaml": `version: 2
objects: { tray: [rye, buns] }
goal: ["at:{tray} == rack"]
facts: { flour: { type: number, initial: 5 }, "at:{tray}": { values: [shelf, bench, oven, rack], initial: shelf } }
skills:
  - { name: knead, for: { t: tray }, preconditions: ["at:{t} == shelf", flour >= 3], postconditions: ["at:{t} = bench", flour -= 3] }
  - { name: bake, for: { t: tray }, preconditions: ["at:{t} == bench"], postconditions: ["at:{t} = oven"] }
  - { name: take-out, for: { t: tray }, preconditions: ["at:{t} == oven"], postconditions: ["at:{t} = rack"] }`,
  });
  const { missing } = findPlan(project, initialWorld(project, 0), { goal: project.goal, objective: "cost" });
  expect(missing).toEqual([expect.stringMatching(/^flour/)]);
});
