import { expect, it } from "vitest";
import { Column } from "./column";

it.each([
  ["equal", () => 7],
  ["close", (index) => 1.7e12 + index * 3],
  ["seconds apart", (index) => 1.7e12 + index * 1000],
  ["with a day's gap", (index) => index + (index > 5000 ? 864e5 : 0)],
  ["years apart", (index) => index * 4e10],
  ["fractional", (index) => 1.7e12 + index / 3],
  ["of both signs", (index) => (index % 3) - 1],
])("gives back numbers that are %s, exactly", (_, numberAt) => {
  const values = Array.from({ length: 40_000 }, (_, index) => numberAt(index));
  const column = new Column();
  for (const value of values) column.push(value);
  for (const index of [3, 39_999]) {
    values[index] = -5;
    column.set(index, -5);
  }
  const copy = Object.assign(new Column(), { state: structuredClone(column.state) });
  expect(copy.length).toBe(values.length);
  expect(values.findIndex((value, index) => copy.at(index) !== value)).toBe(-1);
});
