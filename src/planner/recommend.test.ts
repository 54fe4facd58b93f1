import { expect, test } from "vitest";
import { observe, ran } from "../world/world.testkit";
import { greedyRoute, recommend, selectCandidates } from ".";
import { COMMUTE, critique, names, planned } from "./planner.testkit";

const edge = (source, relation, target) => ({ source, relation, target });
const candidates = (fields, events) => {
  const { project, world, goal } = planned(fields, events);
  return selectCandidates(project, world, goal).map(({ skill }) => skill.name);
};
const next = (...given) => {
  const { project, world, goal, plan } = planned(...given);
  return recommend(project, world, goal, plan);
};

test("candidates go by cost, proximity, postconditions and name", () => {
  const skills = {
    é: { post: ["p"] },
    Z: { post: ["q"] },
    wide: { post: ["p", "q"] },
    far: { post: ["x"] },
    near: { post: ["y"] },
    cheap: { cost: "low" },
    shut: { pre: ["never"] },
  };
  const edges = [
    edge("x", "SIMILAR", "g"),
    edge("g", "REQUIRES", "m"),
    edge("y", "LEADS_TO", "m"),
    edge("p", "COMPLETED", "g"),
  ];
  const fields = { goal: ["g"], skills, edges };
  expect(candidates(fields)).toEqual(["cheap", "near", "far", "wide", "Z", "é"]);
  const imported = (edges) => [
    { at: 0, type: "restore", active_states: [], records: [], subgraph: { nodes: [], edges } },
  ];
  expect(candidates(fields, imported([edge("x", "IMPLIES", "g")])).slice(1, 3)).toEqual(["far", "wide"]);
  expect(candidates(fields, imported([edge("far", "COMPLETED", "x")]))[1]).toBe("near");
});

test("the recommendation follows the goal, the user, the plan, then the selector", () => {
  expect(next(COMMUTE, [observe(0, "there")])).toEqual({ skill: undefined, basis: "goal-reached" });
  expect(next(COMMUTE, [critique("force", "taxi")])).toEqual({ skill: "taxi", basis: "forced" });
  expect(next(COMMUTE, [], { objective: "steps" })).toEqual({ skill: "taxi", basis: "plan" });
  expect(next({ ...COMMUTE, goal: ["moon"] })).toEqual({ skill: "walk", basis: "selector" });
  expect(next({ ...COMMUTE, goal: [] }, [critique("skip", "walk")])).toEqual({ skill: "taxi", basis: "selector" });
});

test("a skill that has no contract or would change nothing is not recommended", () => {
  const skills = { bare: {}, again: { post: ["x"], idempotent: true } };
  expect(next({ skills }).skill).toBe("again");
  expect(next({ skills }, [ran(0, "again")])).toEqual({ skill: undefined, basis: "nothing" });
});

test("a refresh is a change", () => {
  const fields = { facts: { door: { validForMs: 30_000 } }, skills: { look: { observes: ["door"] } } };
  expect(next(fields, [observe(0, "door")]).basis).toBe("nothing");
  expect(next(fields, [observe(0, "door")], { time: 10_000 }).skill).toBe("look");
});

test("the greedy route takes detours, and stops when it goes in circles", () => {
  const route = (skills) => {
    const { project, world, goal } = planned({ ...COMMUTE, skills: { ...COMMUTE.skills, ...skills } });
    return greedyRoute(project, world, goal);
  };
  const detour = route({ hum: { post: ["happy"], cost: 0.5 } });
  expect([names(detour), detour.cost, detour.reachesGoal]).toEqual([["hum", "walk", "bus"], 3.5, true]);
  const circle = route({
    on: { post: ["lit"], cost: 0, idempotent: true },
    off: { post: ["NOT lit"], cost: 0, idempotent: true },
  });
  expect(circle.reachesGoal).toBe(false);
  expect(circle.steps.length).toBeLessThan(6);
});
