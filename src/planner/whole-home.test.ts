import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { projectOf } from "../formats/formats.testkit";
import { initialWorld, reduce } from "../world";
import { describeFix, describeNoPlan, findPlan } from ".";

const project = projectOf({
  "world.yaml": readFileSync(`${import.meta.dirname}/../../public/examples/whole-home/world.yaml`, "utf8"),
});

function planAfter(...events) {
  const world = reduce(
    project,
    initialWorld(project, 0),
    events.map((event) => ({ at: 0, ...event })),
  );
  return findPlan(project, world, { goal: project.goal, objective: "cost" });
}

const repairAfter = (...events) => planAfter(...events).repair.map((fix) => describeFix(project, fix));

test("a long plan that lacks one thing is repaired by one fix", () => {
  expect(repairAfter({ type: "critique", op: "skip", skill: "open", args: { door: "garage" } })).toEqual([
    "stop skipping open(garage)",
  ]);
  expect(
    repairAfter({ type: "observe", key: "robot.at", value: "kitchen" }, { type: "observe", key: "battery", value: 5 }),
  ).toEqual([expect.stringMatching(/^report (battery|robot\.at) = /)]);
});

test.each([
  [{ type: "critique", op: "skip" }, "open(garage) was skipped"],
  [{ type: "skill", result: "failed" }, "open(garage) failed"],
])("a door that may not be opened is the whole cause: %o", (event, fault) => {
  const { cause, missing } = planAfter({ ...event, skill: "open", args: { door: "garage" } });
  expect(describeNoPlan(cause)).toContain(fault);
  expect(missing).toEqual(["NOT shut:garage"]);
});
