import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeText, editableText, encodeLike } from "../..";
import { bytesOf } from "../../formats.testkit";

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
  ])("saves %s", (_habit, original, text, expected) => {
    expect(encodeLike(original, text)).toEqual(expected);
    expect(editableText(expected)).toBe(text);
  });

  it.each([
    ["windows-1252", "caf\xe9\n", "café\n5 € d’or\n", "caf\xe9\n5 \x80 d\x92or\n"],
    ["big5", "\xaa\xf9\r\n", "門功\n", "\xaa\xf9\xa5\x5c\r\n"],
    ["big5", "a\n", "a門\n", "a\xaa\xf9\n"],
    // Big5 has two spellings of 十, and Hong Kong's characters can be read but not written.
    ["big5", "\xa2\xcc\n\x87\x40\n", "門\n十\n䏰\n", "\xaa\xf9\n\xa2\xcc\n\x87\x40\n"],
    ["gbk", "\xc3\xc5\xbf\xaa\n", "门开了\n", "\xc3\xc5\xbf\xaa\xc1\xcb\n"],
    ["utf-16le", "a\0", "ab", "a\0b\0"],
    ["utf-8", "\xc3\xa9\na \xff\nb \xfe\n", "é\na \uFFFD\nbb \uFFFD\n", "\xc3\xa9\na \xff\nbb \xfe\n"],
  ])("saves in %s, once it is named (%#)", (named, original, text, expected) => {
    expect(encodeLike(raw(original), text, named)).toEqual(raw(expected));
    expect(editableText(raw(expected), named)).toBe(text);
  });

  it.each([
    [undefined, "\xaa\xf9", "a", "the file is not UTF-8"],
    ["windows-1252", "caf\xe9", "café茶", 'windows-1252, which cannot hold "茶"'],
    ["shift_jis", "\x94\xe0", "扉¥", 'Shift_JIS, which cannot hold "¥"'],
    // In GBK, this one character is also sound UTF-8.
    ["gbk", "\xc3\xc5", "模", 'GBK, which cannot hold "模"'],
  ])("refuses what would not read back under %s", (named, original, text, cause) => {
    expect(() => encodeLike(raw(original), text, named)).toThrow(cause);
  });

  it("gives back any bytes whose text is untouched", () => {
    const byte = fc.constantFrom(0, 10, 13, 97, 0xa9, 0xbb, 0xbf, 0xc3, 0xd8, 0xef, 0xfe, 0xff);
    const property = fc.property(fc.array(byte, { maxLength: 14 }), (values) => {
      const bytes = Uint8Array.from(values);
      const named = decodeText(bytes).encoding;
      expect(encodeLike(bytes, editableText(bytes, named), named)).toEqual(bytes);
    });
    fc.assert(property, { seed: 5, numRuns: 2000 });
  });

  it("keeps line ends when too many lines differ to compare them in order", () => {
    const added = "new\n".repeat(3000);
    expect(encodeLike(raw("a\nb\r\nc\n"), `${added}a\nb\nc\n`)).toEqual(raw(`${added}a\nb\r\nc\n`));
  });
});
