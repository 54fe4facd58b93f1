import { describe, expect, it } from "vitest";
import { editScenario, ScenarioSource } from "../formats";
import { filesOf, textsAfter } from "../formats/edit/edit.testkit";
import { projectOf } from "../formats/formats.testkit";
import { formatNamedAction } from "../model";
import { isReached } from "../world";
import { keepSession } from "./drafting/keep-session";
import { starterScenario } from "./drafting/starter";
import { countTokens, machineFor } from "./model-cycle.testkit";
import { tryGate } from "./proposers/gate-trial";
import { runScenario } from "./scenario/run";
import { parametersOf } from "./scenario/sweep";

const WORLD = `objects: { room: [hall, study, shed], lamp: [red, blue] }
facts:
  robot.at: { values: room, initial: hall, fusion: latest }
  "lit:{lamp}": { valid_for: 1h, fusion: latest }
initial: [link:hall:study, link:study:shed, link:hall:shed, "length:{room}:{room} = 1", length:hall:shed = 5]
goal: [robot.at == shed, "checked:{lamp}"]
skills:
  - name: go
    description: Drive next door.
    for: { from: room, to: room }
    cost: { of: 'fact("length:*:*", args.from, args.to)' }
    preconditions: ["robot.at == {from}", "link:{from}:{to}"]
    postconditions: ["robot.at = {to}"]
  - { name: look, for: { l: lamp }, cost: 1, observes: ["lit:{l}"] }
  - { name: tick-off, for: { l: lamp }, cost: 1, preconditions: ["lit:{l}"], postconditions: ["checked:{l}"] }
`;
const LIT = 'truth: { "lit:{lamp}": true }\n';

async function play(text: string, seed = 1) {
  const project = projectOf({ "world.yaml": WORLD, "a.scenario.yaml": text });
  expect(project.diagnostics).toEqual([]);
  const run = await runScenario(project, project.scenarios[0], seed);
  const of = (type) => run.events.filter((event) => event.type === type);
  const drives = of("skill").flatMap((step) =>
    step.skill === "go" ? `${formatNamedAction(project, step)} ${step.result}` : [],
  );
  return { ...run, project, of, drives };
}

describe("a scenario", () => {
  it("runs actions against the truth, and adds up their computed costs", async () => {
    const { breaches, drives, cost, of } = await play(LIT);
    expect([breaches, drives, cost]).toEqual([[], ["go(hall → study) success", "go(study → shed) success"], 6]);
    expect(of("truth").findLast(({ key }) => key === "robot.at").value).toBe("shed");
  });

  it("retries one action, and then goes round it", async () => {
    const { breaches, drives } = await play(
      `${LIT}skills: { go: { retries: 1 }, "go(hall, study)": { failure_rate: 1 } }`,
    );
    expect([breaches, drives]).toEqual([
      [],
      ["go(hall → study) failed", "go(hall → study) failed", "go(hall → shed) success"],
    ]);
  });

  it("blames the action that closed the last way, or the object that was not as needed", async () => {
    const causeOf = async (text) => (await play(text)).breaches.map(({ cause }) => cause);
    expect(await causeOf(`${LIT}skills: { go: { failure_rate: 1 } }`)).toEqual(["go(hall → shed) failed by chance"]);
    expect(await causeOf('truth: { "lit:{lamp}": true, "lit:blue": false }')).toEqual([
      "lit:blue was false, so tick-off(blue) could not run",
    ]);
  });

  it("fails an action on a wrong belief about its own object", async () => {
    const { of } = await play('truth: { "lit:red": true }\nevents: [{ type: observe, key: "lit:{lamp}" }]');
    const ticks = of("skill").filter(({ skill }) => skill === "tick-off");
    expect(Object.fromEntries(ticks.map(({ args, result }) => [args.l, result]))).toEqual({
      red: "success",
      blue: "failed",
    });
  });

  it("has one sensor answer for the object that is looked at, and poll them all", async () => {
    const { of, project } = await play(`${LIT}sensors: { eye: { fact: "lit:{lamp}", skill: look } }`);
    const looks = of("start").flatMap(({ skill, args }) => (skill === "look" ? `eye lit:${args.l}` : []));
    expect([looks.length, of("observe").map(({ source, key }) => `${source} ${key}`)]).toEqual([2, looks]);
    const labels = parametersOf(project, project.scenarios[0]).map(({ label }) => label);
    expect(labels.filter((label) => /lit|accuracy/.test(label))).toEqual(["lifetime of lit:{lamp}", "accuracy of eye"]);
    const polled = await play(`${LIT}sensors: { eye: { fact: "lit:{lamp}", period: 1m } }`);
    expect([polled.of("observe").map(({ key }) => key), polled.cost]).toEqual([["lit:red", "lit:blue"], 4]);
  });

  it("draws each object's truth by itself", async () => {
    const drawn = new Set();
    for (let seed = 1; seed <= 16; seed++) {
      const { of } = await play('limit: 1s\ntruth: { "lit:{lamp}": { true: 1, false: 1 } }', seed);
      drawn.add(
        of("truth")
          .flatMap(({ key, value }) => (key.startsWith("lit") ? value : []))
          .join(),
      );
    }
    expect(drawn.size).toBe(4);
  });

  it("follows a rename into its families and actions", () => {
    const text =
      'truth: { "lit:{lamp}": true }\nsensors: { eye: { fact: "lit:{lamp}", skill: look } }\nskills: { "go(hall, study)": { retries: 1 } }\n';
    const after = textsAfter(
      { "world.yaml": WORLD, "a.scenario.yaml": text },
      { op: "rename", kind: "skill", name: "go", to: "drive" },
      { op: "rename", kind: "fact", name: "lit:{lamp}", to: "on:{lamp}" },
      { op: "rename-kind", name: "lamp", to: "bulb" },
      { op: "rename-object", name: "study", to: "den" },
    );
    expect(after["a.scenario.yaml"]).toBe(
      text.replaceAll("lit:{lamp}", "on:{bulb}").replace("go(hall, study)", "drive(hall, den)"),
    );
  });

  it("is drafted with a sensor for each family, and mostly passes", async () => {
    const text = starterScenario(projectOf({ "world.yaml": WORLD }));
    expect(text).toMatch(/lit:lamp-sensor"?: \{ fact: "lit:\{lamp\}", skill: look/);
    const runs = await Promise.all([1, 2, 3, 4, 5].map((seed) => play(text, seed)));
    expect(runs.filter(({ breaches }) => breaches.length === 0).length).toBeGreaterThan(3);
  });

  it("is kept from a session with arguments", async () => {
    const { events } = await play(LIT);
    const played = events.filter(({ type }) => !["scenario", "truth", "verdict"].includes(type));
    const kept = await keepSession({
      files: filesOf({ "world.yaml": WORLD }),
      events: played,
      startedAt: events[0].at,
    });
    expect([kept.differences, /cost_at_most: (\d+)/.exec(kept.text)?.[1]]).toEqual([[], "6"]);
  });
});

it("takes an event's arguments as one line of a form", () => {
  const [file] = filesOf({ "a.scenario.yaml": "events: [{ type: unblock, skill: go }]\n" });
  const path = ["events", 0, "args"];
  const bytes = editScenario(file, projectOf({ "world.yaml": WORLD }), {
    op: "set",
    path,
    value: "from: hall, to: shed",
  }).value;
  expect(ScenarioSource.of({ ...file, bytes }).value.text(path)).toBe("from: hall, to: shed");
  expect(projectOf({ "world.yaml": WORLD, [file.path]: bytes }).scenarios[0].events[0].args).toEqual({
    from: "hall",
    to: "shed",
  });
});

describe("a model", () => {
  const obedient = (prompt) => `<tool_call name="${/Current step: (.*)/.exec(prompt)[1]}"/>`;
  const last = (machine, type) => machine.replay.events.findLast((event) => event.type === type);

  it("is offered the actions that are ready, and reaches the goal by them", async () => {
    const machine = machineFor(WORLD, obedient);
    await machine.cycle();
    const { text } = last(machine, "prompt");
    expect(text.match(/^- (go|look|tick-off)[^:\n]*/gm).sort()).toEqual([
      "- go(hall, shed)",
      "- go(hall, study)",
      "- look(blue)",
      "- look(red)",
    ]);
    expect(text.match(/Drive next door/g)).toHaveLength(1);
    await machine.cycle(5);
    expect(isReached(machine.project, machine.world())).toBe(true);
  });

  it.each([
    'name="go(hall,study)"',
    'name="go(hall → study)"',
    `name="go(to='study', from='hall')"`,
    'name="go" From="hall" to="study"',
  ])("may write %s", async (call) => {
    const machine = machineFor(WORLD, () => `<tool_call ${call}/>`);
    await machine.cycle();
    expect(last(machine, "skill")).toMatchObject({ skill: "go", args: { from: "hall", to: "study" } });
  });

  it.each([
    ["go", "go needs the argument from"],
    ["go(hall, stdy)", "Did you mean study?"],
    ["go(hall, study, shed)", "go takes from, to, and no more"],
    ["go(study, shed)", "go(study, shed) needs robot.at == study, but robot.at is hall"],
    ["goo(hall, study)", "no skill named goo. Did you mean go?"],
  ])("is told what is wrong with %s", async (name, words) => {
    const machine = machineFor(WORLD, () => `<tool_call name="${name}"/>`);
    await machine.cycle();
    expect([last(machine, "refusal").text, last(machine, "start")]).toEqual([
      expect.stringContaining(words),
      undefined,
    ]);
  });

  it("waits for the step that the plan waits for", async () => {
    const world = `goal: [unloaded]
machines: { washer: { initial: running, states: { running: { after: { 40m: finished } }, finished: {} } } }
skills: [{ name: unload, preconditions: [washer == finished], postconditions: [unloaded] }]`;
    const machine = machineFor(world, obedient);
    await machine.cycle();
    expect(last(machine, "prompt").text).toContain("It will wait 40m, until washer == finished.");
    expect([last(machine, "start").at, isReached(machine.project, machine.world())]).toEqual([2_400_000, true]);
  });

  it("that forgets still gets there behind the gate", async () => {
    const { project, world } = machineFor(WORLD, obedient);
    const run = await tryGate(
      project,
      { world: world(), earlier: new Map(), seed: 7, mostCycles: 30, isGated: true },
      countTokens,
    );
    expect([run.ending, run.calls.some(({ brokePrecondition }) => brokePrecondition)]).toEqual(["goal", false]);
  });
});
