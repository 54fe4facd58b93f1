import { diff3Merge, diffIndices, type MergeRegion } from "node-diff3";
import { decodeText } from "../../formats";

type Conflict = NonNullable<MergeRegion<string>["conflict"]>;

const BYTES_AT_ONCE = 8192;
const LAST_ASCII = 127;

export const linesOf = (text: string): string[] => (text === "" ? [] : text.split(/(?<=\n)/));

/** One character a byte, so that no encoding or line end is changed on the way. */
function byteLinesOf(bytes: Uint8Array): string[] {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_ONCE));
  return linesOf(text);
}

/**
 * Merges changes that only lie side by side, which diff3 calls a conflict: a header has one field a line, so
 * neighbours are unrelated. Undefined if a line was changed twice, or both sides added lines at one place.
 */
function mergeNeighbours({ o: base, a: mine, b: theirs }: Conflict): string[] | undefined {
  const hunks = [...diffIndices(base, mine), ...diffIndices(base, theirs)]
    .map(({ buffer1: [from, length], buffer2Content: lines }) => ({ from, to: from + length, lines }))
    .sort((a, b) => a.from - b.from || a.to - b.to);
  const parts: string[][] = [];
  let last: (typeof hunks)[number] | undefined;
  for (const hunk of hunks) {
    if (last && (hunk.from < last.to || hunk.to === last.from)) return undefined;
    parts.push(base.slice(last?.to, hunk.from), hunk.lines);
    last = hunk;
  }
  const merged = [...parts, base.slice(last?.to)].flat();
  // A last line without its line end would run into what the other side added.
  return merged.slice(0, -1).every((line) => line.endsWith("\n")) ? merged : undefined;
}

export const mergeRegions = (base: string[], mine: string[], theirs: string[]): (string[] | Conflict)[] =>
  diff3Merge(mine, base, theirs).map(({ ok, conflict }) => (conflict ? (mergeNeighbours(conflict) ?? conflict) : ok));

const isUtf8BeyondAscii = (bytes: Uint8Array): boolean =>
  bytes.some((byte) => byte > LAST_ASCII) && !decodeText(bytes).undecodable;

/** Both sides' changes to `base`. Undefined where they overlap, or would mix UTF-8 with another encoding. */
export function mergeLines(base: Uint8Array, mine: Uint8Array, theirs: Uint8Array): Uint8Array | undefined {
  const regions = mergeRegions(byteLinesOf(base), byteLinesOf(mine), byteLinesOf(theirs));
  if (!regions.every((region) => Array.isArray(region))) return undefined;
  const merged = Uint8Array.from(regions.flat().join(""), (character) => character.charCodeAt(0));
  return decodeText(merged).undecodable && [mine, theirs].some(isUtf8BeyondAscii) ? undefined : merged;
}
