import { expect, it } from "vitest";
import { diffRoutes } from "./route-diff";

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
