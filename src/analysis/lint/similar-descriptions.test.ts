import { describe, expect, it } from "vitest";
import { filesOf, lint } from "../analysis.testkit";

function similar(descriptions: Record<string, string>) {
  const texts = Object.entries(descriptions).map(([name, text]) => [
    `${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: ${text}\n---\n`,
  ]);
  return lint(filesOf(Object.fromEntries(texts))).filter(({ code }) => code === "similar-description");
}

describe("similar-description", () => {
  it.each([
    ["Plans the meals for a week.", "Plans the meals for a week."],
    ["Review code for bugs and style problems.", "Use when the user wants to check code for style issues and bugs."],
    ["根据家里的口味安排一周的菜单，并列出购物清单。", "根据家里的口味安排一周菜单，然后列出购物清单。"],
  ])("flags %j and %j", (one, two) => expect(similar({ one, two })).toMatchObject([{ file: "two/SKILL.md", line: 3 }]));

  it.each([
    ["Plans the meals for a week.", "Washes the dishes after a meal."],
    [
      "Convert a table from CSV to JSON, keeping every column.",
      "Convert a table from JSON to CSV, keeping every column.",
    ],
    [
      "Send, search and archive messages and threads in Slack.",
      "Send, search and archive messages and threads in Teams.",
    ],
    ["把中文翻译成英文。", "把英文翻译成中文。"],
    ["根据家里的口味安排一周的菜单。", "根据冰箱里的食材列出购物清单。"],
    ["Plans the meals.", "Plans the meals.\ndisable-model-invocation: true"],
  ])("lets %j and %j be", (one, two) => expect(similar({ one, two })).toEqual([]));

  it("takes a word of the skill's name as enough to choose by", () => {
    const text = (place) => `Build the site, run its checks, upload the files and switch ${place} over to them.`;
    expect(similar({ "ship-staging": text("staging"), "ship-production": text("production") })).toEqual([]);
  });

  it("reports a group once", () => {
    const copies = Array.from({ length: 300 }, (_, index) => [`copy-${index}`, "Fill in the description."]);
    expect(similar(Object.fromEntries(copies))).toMatchObject([
      { message: expect.stringContaining("and 298 other skills have the same description") },
    ]);
  });
});
