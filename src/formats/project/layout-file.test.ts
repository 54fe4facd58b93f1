import { expect, test } from "vitest";
import { readLayout, writeLayout } from "./layout-file";

const read = (text: string) => readLayout(new TextEncoder().encode(text));

const VERSION_1 = `{
  "version": 1,
  "skillsAndFacts": {
    "fact:water.hot": [220, -14],
    "skill:say \\"hi\\"": [0, 0]
  },
  "skillsOnly": {
    "skill:boil": [12, 40]
  }
}
`;

test("writes back the bytes that it read, one node a line and sorted", () => {
  const { layout, problem } = read(VERSION_1);
  expect(problem).toBeUndefined();
  expect(layout.skillsAndFacts.get("fact:water.hot")).toEqual({ x: 220, y: -14 });
  const shuffled = { ...layout, skillsAndFacts: new Map([...layout.skillsAndFacts].reverse()) };
  expect(new TextDecoder().decode(writeLayout(shuffled))).toBe(VERSION_1);
});

test("nothing placed is no file", () => {
  expect(readLayout(null).problem).toBeUndefined();
  expect(writeLayout(readLayout(null).layout)).toBeNull();
});

test.each([
  ["a merge conflict", VERSION_1.replace('  "skillsOnly"', '<<<<<<< HEAD\n  "skillsOnly"'), 7, "not valid JSON"],
  ["an empty file", "", 1, "not valid JSON"],
  ["endless brackets", "[".repeat(200_000), 1, "not a JSON object"],
  ["a newer version", VERSION_1.replace(": 1", ": 2"), 2, "newer"],
  ["no version", "{}", 1, '"version" must be 1'],
  ["a list of nodes", '{"version": 1, "skillsOnly": []}', 1, "a position for each node"],
  ["a word for a number", VERSION_1.replace("220", '"far"'), 4, "fact:water.hot"],
  ["a place out of reach", VERSION_1.replace("40", "1e99"), 8, "skill:boil"],
])("%s is reported at its line, and places nothing", (_, text, line, words) => {
  const { layout, problem } = read(text);
  expect(problem).toMatchObject({ line, message: expect.stringContaining(words) });
  expect(writeLayout(layout)).toBeNull();
});
