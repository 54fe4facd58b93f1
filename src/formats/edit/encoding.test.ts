import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bytesOf } from "../formats.testkit";
import { editableText, encodeLike } from "../index";

const raw = (text: string): Uint8Array => Uint8Array.from(text, (character) => character.charCodeAt(0));
const utf16 = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, "utf16le"));

describe("encodeLike", () => {
  it.each([
    ["a new file", null, "é\n", bytesOf("é\n")],
    ["a byte order mark and CRLF", bytesOf("\uFEFFa\r\nb"), "a\nx\nb", bytesOf("\uFEFFa\r\nx\r\nb")],
    ["mixed line ends", raw("a\r\nb\nc\r\nd\re\r\n"), "x\na\nB\nc\nd\ne\ny\n", raw("x\r\na\r\nB\nc\r\nd\re\r\ny\r\n")],
    ["an empty line after a lone CR", raw("a\rb\nc\n"), "a\n\nb\nc\n", raw("a\r\r\nb\nc\n")],
    ["UTF-16", utf16("\uFEFFa\r\nb\nc\r\n"), "a\nb\n😀\nc\n", utf16("\uFEFFa\r\nb\n😀\r\nc\r\n")],
    ["big-endian UTF-16", raw("\xfe\xff\0a"), "ab", raw("\xfe\xff\0a\0b")],
    ["Windows-1252", raw("caf\xe9\n"), "café\nthé\n", raw("caf\xe9\nth\xe9\n")],
    ["Windows-1252 that gains a character it lacks", raw("caf\xe9\n"), "café\n茶\n", bytesOf("café\n茶\n")],
    [
      "invalid UTF-8",
      raw("\xc3\xa9\na \xff\nb \xfe\n"),
      "é\na \uFFFD\nbb \uFFFD\n",
      raw("\xc3\xa9\na \xff\nbb \xfe\n"),
    ],
  ])("saves %s", (_habit, original, text, expected) => {
    expect(encodeLike(original, text)).toEqual(expected);
    expect(editableText(expected)).toBe(text);
  });

  it("gives back any bytes whose text is untouched", () => {
    const byte = fc.constantFrom(0, 10, 13, 97, 0xa9, 0xbb, 0xbf, 0xc3, 0xd8, 0xef, 0xfe, 0xff);
    const property = fc.property(fc.array(byte, { maxLength: 14 }), (values) => {
      const bytes = Uint8Array.from(values);
      expect(encodeLike(bytes, editableText(bytes))).toEqual(bytes);
    });
    fc.assert(property, { seed: 5, numRuns: 2000 });
  });

  it("keeps line ends when too many lines differ to compare them in order", () => {
    const added = "new\n".repeat(3000);
    expect(encodeLike(raw("a\nb\r\nc\n"), `${added}a\nb\nc\n`)).toEqual(raw(`${added}a\nb\r\nc\n`));
  });
});
