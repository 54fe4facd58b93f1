import { expect, test } from "vitest";
import { projectOf } from "../formats/formats.testkit";
import { headless } from "./loop.testkit";
import { loggedReplanCauses, replanCauses } from "./new-plan";
import { describeReplanCause } from "./wording";

const WORLD = `goal: [inside]
facts:
  door: { values: [open, closed], valid_for: 30s, initial: open }
  light: { valid_for: 40s, initial: true }
skills:
  - { name: look, observes: [door, light], cost: 1 }
  - { name: wake, postconditions: [awake] }
  - { name: dress, preconditions: [awake], postconditions: [dressed], duration: 10s }
  - { name: wrap, preconditions: [awake], postconditions: [dressed], cost: 9 }
  - { name: enter, preconditions: [dressed, door == open, light], postconditions: [inside] }
  - { name: greet, postconditions: [greeted] }
triggers: [{ name: visitor, on: bell, wake: llm, goal: [greeted] }]
`;

async function afterOneStep(...events) {
  const agent = headless(undefined, { project: projectOf({ "world.yaml": WORLD }), events: [{ at: 0, type: "tick" }] });
  await agent.go("step");
  agent.replay.append(events);
  return agent;
}

const worded = (causes) => causes.map((cause) => ({ ...cause, text: describeReplanCause(cause) }));

/** The causes are the same before the new plan is logged and after. */
async function expectCauses(agent, causes) {
  expect(worded(replanCauses(agent.project, agent.world(), "cost"))).toMatchObject(causes);
  await agent.go("step");
  expect(worded(loggedReplanCauses(agent.world()))).toMatchObject(causes);
  for (const { text } of causes) expect(agent.plans().at(-1).cause).toContain(text);
}

test("a fact that is close to expiry is named, with its step and its time", async () => {
  const agent = await afterOneStep({ at: 25_000, type: "tick" });
  await expectCauses(agent, [{ key: "door", at: 30_000, text: "door, which enter needs, would go stale" }]);
});

test("each expiry is named at its own time, and so is a failure after them", async () => {
  const agent = await afterOneStep(
    { at: 2000, type: "start", skill: "dress" },
    { at: 50_000, type: "skill", skill: "dress", result: "failed" },
  );
  await expectCauses(agent, [
    { key: "door", at: 30_000, text: "door went stale" },
    { key: "light", at: 40_000, text: "light went stale" },
    { at: 50_000, text: "dress failed" },
  ]);
  expect(agent.replay.notes.filter(({ kind }) => kind === "plan-invalidated")).toHaveLength(1);
});

test("a trigger's goal is named when it comes and when it is reached", async () => {
  const agent = await afterOneStep({ at: 3000, type: "signal", name: "bell" });
  await expectCauses(agent, [{ at: 3000, text: "visitor set a new goal" }]);
  await expectCauses(agent, [{ at: 4000, text: "the goal that visitor set was reached" }]);
});

test("a plan that ran to its end leaves no cause", async () => {
  const agent = await afterOneStep();
  await agent.go("run");
  agent.replay.append([{ at: 99_000, type: "goal", conditions: ["greeted"] }]);
  expect(replanCauses(agent.project, agent.world(), "cost")).toEqual([]);
});
