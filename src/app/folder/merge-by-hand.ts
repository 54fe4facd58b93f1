// Apart from merge.ts, so that an undo does not fetch the encoders' tables.
import { decodeText, editableText, encodeLike } from "../../formats";
import { linesOf, mergeRegions } from "./merge";
import { DISK_MARK, MINE_MARK } from "./merge-marks";

/** For merging by hand: both sides' changes, with the two versions of each overlap between marks, as git writes them. */
export function mergeWithMarks(
  base: Uint8Array | null,
  mine: Uint8Array,
  theirs: Uint8Array,
  encoding?: string,
): Uint8Array {
  const read = (bytes: Uint8Array | null): string[] => (bytes ? linesOf(editableText(bytes, encoding)) : []);
  const side = (lines: string[]): string => lines.map((line) => (line.endsWith("\n") ? line : `${line}\n`)).join("");
  const parts = mergeRegions(read(base), read(mine), read(theirs)).map((region) =>
    Array.isArray(region) ? region.join("") : `${MINE_MARK}\n${side(region.a)}=======\n${side(region.b)}${DISK_MARK}\n`,
  );
  // A conversion to UTF-8 stands, whichever side made it.
  const isUtf8 = (bytes: Uint8Array): boolean => decodeText(bytes, encoding).encoding === "utf-8";
  return encodeLike([theirs, mine].find(isUtf8) ?? theirs, parts.join(""), encoding);
}
