import { describe, expect, test } from "vitest";
import { parseExpression } from "../model";
import { headless } from "../simulation/loop.testkit";
import { reduce } from "../world";
import { machineOf, observe, ran } from "../world/world.testkit";
import {
  continuePlan,
  describeNoPlan,
  findAlternatives,
  findOtherReadings,
  planEvent,
  recommend,
  SearchTree,
  whyNot,
} from ".";
import { expectValid, names, planned } from "./planner.testkit";

const MINUTE = 60_000;
const rule = (source) => JSON.stringify({ rule: source });
const waits = ({ steps }) => steps.map(({ skill, waitMs }) => [skill, waitMs]);
const appliance = (name, minutes, finished = {}) =>
  machineOf(name, {
    idle: { always: { running: [`${name}.on`] } },
    running: { after: { [minutes * MINUTE]: "finished" } },
    finished,
    cold: {},
  });
const washing = (skills = {}, fields = {}) => ({
  goal: ["washed"],
  machines: [appliance("washer", 40)],
  skills: { start: { post: ["washer.on"] }, unload: { pre: ["washer == finished"], post: ["washed"] }, ...skills },
  ...fields,
});

/** The plan, which must also work. */
function solved(...given) {
  const { project, world, goal, plan } = planned(...given);
  expect(plan.status).toBe("solved");
  expectValid(project, world, goal, plan);
  return plan;
}

describe("a wait", () => {
  test("is what is left of the delay, and is all that is recommended when only time is missing", () => {
    const started = [ran(0, "start")];
    expect(waits(solved(washing(), started, { time: 15 * MINUTE }))).toEqual([["unload", 25 * MINUTE]]);
    const { project, world, goal, plan } = planned(washing({}, { goal: ["washer == finished"] }), started);
    expect(plan).toMatchObject({ steps: [], finalWaitMs: 40 * MINUTE, finalAwaits: ["washer == finished"] });
    expect(recommend(project, world, goal, plan)).toEqual({ skill: undefined, waitMs: 40 * MINUTE, basis: "wait" });
  });

  test("is used for other work, and for other machines", () => {
    const chores = {
      sweep: { post: ["swept"], durationMs: 10 * MINUTE },
      dishes: { post: ["dishwasher.on"] },
      stack: { pre: ["dishwasher == finished"], post: ["stacked"] },
    };
    const machines = [appliance("washer", 40), appliance("dishwasher", 30)];
    const plan = solved(washing(chores, { machines, goal: ["swept", "washed", "stacked"] }));
    expect(plan.optimal).toBe(true);
    // All but starting and unloading the washer fits into its forty minutes.
    expect(plan.steps.reduce((sum, { waitMs }) => sum + waitMs, 0)).toBe(30 * MINUTE - 2000);
  });

  test("is the shortest among plans of one cost, and never worth paying to avoid", () => {
    const states = {
      idle: { always: { long: ["cotton"], short: ["quick"] } },
      long: { after: { [90 * MINUTE]: "finished" } },
      short: { after: { [20 * MINUTE]: "finished" } },
      finished: {},
    };
    const choose = (cost) =>
      names(
        solved(
          washing(
            { start: { post: ["cotton"] }, wash: { post: ["quick"], cost } },
            { machines: [machineOf("washer", states)] },
          ),
        ),
      );
    expect([choose(2), choose(3)]).toEqual([
      ["wash", "unload"],
      ["start", "unload"],
    ]);
  });

  test("is not filled with a step that makes a later one dearer", () => {
    const unload = {
      pre: ["washer == finished"],
      post: ["washed"],
      cost: { of: parseExpression('fact("swept") ? 9 : 1').value },
    };
    expect(solved(washing({ unload, sweep: { post: ["swept"] } }, { goal: ["swept", "washed"] })).cost).toBe(5);
  });

  test("ends with the refresh of what lapses during it", () => {
    const skills = {
      look: { observes: ["door"], durationMs: 5000 },
      unload: { pre: ["washer == finished", "door"], post: ["washed"] },
    };
    const plan = solved(washing(skills, { facts: { door: { validForMs: MINUTE } } }), [observe(0, "door")]);
    expect(waits(plan)).toEqual([
      ["start", 0],
      ["look", 40 * MINUTE - 5000],
      ["unload", 0],
    ]);
  });

  test("may be for the time of day, or for a time that a step has noted", () => {
    const night = { pre: [rule("now.getHours() == 22")], post: ["quiet"] };
    expect(solved({ goal: ["quiet"], skills: { night } })).toMatchObject({
      optimal: true,
      steps: [{ waitMs: 22 * 60 * MINUTE }],
    });
    const skills = {
      paint: { post: [{ set: "painted", to: "now" }] },
      hang: { pre: [rule('now - timestamp(fact("painted")) >= duration("2h")')], post: ["hung"] },
    };
    expect(waits(solved({ goal: ["hung"], skills, facts: { painted: { type: "text" } } }))).toEqual([
      ["paint", 0],
      ["hang", 120 * MINUTE],
    ]);
  });
});

describe("where the clock rules out the obvious plan", () => {
  const TEA = {
    goal: ["tea"],
    machines: [
      appliance("oven", 40, { after: { [MINUTE]: "cold" } }),
      appliance("kettle", 3, { after: { [MINUTE]: "cold" } }),
    ],
    skills: {
      bake: { post: ["oven.on"] },
      boil: { post: ["kettle.on"] },
      serve: { pre: ["oven == finished", "kettle == finished"], post: ["tea"] },
    },
  };

  test("a step is put off so that two machines finish together, also once the plan is logged", () => {
    const { project, world, options, goal, plan } = planned(TEA);
    expectValid(project, world, goal, plan);
    expect(plan).toMatchObject({ optimal: true, cost: 6 });
    const later = reduce(project, world, [
      planEvent(plan, { at: 0, ...options }),
      ran(1000, "bake"),
      { at: 1000 + MINUTE, type: "tick" },
    ]);
    expect(waits(continuePlan(project, later))[0]).toEqual(["boil", plan.steps[1].waitMs - MINUTE]);
  });

  test("a step is taken that only holds a machine back", () => {
    const machines = [machineOf("alarm", { quiet: { always: { ringing: ["open", "NOT code"] } }, ringing: {} })];
    const skills = { enter: { post: ["open"] }, disarm: { post: ["code"] } };
    const goal = ["open", "alarm == quiet"];
    expect(solved({ machines, skills, goal })).toMatchObject({
      optimal: true,
      steps: [{ skill: "disarm" }, { skill: "enter" }],
    });
    const { plan } = planned({ machines, skills: { enter: skills.enter }, goal });
    expect(plan).toMatchObject({ status: "unreachable", cause: { kind: "timing" } });
  });

  test("other chores do not keep that from being proved", () => {
    const chores = Array.from({ length: 20 }, (_, index) => `chore${index}`);
    const skills = Object.fromEntries(chores.map((chore) => [chore, { post: [`${chore}.done`] }]));
    const goal = [...chores.map((chore) => `${chore}.done`), "washer.on", "washer == idle"];
    expect(planned(washing(skills, { goal }), [], { budget: { nodes: 500 } }).plan.status).toBe("unreachable");
  });

  test("a machine may see a step run, or a fact go stale", () => {
    const machines = [
      machineOf("guard", {
        asleep: { always: { awake: ["running:drill"] } },
        awake: { always: { worried: ["STALE ping"] } },
        worried: {},
      }),
    ];
    const fields = {
      machines,
      goal: ["guard == worried"],
      facts: { ping: { validForMs: MINUTE } },
      skills: { drill: { post: ["hole"] } },
    };
    expect(solved(fields, [observe(0, "ping")])).toMatchObject({
      steps: [{ skill: "drill" }],
      finalWaitMs: MINUTE - 1000,
    });
  });
});

test("a state that needs a signal, or that a shorter delay comes before, is unreachable", () => {
  const outcome = (running) =>
    planned(washing({}, { machines: [machineOf("washer", { running, finished: {}, broken: {} })] })).plan;
  expect(describeNoPlan(outcome({ on: { beep: "finished" } }).cause)).toBe(
    "No steps or waits make washer == finished true: washer is running, and no skill sends a signal such as beep.",
  );
  expect(outcome({ after: { 1000: "broken", 2000: "finished" } }).status).toBe("unreachable");
});

test("why not, alternatives, repairs and the stepped search see through a machine", () => {
  const { project, world, options, plan } = planned(washing({ remote: { post: ["washer.on"], cost: 5 } }));
  expect(whyNot(project, world, plan, "remote", options)).toMatchObject({ kind: "dearer", extra: 3 });
  expect(findAlternatives(project, world, plan, options).map(waits)).toEqual([
    [
      ["remote", 0],
      ["unload", 40 * MINUTE],
    ],
  ]);
  const tree = new SearchTree(project, world, options);
  while (tree.expand() !== undefined);
  expect(tree.nodes().flatMap(({ awaits }) => awaits ?? [])).toContain("washer == finished");
  expect(planned(washing(), [ran(0, "start", "failed")]).plan.repair).toEqual([{ kind: "unblock", skill: "start" }]);
});

test("the loop logs its plan, waits, and runs actions with their arguments", async () => {
  const parameters = [{ name: "load", kind: "load", values: ["whites", "darks"] }];
  const unload = { parameters, pre: ["washer == finished"], post: ["dry:{load}"] };
  const agent = headless(washing({ unload }, { goal: ["dry:darks", "dry:whites"] }));
  expect((await agent.go("run")).stop).toEqual({ reason: "goal_reached" });
  expect(agent.types()).toEqual(["plan", "start", "skill", "tick", "start", "skill", "start", "skill"]);
  expect(agent.replay.events.flatMap(({ type, args }) => (type === "skill" && args?.load) || []).sort()).toEqual([
    "darks",
    "whites",
  ]);
  expect(agent.world().clock).toBe(40 * MINUTE + 3000);
  expect(agent.replay.notes.filter(({ kind }) => kind !== "transition")).toEqual([]);
});

describe("a hoped-for reading", () => {
  const ROOMS = ["hall", "study", "attic"];
  const SEARCH = {
    goal: ["met"],
    facts: { ben: { values: ROOMS, validForMs: MINUTE }, fuel: { type: "number" } },
    skills: {
      call: { observes: ["ben"] },
      meet: {
        parameters: [{ name: "room", kind: "room", values: ["hall", "study"] }],
        pre: ["ben == {room}"],
        post: ["met"],
      },
    },
  };

  test("is the likeliest, by the belief or else by the last value", () => {
    for (const room of ["hall", "study"]) {
      expect(solved(SEARCH, [observe(0, "ben", room, { confidence: 0.5 })]).steps[0].assumes).toEqual([
        `ben == ${room}`,
      ]);
      expect(solved(SEARCH, [observe(0, "ben", room)], { time: MINUTE }).steps[0].assumes).toEqual([`ben == ${room}`]);
    }
  });

  test("is not made where a sure way costs the same", () => {
    expect(
      names(
        solved({
          ...SEARCH,
          skills: { ...SEARCH.skills, phone: { post: ["line"] }, talk: { pre: ["line"], post: ["met"] } },
        }),
      ),
    ).toEqual(["phone", "talk"]);
  });

  test("comes with a plan for each other value", () => {
    const { project, world, options, plan } = planned(SEARCH, [observe(0, "ben", "study", { confidence: 0.5 })]);
    expect(findOtherReadings(project, world, plan, options)).toMatchObject([
      {
        step: 0,
        key: "ben",
        value: "hall",
        chance: 0.25,
        plan: { steps: [{ skill: "meet", args: { room: "hall" } }] },
      },
      {
        value: "attic",
        plan: { steps: [{ skill: "call", waitMs: MINUTE, awaits: ["STALE ben"] }, { skill: "meet" }] },
      },
    ]);
  });
});

test("a failed or skipped action is explained and repaired by itself, and its skill's others go on", () => {
  const rooms = { kind: "room", values: ["hall", "study", "attic"] };
  const go = {
    parameters: [
      { name: "from", ...rooms },
      { name: "to", ...rooms },
    ],
    pre: ["at == {from}", "link:{from}:{to}"],
    post: ["at = {to}"],
  };
  const fields = {
    goal: ["at == attic"],
    facts: { at: { values: rooms.values, initial: "hall" } },
    initial: ["link:hall:study", "link:study:attic"],
    skills: { go },
  };
  const args = { from: "hall", to: "study" };
  const { plan } = planned(fields, [ran(0, "go", "failed", { args })]);
  expect(plan.repair).toEqual([{ kind: "unblock", skill: "go", args }]);
  expect(describeNoPlan(plan.cause)).toContain("go(hall → study)");
  expect(planned({ ...fields, initial: ["link:hall:study"] }).plan.missing).toEqual([
    "link:hall:attic",
    "link:study:attic",
  ]);
  const { project, world, options, plan: whole } = planned(fields);
  const ask = (from, to) => whyNot(project, world, whole, { skill: "go", args: { from, to } }, options);
  expect([ask("study", "attic"), ask("hall", "attic")]).toMatchObject([
    { kind: "in-plan", step: 1 },
    { kind: "blocked", missing: ["link:hall:attic"] },
  ]);
});
