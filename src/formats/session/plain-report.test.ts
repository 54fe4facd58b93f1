import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEvent } from "./event";
import { PlainReports } from "./plain-report";

const digits = (max) => fc.nat(max).map((number) => String(number).padStart(2, "0"));
const time = fc
  .tuple(digits(13), digits(32), digits(25), digits(61), digits(61), fc.constantFrom("Z", ".079Z", ".5Z", "+02:00", ""))
  .map(([month, day, hour, minute, second, end]) => `2026-${month}-${day}T${hour}:${minute}:${second}${end}`);
const mostly = (...sound) =>
  fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(...sound) },
    fc.constantFrom(null, "", "a b", "e\u0301", 7, -1, [1], {}),
  );

const report = fc.record(
  {
    at: fc.oneof(time, time, mostly(0, 1.5, 1e15, "12")),
    type: fc.constantFrom("observe", "infer"),
    key: mostly("door", "水"),
    value: mostly("open", true, 3),
    source: mostly("eye"),
    confidence: mostly(0, 0.5, 1),
    valid_for: mostly("5s"),
    id: mostly("a"),
  },
  { requiredKeys: ["at", "type", "key"] },
);

test("the short cut gives what the validator gives, or leaves the record as it was", () => {
  const reports = new PlainReports();
  let taken = 0;
  const property = fc.property(report, (record) => {
    const copy = { ...record };
    const event = reports.read(copy);
    if (event) taken++;
    expect(event ? { ok: true, value: event } : copy).toEqual(event ? parseEvent(record) : record);
  });
  fc.assert(property, { seed: 6, numRuns: 3000 });
  expect(taken).toBeGreaterThan(500);
});
