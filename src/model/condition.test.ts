import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatCondition, negate, parseCondition } from "./condition";
import { formatEffect, parseEffect } from "./effect";
import { declareFact, satisfies } from "./fact";
import { byCodePoint, matchesPattern } from "./key";
import { formatDuration, parseDuration, parseInstant } from "./time";

describe("conditions and effects", () => {
  it.each([
    ["not lit", "NOT lit"],
    ["!state: lit", "NOT state:lit"],
    ["nothing", "nothing"],
    ["not == 3", "not == 3"],
    ["door=open", "door == open"],
    ["NOT battery<15.0", "battery >= 15"],
    ["version == 1.10", "version == 1.10"],
    ["room == 'living room'", 'room == "living room"'],
    ["cafe\u0301", "caf\u00e9"],
  ])("spells %s as %s", (typed, canonical) => {
    expect(formatCondition(parseCondition(typed).value)).toBe(canonical);
  });

  it.each([
    ["door is open", /white space/],
    ["battery > full", /compares numbers/],
    ["door ==", /no value/],
    ["1 < x < 3", /two operators/],
    ["STALE door", /only triggers/],
    ["seen:{id}", /holds "\{"/],
    ["", /empty/],
  ])("refuses %j and says why", (typed, cause) => {
    expect(parseCondition(typed).problem).toMatch(cause);
  });

  it("reads the four effects, and no comparison", () => {
    const effects = ["lit", "NOT lit", "door = open", "UNKNOWN door"];
    expect(effects.map((text) => formatEffect(parseEffect(text).value))).toEqual(effects);
    expect(parseEffect("battery > 3").ok).toBe(false);
  });

  it("reads back what it writes, and a negation holds exactly when the condition does not", () => {
    const spec = declareFact("x", { type: "number" });
    const op = fc.constantFrom("==", "!=", "<", "<=", ">", ">=");
    const number = fc.integer({ min: -3, max: 3 });
    const property = fc.property(op, number, number, (op, value, actual) => {
      const condition = { key: "x", op, value };
      expect(parseCondition(formatCondition(condition)).value).toEqual(condition);
      expect(satisfies(negate(condition), actual, spec)).toBe(!satisfies(condition, actual, spec));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("keys", () => {
  it("matches a pattern as the same regular expression would", () => {
    const text = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
    const property = fc.property(text("a", "b", "*"), text("a", "b"), (pattern, key) => {
      expect(matchesPattern(pattern, key)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(key));
    });
    fc.assert(property, { seed: 2, numRuns: 2000 });
  });

  it("sorts by code point, not by UTF-16 unit", () => {
    expect(["😀", "ｚ", "a", "Z"].sort(byCodePoint)).toEqual(["Z", "a", "ｚ", "😀"]);
  });
});

describe("time", () => {
  it("reads and writes durations", () => {
    expect(["250ms", "5s", "1.5h", "3d"].map((text) => formatDuration(parseDuration(text).value))).toEqual([
      "250ms",
      "5s",
      "90m",
      "3d",
    ]);
    expect(parseDuration("30").problem).toMatch(/a number and a unit/);
  });

  it("reads one instant in any zone, and UTC where there is none", () => {
    const spellings = ["2026-08-01T12:00:00Z", "2026-08-01 20:00+0800", "2026-08-01T12:00:00.000000", 1785585600000];
    expect(spellings.map((text) => parseInstant(text).value)).toEqual(spellings.map(() => 1785585600000));
    expect(["2026-02-30", "01/02/2026", 1e300].map((text) => parseInstant(text).ok)).toEqual([false, false, false]);
  });
});
