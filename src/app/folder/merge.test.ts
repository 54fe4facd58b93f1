import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeLines } from "./merge";
import { mergeWithMarks } from "./merge-by-hand";
import { mergeMarkLine } from "./merge-marks";

function merge(base: string, mine: string, theirs: string, encoding: BufferEncoding = "utf8") {
  const merged = mergeLines(Buffer.from(base, encoding), Buffer.from(mine, encoding), Buffer.from(theirs, encoding));
  return merged && Buffer.from(merged).toString(encoding);
}

test.each(["utf8", "latin1", "utf16le"] as const)("keeps both changes and every other byte in %s", (encoding) => {
  expect(merge("a\r\né\r\nc", "a\r\nnew\r\né\r\nc", "a\r\né\r\nC\r\n", encoding)).toBe("a\r\nnew\r\né\r\nC\r\n");
});

test("takes once what both sides did alike", () => {
  expect(merge("a\nb\nc\n", "A\nb\nc\n", "A\nb\n")).toBe("A\nb\n");
});

test.each([
  ["one line changed twice", "a\nB\nc\n", "a\nβ\nc\n"],
  ["two lines added at one place", "a\nx\nb\nc\n", "a\ny\nb\nc\n"],
  ["a changed line deleted", "a\nB\nc\n", "a\nc\n"],
  ["a line added after one that has lost its end", "a\nb\nc\nd\n", "a\nb\nC"],
])("does not guess at %s", (_, mine, theirs) => {
  expect(merge("a\nb\nc\n", mine, theirs)).toBeUndefined();
});

test("keeps a first contract and a description that changed in the line above it", () => {
  const skill = (description: string, contract = "") => `---\nname: a\ndescription: ${description}\n${contract}---\n`;
  const contract = "metadata:\n  ctxfst-preconditions: lit\n";
  expect(merge(skill("Old."), skill("Old.", contract), skill("New."))).toBe(skill("New.", contract));
  expect(merge("a\nb\nc\n", "A\nb\nC\n", "a\nB\nc\n")).toBe("A\nB\nC\n");
});

test("merges however many lines have changed", () => {
  const lines = (word: string) => Array.from({ length: 10_000 }, (_, index) => `${word} ${index}\n\n`).join("");
  expect(merge(`${lines("old")}end\n`, `${lines("new")}end\n`, `${lines("old")}END\n`)).toBe(`${lines("new")}END\n`);
});

test("for a merge by hand, marks only the overlap, in the file's own line ends", () => {
  const [base, mine, theirs] = ["a\r\nb\r\nc", "A\r\nb\r\nmine", "a\r\nb\r\ntheirs"].map((text) => Buffer.from(text));
  const marked = mergeWithMarks(base, mine, theirs);
  const lines = [
    "A",
    "b",
    "<<<<<<< Your change here",
    "mine",
    "=======",
    "theirs",
    ">>>>>>> The change on the disk",
    "",
  ];
  expect(String(Buffer.from(marked))).toBe(lines.join("\r\n"));
  expect([mergeMarkLine(marked), mergeMarkLine(mine)]).toEqual([3, undefined]);
});

test("changes either side of an untouched line always merge", () => {
  const part = (letters: string[]) =>
    fc.array(fc.constantFrom(...letters), { maxLength: 6 }).map((lines) => lines.map((line) => `${line}\n`).join(""));
  const [top, bottom] = [part(["a", "b", "c"]), part(["x", "y", "z"])];
  fc.assert(
    fc.property(top, top, bottom, bottom, (head, myHead, tail, theirTail) => {
      const merged = merge(`${head}-\n${tail}`, `${myHead}-\n${tail}`, `${head}-\n${theirTail}`);
      expect(merged).toBe(`${myHead}-\n${theirTail}`);
    }),
    { seed: 5 },
  );
});

test("a file that one side converted to UTF-8 is never merged into a mix of encodings", () => {
  const latin1 = (text) => new Uint8Array(Buffer.from(text, "latin1"));
  const [base, disk] = [latin1("café\n-\n-\n"), latin1("café\n-\n-\nthé\n")];
  const mine = new TextEncoder().encode("café\n-\n-\n");
  expect(mergeLines(base, mine, disk)).toBeUndefined();
  expect(Buffer.from(mergeWithMarks(base, mine, disk, "windows-1252")).toString()).toBe("café\n-\n-\nthé\n");
});
