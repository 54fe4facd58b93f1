import { expect, test } from "vitest";
import { conditions, observe, projectOf, ran, stateAfter } from "../../world/world.testkit";
import { groupFacts } from "./fact-list";

const project = projectOf({
  facts: {
    visited: { layer: "memory" },
    door: { layer: "physical", description: "The way in" },
    "sensor.*": { layer: "device" },
  },
  skills: { wash: { post: ["clean"] }, dry: { pre: ["done:wash"] } },
});
const { world } = stateAfter(project, [observe(0, "sensor.b"), observe(0, "sensor.a"), ran(0, "wash"), ran(0, "dry")]);
const listed = (search, goal = []) =>
  groupFacts(project, world.facts, conditions(goal), search).map(
    ({ layer, keys, families }) =>
      `${layer}: ${[...keys, ...families.map(({ pattern, members }) => `${pattern}(${members})`)].join(" ")}`,
  );

test("lists declared, mentioned and reported keys by layer, with memory last", () => {
  expect(listed("")).toEqual([
    "physical: door",
    "device: sensor.*(sensor.a,sensor.b)",
    "task: clean done:wash",
    "memory: visited",
  ]);
});

test("a built-in key that nothing needs shows for a goal or a search", () => {
  expect(listed("", ["done:dry"])).toContain("task: clean done:wash done:dry");
  expect(listed("dry")).toEqual(["task: done:dry running:dry failures:dry"]);
});

test("every word of a search must be in the key, the layer or the description", () => {
  expect(listed("WAY")).toEqual(["physical: door"]);
  expect(listed("device .b")).toEqual(["device: sensor.*(sensor.b)"]);
});
