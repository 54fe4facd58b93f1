import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { observe, projectOf, ran, stateAfter } from "../world.testkit";
import { beliefOf, nextExpiry } from "./belief";

const DOOR = { values: ["open", "closed"] };
const infer = (at, value, confidence) => observe(at, "x", value, { type: "infer", source: "llm", confidence });

function believed(fields, events, time) {
  const project = projectOf({
    facts: { x: fields },
    skills: { push: { post: ["x = open"], confidence: 0.8, idempotent: true } },
  });
  return beliefOf(project, stateAfter(project, events, time).world, "x");
}

describe("lifetimes", () => {
  it("is known until valid_for and stale from then, keeping its value", () => {
    const events = [observe(1000, "x", "open")];
    expect(believed({ ...DOOR, validForMs: 5000 }, events, 5999)).toMatchObject({ status: "known", expiresAt: 6000 });
    expect(believed({ ...DOOR, validForMs: 5000 }, events, 6000)).toMatchObject({
      status: "stale",
      value: "open",
      confidence: 0,
    });
  });

  it("fades through uncertain, and is stale only below stale_below", () => {
    const statusAt = (time) => believed({ ...DOOR, halfLifeMs: 1000 }, [observe(0, "x", "open")], time).status;
    expect([1000, 1500, 2000, 2001].map(statusAt)).toEqual(["known", "uncertain", "uncertain", "stale"]);
  });

  it("ages by observed time, lets a report bring its own lifetime, and never ages memory", () => {
    expect(believed({ validForMs: 5000 }, [{ at: 60_000, type: "tick" }, observe(0, "x")]).status).toBe("stale");
    expect(believed({ validForMs: 5000 }, [observe(0, "x", true, { valid_for: "1m" })], 30_000).status).toBe("known");
    expect(
      believed({ layer: "memory", validForMs: 1 }, [observe(0, "x", true, { valid_for: "1s" })], 9000).status,
    ).toBe("known");
  });

  it("names the fact that expires next", () => {
    const project = projectOf({ facts: { a: { validForMs: 9000 }, b: { validForMs: 4000 }, c: { validForMs: 1000 } } });
    const events = ["a", "b", "c"].map((key) => observe(0, key));
    expect(nextExpiry(stateAfter(project, events, 1000).world)).toEqual({ key: "b", at: 4000 });
  });
});

describe("fusion", () => {
  it("pools witnesses, counting a certain one as 0.99", () => {
    const doubt = (at, source) => observe(at, "x", "open", { source, confidence: 0.95 });
    const belief = believed(DOOR, [observe(0, "x", "closed"), doubt(1, "camera"), doubt(2, "lidar")]);
    expect(belief).toMatchObject({ value: "open", conflict: true });
    expect(belief.confidence).toBeCloseTo((0.01 * 0.95 ** 2) / (0.01 * 0.95 ** 2 + 0.99 * 0.05 ** 2));
  });

  it("gains no certainty from a source that repeats itself under pool, but does under filter", () => {
    const twice = [0, 1].map((at) => observe(at, "x", "open", { confidence: 0.85 }));
    expect(believed(DOOR, twice).confidence).toBeCloseTo(0.85);
    expect(believed({ ...DOOR, fusion: "filter" }, twice).confidence).toBeCloseTo(0.9698, 4);
  });

  it("treats an effect as a transition under filter, and as superseding under pool", () => {
    const events = [observe(0, "x", undefined, { likelihood: { open: 0.6, closed: 0.2 } }), ran(1, "push")];
    expect(believed({ ...DOOR, fusion: "filter" }, events).confidence).toBeCloseTo(0.95);
    expect(believed(DOOR, events).confidence).toBeCloseTo(0.8);
  });

  it("averages numbers by weight", () => {
    const events = [
      observe(0, "x", 20, { source: "a", confidence: 0.9 }),
      observe(0, "x", 24, { source: "b", confidence: 0.3 }),
    ];
    expect(believed({ type: "number", fusion: "pool" }, events)).toMatchObject({ value: 21, confidence: 0.9 });
  });
});

describe("inference", () => {
  it.each(["latest", "pool", "filter"])("is capped, and alone is never known under %s unless trusted", (fusion) => {
    const belief = believed({ fusion, acceptsInference: true }, [infer(0, true, 1)]);
    expect([belief.status, belief.confidence]).toEqual(["uncertain", expect.closeTo(0.9)]);
    expect(believed({ fusion, acceptsInference: "trusted" }, [infer(0, true, 1)]).status).toBe("known");
  });

  it("cannot keep a filter known once the last observation is stale", () => {
    const events = [observe(0, "x"), infer(4000, true, 0.9), infer(8000, true, 0.9)];
    expect(believed({ fusion: "filter", validForMs: 5000, acceptsInference: true }, events).status).toBe("uncertain");
  });

  it("replaces a stale observation under latest, never a fresh one", () => {
    const fields = { type: "number", validForMs: 5000, acceptsInference: true };
    expect([4000, 5000].map((at) => believed(fields, [observe(0, "x", 63), infer(at, 5, 0.9)]).value)).toEqual([63, 5]);
  });
});

describe("for any reports", () => {
  const VALUES = ["a", "b", "c"];
  const SOURCES = ["s1", "s2", "s3"];
  const weight = fc.constantFrom(0, 0.2, 1, 65);
  const report = fc.record(
    {
      at: fc.nat(60_000),
      type: fc.constantFrom("observe", "observe", "infer"),
      key: fc.constant("x"),
      source: fc.constantFrom(...SOURCES),
      value: fc.constantFrom(...VALUES),
      confidence: fc.constantFrom(0, 0.3, 0.72, 0.95, 1),
      likelihood: fc.record({ a: weight, b: weight, c: weight }).filter(({ a, b, c }) => a + b + c > 0),
      valid_for: fc.constantFrom("2s", "1m"),
    },
    { requiredKeys: ["at", "type", "key", "source", "value"] },
  );
  const reports = fc.uniqueArray(report, { selector: ({ at }) => at, minLength: 1, maxLength: 30, size: "max" });
  const fact = (...fusions) =>
    fc.record({
      values: fc.constant(VALUES),
      acceptsInference: fc.constant(true),
      fusion: fc.constantFrom(...fusions),
      halfLifeMs: fc.constantFrom(undefined, 15_000),
      validForMs: fc.constantFrom(undefined, 20_000),
    });
  const RUNS = { seed: 3, numRuns: 600 };

  it("gives a distribution that sums to 1", () => {
    const property = fc.property(fact("pool", "filter"), reports, (fields, events) => {
      const { distribution, status } = believed(fields, events);
      fc.pre(status !== "stale");
      expect(distribution.reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
      expect(Math.min(...distribution)).toBeGreaterThanOrEqual(0);
    });
    fc.assert(property, RUNS);
  });

  it("does not depend on the order of arrival under pool and latest", () => {
    const orders = reports.chain((events) =>
      fc.tuple(fc.constant(events), fc.shuffledSubarray(events, { minLength: events.length })),
    );
    const property = fc.property(fact("pool", "latest"), orders, (fields, [events, shuffled]) => {
      expect(believed(fields, shuffled)).toEqual(believed(fields, events));
    });
    fc.assert(property, RUNS);
  });

  it("remembers no more than its sources allow", () => {
    const most = { latest: 2, pool: SOURCES.length, filter: 2 * SOURCES.length };
    const property = fc.property(fact("pool", "latest", "filter"), reports, (fields, events) => {
      const { world } = stateAfter(projectOf({ facts: { x: fields } }), events);
      expect(world.facts.get("x").reports.length).toBeLessThanOrEqual(most[fields.fusion]);
    });
    fc.assert(property, RUNS);
  });
});
