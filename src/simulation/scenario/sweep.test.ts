import { expect, it } from "vitest";
import { projectOf } from "../../world/world.testkit";
import { runScenario } from "./run";
import { scenarioOf } from "./scenario.testkit";
import { parametersOf, readSweepValues, usualSweepValues } from "./sweep";

const house = projectOf({
  goal: ["inside"],
  facts: { door: { values: ["open", "closed"], validForMs: 5000 }, battery: { type: "number", initial: 50 } },
  skills: {
    look: { observes: ["door"] },
    push: { pre: ["door == closed"], post: ["door = open"], idempotent: true },
    dress: { post: ["dressed"], durationMs: 10_000 },
    enter: { pre: ["door == open", "dressed"], post: ["inside"] },
  },
});
const scenario = scenarioOf({
  truth: { door: "open" },
  lifetimes: { door: "8s" },
  changes: [{ kind: "timed", atMs: 2000, set: ["door = closed"] }],
  sensors: { camera: { key: "door", periodMs: 3_600_000 }, meter: { key: "battery", skill: "look" } },
  skills: { push: { retries: 2 } },
});
const parameters = parametersOf(house, scenario);
const named = (label, from = scenario) => parametersOf(house, from).find((each) => each.label === label);

it("offers only the settings that can matter", () => {
  const sensors = parameters.filter(({ group }) => group === "Sensors").map(({ label }) => label);
  expect(sensors.join(", ")).toBe(
    "accuracy of camera, period of camera, delay of camera, dropout of camera, noise of meter, delay of meter, dropout of meter",
  );
  expect(usualSweepValues(named("lifetime of door"))).toBe("2s, 4s, 8s, 16s, 32s, never");
});

it.each(parameters.filter(({ present }) => present !== undefined))("varies $label and nothing else", (parameter) => {
  const values = readSweepValues(parameter, usualSweepValues(parameter)).value;
  expect(values).toContain(parameter.present);
  for (const value of values) {
    expect(parametersOf(house, parameter.vary(value)).map(({ present }) => present)).toEqual(
      parameters.map((each) => (each === parameter ? value : each.present)),
    );
  }
});

it("changes how a run ends, even where the scenario gives a lifetime of its own", async () => {
  for (const label of ["lifetime of door", "all lifetimes"]) {
    const causes = async (ms) =>
      (await runScenario(house, named(label).vary(ms), 1)).breaches.map(({ cause }) => cause);
    expect(await causes(5000)).toEqual([]);
    expect(await causes(Number.POSITIVE_INFINITY)).toEqual([expect.stringContaining("door == open")]);
  }
});

it("reads values as people type them, and names the one that it cannot", () => {
  const read = (label, text) => readSweepValues(named(label), text);
  expect(read("lifetime of door", "Never; 1 m  30s,30s,").value).toEqual([30_000, 60_000, Number.POSITIVE_INFINITY]);
  expect(read("accuracy of camera", "57 %, .5, 1").value).toEqual([0.5, 0.57, 1]);
  expect(read("delay of camera", "0, 250ms").value).toEqual([0, 250]);
  for (const [label, wrong] of [
    ["accuracy of camera", "80"],
    ["accuracy of camera", "%"],
    ["lifetime of door", "0s"],
    ["period of camera", "never"],
    ["retries", "1.5"],
    ["noise of meter", "-1"],
  ]) {
    expect(read(label, wrong).problem).toContain(`"${wrong}"`);
  }
  expect(read("retries", " ").problem).toContain("no values");
  expect(read("retries", [...Array(21).keys()].join()).problem).toContain("at most 20");
});
