import { diffArrays } from "diff";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatCondition, type ProjectEdit, type ProjectFile } from "../../model";
import { bytesOf } from "../formats.testkit";
import { decodeText, readProject } from "../index";
import { edited, needs, skillFile, textsAfter } from "./edit.testkit";

const NAMES = ["s0", "s1", "s2"];
const ITEMS = ["a", "NOT b", "state:c", "n >= 2", 'note == "x, y"', "yes", "茶", "d#e", "*f"];
const RUNS = { seed: 5, numRuns: 60 };

const habits = fc.record({
  home: fc.constantFrom("ctxfst", "portable", "inline", "json", "entity"),
  list: fc.constantFrom("block", "flush", "flow", "spread"),
  indent: fc.constantFrom("  ", "    ", "\t"),
  quote: fc.constantFrom("", "'", '"'),
  comment: fc.constantFrom("", " # note, [really]"),
  lineEnds: fc.constantFrom(["\n"], ["\r\n"], ["\r"], ["\r\n", "\n", "\n"]),
  encoding: fc.constantFrom("utf-8", "bom", "utf-16"),
  hasFinalNewline: fc.boolean(),
  isLong: fc.boolean(),
});
type Habits = typeof habits extends fc.Arbitrary<infer T> ? T : never;

function listLines({ home, list, indent, quote, comment }: Habits): string[] {
  const [first, second] = ["old1", "old2"].map((item) => quote + item + quote);
  if (home === "portable") return ["metadata:", `${indent}ctxfst-preconditions: ${quote}old1, old2${quote}${comment}`];
  if (list === "flow") return [`preconditions: [${first}, ${second}]${comment}`];
  if (list === "spread")
    return ["preconditions: [", `${indent}${first},${comment}`, `${indent}${second}${comment}`, `${indent}]`];
  return [
    `preconditions:${comment}`,
    ...[first, second].map((item) => `${list === "flush" ? "" : indent}- ${item}${comment}`),
  ];
}

function linesByPath(style: Habits): Record<string, string[]> {
  const about = "keep ".repeat(style.isLong ? 300 : 1).trim();
  if (style.home === "json") {
    const skills = NAMES.map((name) => ({ name, preconditions: ["old1", "old2"], description: about }));
    return { "world.json": JSON.stringify({ skills }, null, style.list === "flow" ? "" : style.indent).split("\n") };
  }
  const fields = ["# keep", ...listLines(style), `description: ${about}`];
  const records = (key: string): string[] =>
    NAMES.flatMap((name) => [`- ${key}: ${name}`, ...fields.map((line) => `  ${line}`)]).map(
      (line) => style.indent + line,
    );
  if (style.home === "inline") return { "world.yaml": ["# keep", "skills:", ...records("name")] };
  if (style.home === "entity") return { "a.ctxfst.md": ["---", "entities:", ...records("id"), "---", "keep"] };
  return Object.fromEntries(
    NAMES.map((name) => [`${name}/SKILL.md`, ["---", `name: ${name}`, ...fields, "---", "keep"]]),
  );
}

function styledFiles(style: Habits): ProjectFile[] {
  return Object.entries(linesByPath(style)).map(([path, lines]) => {
    const whole = lines.map((line, index) => line + style.lineEnds[index % style.lineEnds.length]).join("");
    const text = (style.encoding === "utf-8" ? "" : "\uFEFF") + (style.hasFinalNewline ? whole : whole.trimEnd());
    return { path, bytes: style.encoding === "utf-16" ? new Uint8Array(Buffer.from(text, "utf16le")) : bytesOf(text) };
  });
}

const linesOf = (files: ProjectFile[]): string[] =>
  files.flatMap(({ bytes }) => decodeText(bytes).text.split(/(?<=\n|\r(?!\n))/));

const anyItem = fc.constantFrom(...ITEMS);
const anyName = fc.constantFrom(...NAMES);
const anyStep = fc.record({
  op: fc.constantFrom("add-item", "add-item", "remove-item", "set"),
  name: anyName,
  items: fc.uniqueArray(fc.constantFrom(...ITEMS, "old2"), { minLength: 1, maxLength: 3 }),
});

describe("edits to files in any style", () => {
  it("add an item on its own lines, and restore the bytes when it is removed", () => {
    const property = fc.property(habits, anyName, anyItem, (style, name, item) => {
      const files = styledFiles(style);
      const added = edited(files, needs(name, item));
      const hunks = diffArrays(linesOf(files), linesOf(added));
      expect(
        hunks.flatMap((hunk) => (hunk.removed ? hunk.value : [])).filter((line) => !line.includes("old2")),
      ).toEqual([]);
      expect(
        hunks.flatMap((hunk) => (hunk.added ? hunk.value : [])).filter((line) => !line.includes("old2")).length,
      ).toBeLessThan(2);
      expect(edited(added, needs(name, item, "remove-item"))).toEqual(files);
    });
    fc.assert(property, RUNS);
  });

  it("mean what a plain list would, one at a time or in a batch", () => {
    const property = fc.property(habits, fc.array(anyStep, { maxLength: 6 }), (style, steps) => {
      const expected = new Map(NAMES.map((name) => [name, ["old1", "old2"]]));
      const edits = steps.map(({ op, name, items }): ProjectEdit => {
        const [list = [], item = ""] = [expected.get(name), items[0]];
        const value = ["old1", ...items];
        const lists = {
          set: value,
          "add-item": [...new Set([...list, item])],
          "remove-item": list.filter((each) => each !== item),
        };
        expected.set(name, lists[op]);
        return op === "set" ? { op, kind: "skill", name, field: "preconditions", value } : needs(name, item, op);
      });
      const files = styledFiles(style);
      const kept = (each: ProjectFile[]): number => linesOf(each).join("").split("keep").length;
      for (const result of [edited(files, ...edits), edits.reduce((each, edit) => edited(each, edit), files)]) {
        const skills = [...readProject(result).skills.values()];
        expect(new Map(skills.map((skill) => [skill.name, skill.preconditions.map(formatCondition)]))).toEqual(
          expected,
        );
        expect(kept(result)).toBe(kept(files));
      }
    });
    fc.assert(property, RUNS);
  });

  it("change only the name in a rename, and restore the bytes when a copy is removed", () => {
    const property = fc.property(habits, anyName, (style, name) => {
      const files = styledFiles(style);
      const renamed = edited(files, { op: "rename", kind: "fact", name: "old1", to: "new1" });
      expect(linesOf(renamed)).toEqual(linesOf(files).map((line) => line.replaceAll("old1", "new1")));
      const copied = edited(files, { op: "duplicate", kind: "skill", name, as: "copy" });
      expect(readProject(copied).skills.get("copy")?.preconditions).toHaveLength(2);
      expect(edited(copied, { op: "remove", kind: "skill", name: "copy" })).toEqual(files);
    });
    fc.assert(property, RUNS);
  });
});

it("items between full-width commas are edited one by one", () => {
  const texts = { "a/SKILL.md": skillFile("a", "preconditions: [甲，乙，丙]\n") };
  expect(textsAfter(texts, needs("a", "乙", "remove-item"))["a/SKILL.md"]).toContain("[甲, 丙]");
  expect(textsAfter(texts, needs("a", "话 == 好，吗"))["a/SKILL.md"]).toMatch(/\[甲, 乙, 丙, ["']话/);
});
