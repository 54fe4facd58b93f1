import { describe, expect, it } from "vitest";
import { observe } from "../world/world.testkit";
import { headless } from "./loop.testkit";
import { describeBreakpoint } from "./wording";

const TEA = {
  goal: ["tea"],
  skills: {
    fill: { post: ["water"] },
    boil: { pre: ["water"], post: ["hot"], durationMs: 60_000 },
    brew: { pre: ["hot"], post: ["tea"] },
  },
};
const DOOR = {
  goal: ["inside"],
  facts: { door: { values: ["open", "closed"], validForMs: 30_000 } },
  skills: {
    look: { observes: ["door"], cost: 1 },
    push: { pre: ["door == closed"], post: ["door = open"] },
    enter: { pre: ["door == open"], post: ["inside"] },
  },
};
const TWO_WAYS = {
  goal: ["there"],
  skills: {
    walk: { post: ["halfway"], cost: 1 },
    arrive: { pre: ["halfway"], post: ["there"], cost: 1 },
    taxi: { post: ["there"], cost: 5 },
  },
};
const failing =
  (name) =>
  async ({ skill }) => ({ result: skill.name === name ? "failed" : "success" });
const findingClosed = async ({ expected }) => ({
  result: "success",
  readings: expected.map(({ key }) => ({ key, value: "closed" })),
});

describe("a run", () => {
  it("logs one plan, follows it to the goal and moves the clock by each duration", async () => {
    const agent = headless(TEA);
    expect((await agent.go("run")).stop).toEqual({ reason: "goal_reached" });
    expect(agent.types()).toEqual(["plan", "start", "skill", "start", "skill", "start", "skill"]);
    expect(agent.world().clock).toBe(62_000);
    expect(agent.replay.notes).toEqual([]);
  });

  it.each([
    ["cost", ["walk", "arrive"], 1],
    ["steps", ["taxi"], 1],
    ["greedy", ["walk", "arrive"], 0],
  ])("follows the %s policy", async (policy, skills, plans) => {
    const agent = headless(TWO_WAYS, { policy });
    await agent.go("run");
    expect(agent.ran()).toEqual(skills);
    expect(agent.plans()).toHaveLength(plans);
  });

  it("plans round a failure, and logs why", async () => {
    const agent = headless(TWO_WAYS);
    agent.host.execute = failing("arrive");
    expect((await agent.go("run")).stop).toEqual({ reason: "goal_reached" });
    expect(agent.plans()[1]).toMatchObject({ cause: "arrive failed", steps: [{ skill: "taxi" }] });
  });

  it("stops on a failure when told to", async () => {
    const agent = headless(TWO_WAYS, { stopsOnFailure: true });
    agent.host.execute = failing("walk");
    expect((await agent.go("run")).stop).toEqual({ reason: "execution_failure", skill: "walk" });
  });

  it("stops at its iteration limit, unless that step reached the goal", async () => {
    expect((await headless(TEA, { maxIterations: 2 }).go("run")).stop).toEqual({ reason: "max_iterations" });
    expect((await headless(TEA, { maxIterations: 3 }).go("run")).stop).toEqual({ reason: "goal_reached" });
  });

  it("does not repeat a skill that changed nothing", async () => {
    const agent = headless({ ...DOOR, facts: { door: { values: ["open", "closed"], owners: ["camera"] } } });
    expect((await agent.go("run")).stop).toEqual({ reason: "no_candidates" });
    expect(agent.ran()).toEqual(["look"]);
  });

  it("fails a skill at its timeout", async () => {
    const agent = headless({ goal: ["x"], skills: { slow: { post: ["x"], durationMs: 9000, timeoutMs: 2000 } } });
    expect((await agent.go("run")).stop).toEqual({ reason: "no_candidates" });
    expect(agent.replay.events.at(-1)).toMatchObject({ at: 2000, result: "failed", summary: "timed out after 2s" });
  });

  it("finishes the skill under way before it pauses", async () => {
    const agent = headless(TEA);
    agent.host.pace = async () => agent.loop.send({ type: "pause" });
    expect((await agent.go("run")).stop).toEqual({ reason: "user_aborted" });
    expect(agent.types()).toEqual(["plan", "start", "skill"]);
  });

  it("rests with the error when its host fails", async () => {
    const agent = headless(TEA);
    const error = new Error("storage is full");
    agent.host.append = () => Promise.reject(error);
    expect((await agent.go("run")).stop).toEqual({ reason: "error", error });
  });
});

describe("sensing", () => {
  it("reports what the plan assumes, under the skill's name, before the result", async () => {
    const agent = headless(DOOR);
    await agent.go("step");
    expect(agent.replay.events.slice(2)).toEqual([
      { at: 1000, type: "observe", key: "door", value: "open", source: "look" },
      { at: 1000, type: "skill", skill: "look", result: "success" },
    ]);
  });

  it("finds what is wanted when there is no plan to say", async () => {
    const agent = headless(
      { goal: ["charge > 80"], facts: { charge: { type: "number" } }, skills: { read: { observes: ["charge"] } } },
      { policy: "greedy" },
    );
    expect((await agent.go("run")).stop).toEqual({ reason: "goal_reached" });
  });

  it("plans again when the reading is not the assumed one", async () => {
    const agent = headless(DOOR);
    agent.host.execute = findingClosed;
    await agent.go("run");
    expect(agent.ran()).toEqual(["look", "push", "enter"]);
    expect(agent.plans()[1].cause).toBe("door turned out to be closed");
  });

  it("plans again when a fact goes stale", async () => {
    const agent = headless(DOOR);
    await agent.go("step");
    agent.replay.append([{ at: 60_000, type: "tick" }]);
    await agent.go("run");
    expect(agent.ran()).toEqual(["look", "look", "enter"]);
    expect(agent.plans()[1].cause).toBe("door went stale");
  });
});

describe("stepping", () => {
  it("appends nothing until the execute phase", async () => {
    const agent = headless(TEA);
    const seen = [];
    for (let count = 0; count < 4; count++) seen.push([(await agent.go("phase")).phase, agent.types().length]);
    expect(seen).toEqual([
      ["gate", 0],
      ["execute", 0],
      ["writeBack", 2],
      ["choose", 3],
    ]);
  });

  it("counts every step asked for while it is busy", async () => {
    const agent = headless(TEA);
    await agent.send({ type: "go", stride: "step" }, { type: "go", stride: "step" });
    expect(agent.ran()).toEqual(["fill", "boil"]);
  });

  it("asks the gate again at the start", async () => {
    const agent = headless(TEA, { events: [observe(0, "water")] });
    await agent.go("phase");
    await agent.go("phase");
    agent.replay.append([observe(0, "water", false)]);
    expect((await agent.go("phase")).stop).toMatchObject({
      reason: "refused",
      skill: "boil",
      reasons: [{ condition: { key: "water" }, truth: "false" }],
    });
    expect(agent.types()).toEqual(["observe", "observe"]);
  });

  it("refuses a blocked skill that is run by hand", async () => {
    const agent = headless(TEA);
    const { stop } = await agent.send({
      type: "runByHand",
      choice: { skill: agent.project.skills.get("brew"), assumes: [] },
    });
    expect(stop).toMatchObject({ reason: "refused", reasons: [{ condition: { key: "hot" }, truth: "false" }] });
    expect(agent.types()).toEqual([]);
  });

  it("finishes a skill that it finds running, and no other", async () => {
    const agent = headless(TEA, { events: [{ at: 5000, type: "start", skill: "fill" }] });
    await agent.go("step");
    expect(agent.replay.events.slice(1)).toEqual([{ at: 6000, type: "skill", skill: "fill", result: "success" }]);
  });

  it("applies only the named effects of a partial result", async () => {
    const agent = headless({ goal: ["a", "b"], skills: { both: { post: ["a", "b"] } } });
    agent.host.execute = async () => ({ result: "partial", effects: ["b"] });
    await agent.go("step");
    expect([...agent.world().facts.keys()]).toEqual(["b"]);
  });

  it("logs a new plan when the objective changes", async () => {
    const agent = headless(TEA);
    await agent.go("step");
    agent.policy = "steps";
    await agent.go("step");
    expect(agent.plans()[1]).toMatchObject({ objective: "steps", cause: "the shortest plan was asked for" });
  });

  it("writes nothing back once it has been abandoned", async () => {
    const agent = headless(TEA);
    agent.host.execute = async () => {
      agent.loop.send({ type: "abandon" });
      return { result: "success" };
    };
    await agent.go("run");
    await new Promise(setImmediate);
    expect(agent.types()).toEqual(["plan", "start"]);
  });
});

describe("breakpoints", () => {
  it.each([
    [{ skills: ["push"] }, "push is about to run", ["look"]],
    [{ facts: ["inside"] }, "inside went from false to true", ["look", "push", "enter"]],
    [{ replan: true }, "the plan was made again, because door turned out to be closed", ["look"]],
  ])("%j pauses a run once", async (breakpoints, text, ran) => {
    const agent = headless(DOOR, { breakpoints });
    agent.host.execute = findingClosed;
    expect(describeBreakpoint((await agent.go("run")).stop.hit)).toBe(text);
    expect(agent.ran()).toEqual(ran);
    expect((await agent.go("run")).stop).toEqual({ reason: "goal_reached" });
  });
});
