import { expect, it } from "vitest";
import hant from "../widgets/glossary-zh-hant";
import { firstUses, type Stretch } from "./prose-terms";

const shown = (stretches: Stretch[]) =>
  stretches.map((each) => (typeof each === "string" ? each : `[${each.text}|${each.term}]`)).join("");

it("marks the first use of a term, across the texts of a step", () => {
  const split = firstUses(undefined);
  expect(shown(split("Facts go stale. A stale fact needs write-back."))).toBe(
    "[Facts|fact] go [stale|stale]. A stale fact needs [write-back|write-back].",
  );
  expect(shown(split("The gate reads each fact."))).toBe("The [gate|gate] reads each fact.");
});

it("leaves names, parts of words and everyday words alone", () => {
  const text = "open-gate, gate.open, door.state and a statement: where they live, and what they share";
  expect(firstUses(undefined)(text)).toEqual([text]);
});

it("takes the longest Chinese word", () => {
  expect(shown(firstUses(hant)("狀態機把狀態存起來，狀態不變"))).toBe("[狀態機|machine]把[狀態|state]存起來，狀態不變");
});
