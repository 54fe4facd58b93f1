import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { Findings } from "./findings";
import { toPlain } from "./tree";
import { parseYaml, YamlLines } from "./yaml-parse";
import { readYamlTree } from "./yaml-tree";

function read(text: string, batchCharacters: number) {
  const findings = new Findings("world.yaml");
  return { tree: readYamlTree(text, findings, 0, { batchCharacters }), diagnostics: findings.diagnostics };
}

const SCALARS = [
  "a",
  "1.10",
  "yes",
  "",
  "~",
  "'q #'",
  '"x\\ty"',
  "b # note",
  "*p",
  "*q",
  "&p c",
  "&q [d, *p]",
  "!door",
];
const VALUES = [
  ...SCALARS,
  "{ k: v, <<: *p }",
  "[a，b]",
  "|\n@ one\n\n@ two",
  ">-\n@ one",
  "long\n@ text",
  "[a,\n@ b]",
];
const KEYS = ["a", "b", "name", "<<", "<<", '"at.{room}"', "&q k", "*p ", "[x]", "!t k", "? e\n@"];
const PROPS = ["", "", "", "", "", " &p", " &q", " # why", " !!map", " !custom"];
const GAPS = ["", "", "", "", "\n", "# left\n", "@# level\n", "@    # deep\n", "\n\n"];

/** Text that follows a key or a dash. `@` stands for the indent. */
const { value } = fc.letrec<{ value: string; map: string; list: string; block: string }>((tie) => {
  const item = (lead: fc.Arbitrary<string>) =>
    fc.tuple(fc.constantFrom(...GAPS), lead, tie("value")).map(([gap, start, rest]) => `${gap}@${start}${rest}`);
  const items = (lead: fc.Arbitrary<string>) =>
    fc.array(item(lead), { minLength: 1, maxLength: 6 }).map((lines) => lines.join(""));
  return {
    map: items(fc.constantFrom(...KEYS).map((key) => `${key}:`)),
    list: items(fc.constant("-")),
    block: fc
      .tuple(fc.constantFrom(...PROPS), fc.oneof(tie("map"), tie("list")))
      .map(([props, lines]) => `${props}\n${lines.replaceAll("@", "@  ")}`),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...VALUES).map((text) => ` ${text}\n`),
      tie("block"),
    ),
  };
});

const documents = fc
  .tuple(
    fc.constantFrom("", "", "---\n", "%YAML 1.1\n---\n", "# top\n", "--- &p\n"),
    fc.array(fc.tuple(fc.constantFrom("skills", "facts", "<<"), value), { minLength: 1, maxLength: 4 }),
    fc.constantFrom("", "", "", "...\n", "---\nb: 1\nc: 2\nd: 3\n"),
    fc.constantFrom("\n", "\r\n"),
    fc.boolean(),
  )
  .map(([head, entries, tail, lineEnd, isCompact]) => {
    const text = `${head}${entries.map(([key, rest]) => `${key}:${rest}`).join("")}${tail}`.replaceAll("@", "");
    return (isCompact ? text.replace(/^( *)-\n\1 {2}(?=\S)/gm, "$1- ") : text).replaceAll("\n", lineEnd);
  });

const batchSizes = fc.integer({ min: 1, max: 40 });

test("reading in batches gives the tree and the warnings of a whole parse", () => {
  let sound = 0;
  fc.assert(
    fc.property(documents, batchSizes, (text, size) => {
      const whole = read(text, Number.POSITIVE_INFINITY);
      if (whole.tree) sound++;
      if (whole.tree) expect(read(text, size)).toEqual(whole);
      else expect(read(text, size).tree).toBeUndefined();
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(sound).toBeGreaterThan(100);
});

test("a damaged file gets the error of a whole parse, or one further up", () => {
  const slips = fc.constantFrom(" ", "\t", "\n", ":", ": ", "- ", "[", "]", '"', "#", "&p ", "? ", "");
  fc.assert(
    fc.property(documents, fc.nat(), slips, batchSizes, (sound, place, slip, size) => {
      const at = place % sound.length;
      const text = sound.slice(0, at) + slip + sound.slice(slip === "" ? at + 1 : at);
      const [whole, batched] = [read(text, Number.POSITIVE_INFINITY), read(text, size)];
      const [wholeLine = 0, line = 0] = [whole, batched].map(({ diagnostics }) => diagnostics.at(-1)?.line);
      if (whole.tree || batched.tree || line >= wholeLine) expect(batched).toEqual(whole);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test("a long block leaves the parser as it goes, and a slip in it ends the parse", () => {
  const skills = "  - name: a\n    cost: low\n".repeat(1000);
  const batchesOf = (text: string) => {
    const [lines, sizes] = [new YamlLines(), [] as number[]];
    const { fault } = parseYaml(text, lines, { characters: 260, read: ({ items }) => sizes.push(items.length) });
    return { fault, sizes, lineCount: lines.lineStarts.length };
  };
  const { sizes } = batchesOf(`skills:\n${skills}`);
  expect(sizes.reduce((sum, size) => sum + size)).toBeGreaterThan(980);
  expect(Math.max(...sizes)).toBeLessThan(15);
  const slipped = batchesOf(`skills:\n  - name: a: b\n${skills}`);
  expect(slipped.fault?.message).toContain("Nested mappings");
  expect(slipped.lineCount).toBeLessThan(50);
});

test.each(["", "%YAML 1.1\n---\n"])("words have the types that the library gives them, after %j", (head) => {
  const text = `${head}[door, y, N, Yes, no, ON, off, true, FALSE, tRue, Null, nullable, e5, E-1, e, .inf, 0x1F]`;
  expect(toPlain(read(text, 10).tree)).toEqual(parse(text));
});
