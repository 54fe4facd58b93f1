import { expose } from "comlink";
import { expect, onTestFinished, test, vi } from "vitest";
import { projectOf } from "../../world/world.testkit";
import { plannerLanes } from "./planner-client";
import { plannerFor } from "./planner-host";

/** Two lanes that have each been given work. Their workers answer only once they are told to. */
function busyLanes() {
  const workers = [];
  const newLane = plannerLanes(() => {
    const { port1, port2 } = new MessageChannel();
    onTestFinished(() => port2.close());
    workers.push({ load: () => expose(plannerFor, port1), crash: () => port2.dispatchEvent(new Event("error")) });
    return Object.assign(port2, { terminate: () => port2.close() });
  });
  const project = projectOf({ skills: { wave: {} } });
  const run = (answer) => newLane().run(project, new AbortController().signal, async () => answer);
  return { workers, answers: Promise.allSettled([run("first"), run("second")]) };
}

test.each([
  ["has its project", "load", { status: "fulfilled", value: "first" }],
  ["has crashed", "crash", { status: "rejected" }],
])("a lane's worker starts once the one before it %s", async (_, fate, first) => {
  const { workers, answers } = busyLanes();
  await new Promise((resume) => setTimeout(resume));
  expect(workers).toHaveLength(1);
  workers[0][fate]();
  await vi.waitFor(() => expect(workers).toHaveLength(2));
  workers[1].load();
  expect(await answers).toMatchObject([first, { status: "fulfilled", value: "second" }]);
});
