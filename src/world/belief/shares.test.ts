import fc from "fast-check";
import { expect, test } from "vitest";
import { observe, projectOf, stateAfter } from "../world.testkit";
import { sharesOf } from "./shares";

const ROOMS = ["hall", "study", "garden"];

function sharesAfter(fields, events, time = 0) {
  const { world } = stateAfter(projectOf({ facts: { fact: fields } }), events, time);
  return sharesOf(world.facts.get("fact"), world.clock);
}
const bySource = (shares) => Object.fromEntries(shares.map((share) => [share.report.source, share]));

test("a surer report has the larger share, and one that says nothing has none", () => {
  const { camera, wifi, coin } = bySource(
    sharesAfter({ values: ROOMS }, [
      observe(0, "fact", "hall", { source: "camera", confidence: 0.9 }),
      observe(0, "fact", "study", { source: "wifi", confidence: 0.6 }),
      observe(0, "fact", "garden", { source: "coin", confidence: 1 / 3 }),
    ]),
  );
  expect(camera.share).toBeGreaterThan(wifi.share);
  expect(wifi.share).toBeGreaterThan(0);
  expect(coin.share).toBeCloseTo(0);
});

test("a report loses its share as it fades, and all of it when stale", () => {
  const events = [
    observe(0, "fact", "hall", { source: "old", confidence: 0.8 }),
    observe(1000, "fact", "study", { source: "new", confidence: 0.8 }),
  ];
  const fields = { values: ROOMS, halfLifeMs: 1000 };
  expect(bySource(sharesAfter(fields, events)).old.share).toBeLessThan(0.5);
  expect(sharesAfter(fields, events, 2500)).toMatchObject([
    { standing: "counted", share: 1 },
    { standing: "stale", share: 0 },
  ]);
});

test("pooled numbers share as they weigh in the mean", () => {
  const { a, b } = bySource(
    sharesAfter({ type: "number", fusion: "pool" }, [
      observe(0, "fact", 10, { source: "a", confidence: 0.6 }),
      observe(0, "fact", 20, { source: "b", confidence: 0.2 }),
    ]),
  );
  expect([a.share, b.share]).toEqual([expect.closeTo(0.75), expect.closeTo(0.25)]);
});

test("under latest, a guess that follows a fresh observation is overruled", () => {
  const shares = sharesAfter({ fusion: "latest", acceptsInference: true }, [
    observe(0, "fact", true, { source: "camera" }),
    observe(1, "fact", false, { source: "llm", type: "infer" }),
  ]);
  expect(bySource(shares)).toMatchObject({ camera: { share: 1 }, llm: { standing: "overruled", share: 0 } });
});

test("the counted shares sum to 1 under every rule", () => {
  const report = fc.record({
    value: fc.constantFrom(...ROOMS),
    source: fc.constantFrom("a", "b", "c"),
    confidence: fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10),
  });
  fc.assert(
    fc.property(fc.constantFrom("latest", "pool", "filter"), fc.array(report, { minLength: 1 }), (fusion, reports) => {
      const events = reports.map(({ value, ...fields }, index) => observe(index * 700, "fact", value, fields));
      const shares = sharesAfter({ values: ROOMS, halfLifeMs: 1000, fusion }, events);
      expect(shares.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
    }),
    { seed: 3 },
  );
});
