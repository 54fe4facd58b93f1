import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeLines } from "./folder-merge";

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
  ["neighbouring lines", "a\nb\nc\nd\n", "a\nb\nC"],
])("does not guess at %s", (_, mine, theirs) => {
  expect(merge("a\nb\nc\n", mine, theirs)).toBeUndefined();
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
