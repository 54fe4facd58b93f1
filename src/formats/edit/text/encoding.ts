import { isomorphicDecode } from "@exodus/bytes/encoding-lite.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import { diffArrays } from "diff";
import {
  type DecodedText,
  decodeStrictly,
  decodeText,
  describeUndecodable,
  encodingName,
  isMultibyte,
  isRefused,
  isUnicode,
  isUtf16,
  REPLACEMENT,
} from "../../syntax/decoding";
import { joinBytes } from "../../syntax/text";

/** Comparing lines is quadratic in the number that differ. Past this many, lines are matched by their text alone. */
const MAX_DIFFERING_LINES = 2000;
const [CR, LF] = [13, 10];

interface Line {
  text: string;
  /** Without the line end. */
  bytes: Uint8Array;
  end: string;
}

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");

/** A file's text without its byte order mark, and with `\n` for every line end. */
export const editableText = (bytes: Uint8Array, named?: string): string => withLineFeeds(decodeText(bytes, named).text);

/** The text has a character that the file's encoding cannot hold. */
export class LackedCharacter extends Error {
  constructor(encoding: string, character: string) {
    super(`it is saved as ${encodingName(encoding)}, which cannot hold "${character}" there`);
  }
}

/** Undefined unless the bytes would read back as the same text. Shift_JIS, for one, writes ¥ as a backslash. */
function encodeLegacy(text: string, encoding: string): Uint8Array | undefined {
  const encoder = (isMultibyte(encoding) ? createMultibyteEncoder : createSinglebyteEncoder)(encoding);
  try {
    const bytes = encoder(text);
    return decodeStrictly(bytes, encoding) === text ? bytes : undefined;
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

function encode(text: string, encoding: string): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  if (encoding === "utf-16le") return utf16fromStringLoose(text, "uint8-le");
  if (encoding === "utf-16be") return utf16fromStringLoose(text, "uint8-be");
  const bytes = encodeLegacy(text, encoding);
  if (bytes) return bytes;
  throw new LackedCharacter(encoding, [...text].find((character) => !encodeLegacy(character, encoding)) ?? text);
}

function usualLineEnd(text: string): string {
  const counts = new Map<string, number>();
  for (const [end] of text.matchAll(/\r\n?|\n/g)) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "\n";
}

function linesOf(bytes: Uint8Array, { text, encoding, markLength }: DecodedText): Line[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const width = isUtf16(encoding) ? 2 : 1;
  const endsLine = (at: number): boolean => {
    if (at + width > bytes.length) return false;
    const unit = width === 1 ? view.getUint8(at) : view.getUint16(at, encoding === "utf-16le");
    return unit === CR || unit === LF;
  };
  const parts = text.split(/(\r\n?|\n)/);
  const lines: Line[] = [];
  let start = markLength;
  for (let index = 0; index < parts.length; index += 2) {
    let stop = start;
    while (stop < bytes.length && !endsLine(stop)) stop += width;
    const end = parts[index + 1] ?? "";
    lines.push({ text: parts[index] ?? "", bytes: bytes.subarray(start, stop), end });
    start = stop + end.length * width;
  }
  return lines;
}

/** For each new line, the old line that it is, or that it was edited from. */
function findOrigins(old: readonly Line[], texts: string[]): (Line | undefined)[] {
  const oldTexts = old.map(({ text }) => text);
  const hunks = diffArrays(oldTexts, texts, { maxEditLength: MAX_DIFFERING_LINES });
  const byText = new Map(old.map((line) => [line.text, line]));
  if (hunks === undefined) return texts.map((text) => byText.get(text));
  let position = 0;
  let replaced: Line[] = [];
  return hunks.flatMap(({ added, removed, value }) => {
    if (added) return value.map((text, index) => replaced[index] ?? beyondAsciiOnly(byText.get(text)));
    const lines = old.slice(position, position + value.length);
    position += value.length;
    replaced = removed ? lines : [];
    return removed ? [] : lines;
  });
}

/** A moved line takes its bytes along, since they may be invalid, or one of two spellings of a character. */
const beyondAsciiOnly = (line: Line | undefined): Line | undefined =>
  line && /\P{ASCII}/u.test(line.text) ? line : undefined;

/** Invalid UTF-8 survives in an edited line too, wherever its run of non-ASCII characters is untouched. */
function encodeLine(text: string, origin: Line | undefined, encoding: string): Uint8Array[] {
  if (origin?.text === text) return [origin.bytes];
  if (encoding !== "utf-8" || !origin?.text.includes(REPLACEMENT)) return [encode(text, encoding)];
  const runs = [...isomorphicDecode(origin.bytes).matchAll(/\P{ASCII}+/gu)].map((run) => {
    const bytes = origin.bytes.subarray(run.index, run.index + run[0].length);
    return { bytes, text: new TextDecoder().decode(bytes) };
  });
  return text.split(/(\P{ASCII}+)/u).map((part) => {
    const index = runs.findIndex((run) => run.text === part);
    return (index < 0 ? undefined : runs.splice(index, 1)[0]?.bytes) ?? encode(part, encoding);
  });
}

function encodeAs(original: Uint8Array, decoded: DecodedText, text: string): Uint8Array {
  const { encoding } = decoded;
  const mark = decoded.markLength > 0 ? "\uFEFF" : "";
  const isIntact = isUnicode(encoding) && !decoded.undecodable;
  if (isIntact && !decoded.text.includes("\r")) return encode(mark + text, encoding);
  const usual = usualLineEnd(decoded.text);
  const isRegular = withLineFeeds(decoded.text).replaceAll("\n", usual) === decoded.text;
  if (isRegular && isIntact) return encode(mark + text.replaceAll("\n", usual), encoding);

  const texts = text.split("\n");
  const origins = findOrigins(linesOf(original, decoded), texts);
  let previousEnd = "";
  const chunks = texts.flatMap((line, index) => {
    const origin = origins[index];
    const own = index === texts.length - 1 ? "" : origin?.end || usual;
    // An empty line's \n would join the \r before it into one line end.
    previousEnd = previousEnd === "\r" && line === "" && own === "\n" ? "\r\n" : own;
    const content = encodeLine(line, origin, encoding);
    return [...content, encode(previousEnd, encoding)];
  });
  return joinBytes([encode(mark, encoding), ...chunks]);
}

/**
 * Edited text as bytes, saved the way `original` was, whose encoding the user may have `named`. Untouched lines keep
 * their bytes and their own line ends. Throws rather than change the encoding, or write to a file that was not decoded.
 */
export function encodeLike(original: Uint8Array | null, text: string, named?: string): Uint8Array {
  if (original === null) return encode(text, "utf-8");
  const decoded = decodeText(original, named);
  if (isRefused(decoded)) throw new Error(`${describeUndecodable(decoded)}, so choose its encoding first`);
  const bytes = encodeAs(original, decoded, text);
  // A few legacy characters by themselves are also sound UTF-8, and would be read back as that.
  if (!isUnicode(decoded.encoding) && editableText(bytes, named) !== text)
    throw new LackedCharacter(decoded.encoding, /\P{ASCII}/u.exec(text)?.[0] ?? text);
  return bytes;
}
