import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { projectOf } from "../formats/formats.testkit";
import { initialWorld, reduce } from "../world";
import { describeFix, findPlan } from ".";

const project = projectOf({
  "world.yaml": readFileSync(`${import.meta.dirname}/../../public/examples/whole-home/world.yaml`, "utf8"),
});

function repairAfter(...events) {
  const world = reduce(
    project,
    initialWorld(project, 0),
    events.map((event) => ({ at: 0, ...event })),
  );
  return findPlan(project, world, { goal: project.goal, objective: "cost" }).repair.map((fix) =>
    describeFix(project, fix),
  );
}

test("a long plan that lacks one thing is repaired by one fix", () => {
  expect(repairAfter({ type: "critique", op: "skip", skill: "open", args: { door: "garage" } })).toEqual([
    "stop skipping open(garage)",
  ]);
  expect(
    repairAfter({ type: "observe", key: "robot.at", value: "kitchen" }, { type: "observe", key: "battery", value: 5 }),
  ).toEqual([expect.stringMatching(/^report (battery|robot\.at) = /)]);
});
