// This entry is the browser's own decoder in the page. On Node, whose own misreads Windows-1252, it is the library's.
import { getBOMEncoding, labelToName, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { type Parsed, parsed, unreadable } from "../../model";
import { lineAt } from "./text";

/** How the bytes of one file are read. */
export interface Decoding {
  /** As the WHATWG Encoding Standard names it, in lower case. */
  encoding: string;
  /** The bytes of its byte order mark. */
  markLength: number;
  /** The user named this Unicode encoding, so damage is read as U+FFFD and is no reason to refuse the file. */
  allowsDamage: boolean;
}

/** Where a file stops being text in an encoding. */
export interface Undecodable {
  encoding: string;
  line: number;
  /** Pieces of that line and of later ones that are not ASCII, in which other encodings can be tried. */
  samples: Uint8Array[];
}

export interface DecodedText extends Decoding {
  /** Without the byte order mark; line ends are as they were saved. What cannot be decoded is U+FFFD. */
  text: string;
  undecodable: Undecodable | undefined;
}

export const REPLACEMENT = "\uFFFD";
const [LINE_FEED, CARRIAGE_RETURN, LAST_ASCII] = [10, 13, 127];
const CHECKED_AT_ONCE = 1 << 20;
const [MOST_SAMPLES, SAMPLE_BYTES, SAMPLE_LEAD] = [6, 200, 40];
/** These have no fixed place for ASCII, by which lines and cells are found. */
const UNSUPPORTED = ["replacement", "iso-2022-jp", "x-user-defined"];

export const isUtf16 = (encoding: string): boolean => encoding.startsWith("utf-16");
export const isMultibyte = (encoding: string): boolean => /^(big5|euc-|gb|shift_jis)/.test(encoding);
export const isUnicode = (encoding: string): boolean => encoding.startsWith("utf-");
export const encodingName = (encoding: string): string => labelToName(encoding) ?? encoding;

/** Takes any label of the Encoding Standard, such as `latin1` or `Shift_JIS`. */
export function parseEncoding(label: string): Parsed<string> {
  const encoding = normalizeEncoding(label);
  return encoding === null || UNSUPPORTED.includes(encoding)
    ? unreadable(`${label} is not an encoding that can be read. Try big5, gbk, shift_jis, euc-kr or windows-1252`)
    : parsed(encoding);
}

/** Turns any bytes into text, and leaves a byte order mark in it. For bytes that are checked already, or only glanced at. */
export function lenientDecoder(encoding: string): (bytes: Uint8Array) => string {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return (bytes) => decoder.decode(bytes);
}

/** Undefined unless the bytes are sound. With `mayBeCut`, they may end inside a character. */
export function decodeStrictly(bytes: Uint8Array, encoding: string, mayBeCut = false): string | undefined {
  return attemptDecoding(() =>
    new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes, { stream: mayBeCut }),
  );
}

function attemptDecoding(decode: () => string): string | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof TypeError || (error as Error).name === "TypeError" || error instanceof SyntaxError) return;
    throw error;
  }
}

/** Checks a part at a time, so that a large file never becomes one string. */
function isSound(bytes: Uint8Array, encoding: string, mayBeCut: boolean): boolean {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decodeAll = (): string => {
    for (let start = 0; start < bytes.length; start += CHECKED_AT_ONCE)
      decoder.decode(bytes.subarray(start, start + CHECKED_AT_ONCE), { stream: true });
    return mayBeCut ? "" : decoder.decode();
  };
  return attemptDecoding(decodeAll) !== undefined;
}

/** UTF-16 without a mark passes for UTF-8 that is half zeros, which no text is. */
const startsWithHalfZero = ([first, second]: Uint8Array): boolean =>
  second !== undefined && (first === 0) !== (second === 0);

/**
 * A byte order mark decides. Otherwise a file is UTF-8, unless the user has `named` an encoding. Even then a file with
 * sound UTF-8 beyond ASCII stays UTF-8, so that one name serves a mix of files, and outlives a file's conversion.
 */
export function decodingOf(bytes: Uint8Array, named?: string, mayBeCut = false): Decoding {
  const marked = getBOMEncoding(bytes);
  if (marked) return { encoding: marked, markLength: marked === "utf-8" ? 3 : 2, allowsDamage: named === marked };
  const keepsUtf8 =
    named === undefined ||
    (!startsWithHalfZero(bytes) &&
      (isUtf16(named) || bytes.some((byte) => byte > LAST_ASCII)) &&
      isSound(bytes, "utf-8", mayBeCut));
  const encoding = keepsUtf8 ? "utf-8" : named;
  return { encoding, markLength: 0, allowsDamage: encoding === named && isUnicode(encoding) };
}

/** For the encodings in which a line end is one byte. */
function* linesOf(bytes: Uint8Array): Generator<Uint8Array> {
  let start = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte !== LINE_FEED && byte !== CARRIAGE_RETURN) continue;
    yield bytes.subarray(start, index);
    if (byte === CARRIAGE_RETURN && bytes[index + 1] === LINE_FEED) index++;
    start = index + 1;
  }
  yield bytes.subarray(start);
}

function sampleOf(line: Uint8Array): Uint8Array | undefined {
  const first = line.findIndex((byte) => byte > LAST_ASCII);
  const start = Math.max(0, first - SAMPLE_LEAD);
  return first < 0 ? undefined : Uint8Array.from(line.subarray(start, start + SAMPLE_BYTES));
}

/** With `linesMayBeCut`, a line may end inside a character, as a record does when its writer is interrupted. */
export function findUndecodable(bytes: Uint8Array, encoding: string, linesMayBeCut = false): Undecodable | undefined {
  const head = (): Uint8Array[] => [Uint8Array.from(bytes.subarray(0, SAMPLE_BYTES * 2))];
  if (!isUtf16(encoding) && startsWithHalfZero(bytes)) return { encoding, line: 1, samples: head() };
  if (isSound(bytes, encoding, linesMayBeCut)) return undefined;
  if (isUtf16(encoding)) {
    const text = lenientDecoder(encoding)(bytes);
    return { encoding, line: lineAt(text, Math.max(0, text.indexOf(REPLACEMENT))), samples: head() };
  }
  let found: Undecodable | undefined;
  let line = 0;
  for (const content of linesOf(bytes)) {
    line++;
    const sample = sampleOf(content);
    if (!sample || (!found && isSound(content, encoding, linesMayBeCut))) continue;
    found ??= { encoding, line, samples: [] };
    if (found.samples.push(sample) === MOST_SAMPLES) break;
  }
  return found;
}

export function decodeText(bytes: Uint8Array, named?: string): DecodedText {
  const { encoding, markLength, allowsDamage } = decodingOf(bytes, named);
  const text = lenientDecoder(encoding)(bytes.subarray(markLength));
  const isSuspect = text.includes(REPLACEMENT) || startsWithHalfZero(bytes);
  const undecodable = isSuspect ? findUndecodable(bytes, encoding) : undefined;
  return { encoding, markLength, allowsDamage, text, undecodable };
}

/** Whether the file cannot be used until its encoding is named. */
export const isRefused = ({ undecodable, allowsDamage }: DecodedText): boolean =>
  undecodable !== undefined && !allowsDamage;

export const describeUndecodable = ({ encoding }: Pick<Undecodable, "encoding">): string =>
  `the file is not ${isUnicode(encoding) ? encodingName(encoding) : `UTF-8, nor ${encodingName(encoding)}`}`;
