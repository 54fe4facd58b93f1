import { diffArrays } from "diff";
import { type DecodedText, decodeText, type Encoding, joinBytes, REPLACEMENT } from "../syntax/text";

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
export const editableText = (bytes: Uint8Array): string => withLineFeeds(decodeText(bytes).text);

const WINDOWS_1252 = new TextDecoder("windows-1252").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

function encode(text: string, encoding: Encoding): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  if (encoding === "windows-1252") return Uint8Array.from(text, (character) => WINDOWS_1252.indexOf(character));
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) {
    view.setUint16(index * 2, text.charCodeAt(index), encoding === "utf-16le");
  }
  return new Uint8Array(view.buffer);
}

/** Only a Windows-1252 file can lack a character. */
export const lackedCharacter = (encoding: Encoding, text: string): string | undefined =>
  encoding === "windows-1252" ? [...text].find((character) => !WINDOWS_1252.includes(character)) : undefined;

function usualLineEnd(text: string): string {
  const counts = new Map<string, number>();
  for (const [end] of text.matchAll(/\r\n?|\n/g)) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "\n";
}

function linesOf(bytes: Uint8Array, { text, encoding, hasBom }: DecodedText): Line[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const width = encoding.startsWith("utf-16") ? 2 : 1;
  const endsLine = (at: number): boolean => {
    if (at + width > bytes.length) return false;
    const unit = width === 1 ? view.getUint8(at) : view.getUint16(at, encoding === "utf-16le");
    return unit === CR || unit === LF;
  };
  const parts = text.split(/(\r\n?|\n)/);
  const lines: Line[] = [];
  let start = hasBom ? encode("\uFEFF", encoding).length : 0;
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
    if (added) return value.map((text, index) => replaced[index] ?? damagedOnly(byText.get(text)));
    const lines = old.slice(position, position + value.length);
    position += value.length;
    replaced = removed ? lines : [];
    return removed ? [] : lines;
  });
}

/** A moved line takes its invalid bytes along. */
const damagedOnly = (line: Line | undefined): Line | undefined => (line?.text.includes(REPLACEMENT) ? line : undefined);

/** Invalid UTF-8 survives in an edited line too, wherever its run of non-ASCII characters is untouched. */
function encodeLine(text: string, origin: Line | undefined, encoding: Encoding): Uint8Array[] {
  if (origin?.text === text) return [origin.bytes];
  if (encoding !== "utf-8" || !origin?.text.includes(REPLACEMENT)) return [encode(text, encoding)];
  const runs = [...new TextDecoder("windows-1252").decode(origin.bytes).matchAll(/\P{ASCII}+/gu)].map((run) => {
    const bytes = origin.bytes.subarray(run.index, run.index + run[0].length);
    return { bytes, text: new TextDecoder().decode(bytes) };
  });
  return text.split(/(\P{ASCII}+)/u).map((part) => {
    const index = runs.findIndex((run) => run.text === part);
    return (index < 0 ? undefined : runs.splice(index, 1)[0]?.bytes) ?? encode(part, encoding);
  });
}

/**
 * Edited text as bytes, saved the way `original` was. Untouched lines keep their bytes and their own line ends.
 * A Windows-1252 file becomes UTF-8 if the text holds a character that it cannot.
 */
export function encodeLike(original: Uint8Array | null, text: string): Uint8Array {
  if (original === null) return encode(text, "utf-8");
  const decoded = decodeText(original);
  const encoding = lackedCharacter(decoded.encoding, text) === undefined ? decoded.encoding : "utf-8";
  const mark = decoded.hasBom ? "\uFEFF" : "";
  const usual = usualLineEnd(decoded.text);
  const isRegular = withLineFeeds(decoded.text).replaceAll("\n", usual) === decoded.text;
  if (isRegular && !decoded.text.includes(REPLACEMENT)) return encode(mark + text.replaceAll("\n", usual), encoding);

  const texts = text.split("\n");
  const origins = findOrigins(linesOf(original, decoded), texts);
  let previousEnd = "";
  const chunks = texts.flatMap((line, index) => {
    const origin = origins[index];
    const own = index === texts.length - 1 ? "" : origin?.end || usual;
    // An empty line's \n would join the \r before it into one line end.
    previousEnd = previousEnd === "\r" && line === "" && own === "\n" ? "\r\n" : own;
    const content = encodeLine(line, encoding === decoded.encoding ? origin : undefined, encoding);
    return [...content, encode(previousEnd, encoding)];
  });
  return joinBytes([encode(mark, encoding), ...chunks]);
}
