import { expect, test } from "vitest";
import { readProject, type Series, seriesId } from "../../formats";
import { declarationsOf, type SeriesChange, sensorFacts } from "./sensor-facts";

const SERIES = ["door", "lux"].map(
  (key, column): Series => ({ sensor: "", column, key, type: "number", isUsed: true }),
);
const changed = (change: SeriesChange) => new Map([[seriesId({ sensor: "", column: 0 }), change]]);

test.each<[SeriesChange, string]>([
  [{ key: "lux" }, 'two series have the key "lux"'],
  [{ key: "front door" }, "white space"],
  [{ key: "door.*" }, '"*"'],
  [{ key: "done:door" }, "reserved"],
  [{ lifetime: "soon" }, "not a duration"],
  [{ lifetime: "0s" }, "longer than zero"],
])("%o is a problem, unless the series is left out", (change, cause) => {
  const problems = (how: SeriesChange) =>
    sensorFacts(SERIES, changed(how), undefined).flatMap(({ problem }) => problem?.text ?? []);
  expect(problems(change)).toEqual([expect.stringContaining(cause)]);
  expect(problems({ ...change, isUsed: false })).toEqual([]);
});

test("a fact that the project declares keeps its type, and only takes a lifetime", () => {
  const bytes = new TextEncoder().encode("version: 1\nfacts:\n  door: { type: boolean }\n");
  const facts = sensorFacts(SERIES, changed({ lifetime: "5m" }), readProject([{ path: "world.yaml", bytes }]));
  expect(facts.map(({ type }) => type)).toEqual(["boolean", "number"]);
  expect(declarationsOf(facts)).toEqual([
    { op: "set", kind: "fact", name: "door", field: "valid_for", value: "5m" },
    { op: "add", kind: "fact", name: "lux", fields: { layer: "physical", type: "number" } },
  ]);
});
