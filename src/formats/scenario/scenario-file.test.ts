import { expect, test } from "vitest";
import { problemsOf, projectOf, WORLD } from "../formats.testkit";

const read = (text) => projectOf({ "world.yaml": WORLD, "scenarios/trial.scenario.yaml": text });

const WHOLE = `version: 1
description: Everything at once
seed: 7
runs: 20
goal: [parcel.delivered]
policy: selector
retries: 2
limit: 5m
lifetimes: { door: never }
truth:
  door: { open: 3, closed: 1 }
  battery: 40
changes:
  - { at: 20s, set: [door = closed, rain] }
  - { when: [door == open], after: 10s, set: [door = closed] }
  - { about_every: 1m, vary: door, when: [rain] }
  - { ramp: battery, by: -0.5, per: 2s, min: 0 }
sensors:
  camera: { fact: door, period: 5s, accuracy: 80%, delay: 200ms, dropout: 0.1 }
  battery: { skill: look, noise: 2, source: power }
skills:
  deliver: { failure_rate: 0.1, duration: 15s, jitter: 5s }
events:
  - { at: 12s, type: signal, name: bell }
expect:
  - { at: 0, that: [mode == work] }
  - never: [STALE door]
    of: belief
  - { eventually: [done:deliver], within: 2m }
  - { skill: look, before: deliver }
  - cost_at_most: 12
  - success_rate: 90%
`;

test("a scenario is read with its defaults", () => {
  const project = read(WHOLE);
  expect(project.diagnostics).toEqual([]);
  expect(project.scenarios).toMatchObject([
    {
      name: "trial",
      seed: 7,
      limitMs: 300_000,
      patienceMs: 60_000,
      lifetimes: { door: "never" },
      changes: [{ atMs: 20_000 }, { kind: "reaction" }, { varies: ["door"] }, { by: -0.5, least: 0, line: 17 }],
      sensors: [
        { accuracy: 0.8, source: "camera", delayMs: 200 },
        { key: "battery", source: "power" },
      ],
      events: [{ at: 12_000, type: "signal" }],
      expectations: [
        { atMs: 0 },
        { of: "belief" },
        { withinMs: 120_000 },
        { first: "look" },
        { most: 12 },
        { least: 0.9 },
      ],
    },
  ]);
  expect(project.scenarios[0].truth.get("door")).toEqual([
    { value: "open", weight: 3 },
    { value: "closed", weight: 1 },
  ]);
  expect(read(`\uFEFF${WHOLE.replaceAll("\n", "\r\n")}`).scenarios).toEqual(project.scenarios);
});

test.each([
  ["version: 1", "version: 3", "1 error newer-version"],
  ["runs: 20", "runs: 0", "4 error bad-field"],
  ["door: never", "dor: never", "9 error unknown-fact"],
  ["door: never", "door: 0s", "9 error bad-duration"],
  ["open: 3", "opne: 3", "11 error bad-value"],
  ["open: 3, closed: 1", "open: 80%, closed: 50%", "11 error bad-value"],
  ["open: 3, closed: 1", "open: 30%", "11 error bad-value"],
  ["battery: 40", "batery: 40", "12 error unknown-fact"],
  ["[door = closed, rain]", "[dor = closed, rain]", "14 error unknown-fact"],
  ["ramp: battery", "ramp: batery", "17 error unknown-fact"],
  ["type: signal, name: bell", "type: observe, key: dor", "24 error unknown-fact"],
  ["type: signal, name: bell", "type: goal, conditions: [parcel.delivred]", "24 error unknown-fact"],
  ["type: signal, name: bell", "type: unblock, skill: delivre", "24 error unknown-skill"],
  ["battery: 40", "mode: idle", "12 error not-owner"],
  ["at: 20s, set", "at: 20, set", "14 error bad-duration"],
  ["after: 10s, set: [door = closed]", "after: 10s", "15 error missing-field"],
  ["vary: door", "vary: battery", "16 error bad-value"],
  ["per: 2s", "per: 0s", "17 error bad-field"],
  ["per: 2s", "after: 2s", "17 error bad-field"],
  ["accuracy: 80%", "accuracy: 80", "19 error bad-field"],
  ["period: 5s, ", "", "19 error missing-field"],
  ["noise: 2", "accuracy: 0.5", "20 error bad-field"],
  ["  deliver: {", "  delivre: {", "22 error unknown-skill"],
  ["type: signal", "type: signl", "24 error bad-event"],
  ["at: 0, that", "at: 6m, that", "26 error bad-field"],
  ["    of: belief\n", "", "27 error bad-condition"],
  ["done:deliver]", "parcel.delivred]", "29 error unknown-fact"],
])("%s as %j is reported at its line, and the scenario is left out", (good, bad, problem) => {
  const project = read(WHOLE.replace(good, bad));
  expect(problemsOf(project).filter((text) => !text.includes("unknown-fact") || text === problem)).toEqual([problem]);
  expect(project.scenarios).toEqual([]);
  expect(project.skills.size).toBe(2);
});

test("a sensor that does not own its fact gets a warning", () => {
  expect(read(WHOLE.replace(", source: power", "")).diagnostics).toMatchObject([
    { severity: "warning", fix: "Add source: power." },
  ]);
});
