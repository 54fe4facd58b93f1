import { join } from "node:path";
import { expect, test } from "vitest";
import { readFolder } from "../../.scripts/bundled-folders";
import { projectOf } from "../formats/formats.testkit";
import { beliefOf } from "../world";
import { headless } from "./loop.testkit";

const project = projectOf(
  Object.fromEntries(readFolder(join(import.meta.dirname, "../../public/examples/home-robot"))),
);

async function runAfter(events) {
  const agent = headless(undefined, { project, events });
  const { stop } = await agent.go("run");
  const [delivered, battery] = ["parcel.delivered", "battery"].map(
    (key) => beliefOf(project, agent.world(), key).value,
  );
  return { reason: stop.reason, ran: agent.ran(), delivered, battery };
}

test("a run delivers in a fresh session, without charging", async () => {
  expect(await runAfter([])).toMatchObject({ reason: "goal_reached", delivered: true, battery: 34 });
});

test("a run charges first when the battery is low, and then delivers", async () => {
  const run = await runAfter([{ at: 0, type: "observe", key: "battery", value: 12, source: "power_service" }]);
  expect(run).toMatchObject({ reason: "goal_reached", delivered: true, battery: 100 });
  expect([run.ran[0], run.ran.at(-1)]).toEqual(["charge", "deliver"]);
});
