import { expect, it } from "vitest";
import { abridge, diffRoutes } from "./route-diff";

const SIGNS = { kept: "", added: "+", dropped: "-" };

it.each([
  ["abc", "abc", "a b c"],
  ["abc", "axc", "a -b +x c"],
  ["ab", "xab", "+x a b"],
  ["abc", "a", "a -b -c"],
  ["ab", "ba", "b a"],
  ["ab", "aba", "a b +a"],
])("shows %s against %s as %s", (before, after, shown) => {
  expect(
    diffRoutes([...before], [...after])
      .map(({ index, change }) => SIGNS[change] + (change === "dropped" ? before : after)[index])
      .join(" "),
  ).toBe(shown);
});

it("abridges a long route to where it differs", () => {
  const route = [..."abcdefghijklmnopqrst"];
  const shown = (after) =>
    abridge(diffRoutes(route, after)).map((item) => (item.change ? SIGNS[item.change] + after[item.index] : item));
  expect(shown(route.toSpliced(15, 0, "X"))).toEqual([14, "o", "+X", "p", 4]);
  expect(shown(route)).toEqual([..."abcdefghijkl", 8]);
});
