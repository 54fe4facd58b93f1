import { expect, it } from "vitest";
import { hitsIn } from "../widgets/hits";
import { excerptRange } from "./excerpt";

const LINES = Array.from({ length: 500 }, (_, number) => `line ${number} (ok)`).join("\n");
const shown = (text, keeps, sought) => text.slice(...excerptRange(text, keeps, hitsIn(text, sought)[0]));

it("shows a hit with the lines around it, wherever it is", () => {
  for (const keeps of ["start", "end"]) {
    expect(shown(LINES, keeps, "LINE 250 (").split("\n")).toEqual(LINES.split("\n").slice(247, 257));
    expect(shown(LINES, keeps, "line 0 ")).toMatch(/^line 0 /);
    expect(shown(LINES.replaceAll("\n", " "), keeps, "line 250 ")).toContain("line 249 (ok) line 250 (ok)");
  }
});

it("keeps the start or the end when nothing is found", () => {
  expect(shown(LINES, "start", "").split("\n")).toEqual(LINES.split("\n").slice(0, 10));
  expect(shown(LINES, "end", ".*").split("\n")).toEqual(LINES.split("\n").slice(-10));
});
