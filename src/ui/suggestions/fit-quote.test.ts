import { expect, test } from "vitest";
import { fitQuote } from "./fit-quote";

const fitted = (before, after, width) =>
  Object.values(
    fitQuote({ before, name: "boil", after }, (quote) => Object.values(quote).join("").length <= width),
  ).join("");

test.each([
  [99, "Always remember to run boil before pouring anything."],
  [30, "… to run boil before pouring …"],
  [20, "… run boil before …"],
])("a quote in %i characters keeps whole words around the name", (width, text) => {
  expect(fitted("Always remember to run ", " before pouring anything.", width)).toBe(text);
});

test("text without spaces is cut between its characters", () => {
  expect(fitted("請務必先執行", "然後再倒水", 11)).toBe("…執行boil然後 …");
});
