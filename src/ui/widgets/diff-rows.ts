import { structuredPatch } from "diff";

export interface DiffRow {
  /** `+` added, `-` removed, a space for context, `…` between two places. */
  sign: string;
  before?: number;
  after?: number;
  text: string;
}

/** Past this many changed lines, comparing would hold up the page. */
export const MOST_CHANGED_LINES = 2000;

/** Undefined if too many lines differ. */
export function diffRows(before: string, after: string): DiffRow[] | undefined {
  // A file that is all new or all gone takes no search, however long it is.
  const maxEditLength = before && after ? MOST_CHANGED_LINES : Number.MAX_SAFE_INTEGER;
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength });
  return patch?.hunks.flatMap(({ oldStart, newStart, lines }, index) => {
    const next = { before: oldStart, after: newStart };
    const rows = lines.map((line): DiffRow => {
      const [sign = " ", text] = [line[0], line.slice(1).replace(/\r$/, "")];
      if (sign === "\\") return { sign: "…", text: "no line end after the last line" };
      return {
        sign,
        text,
        before: sign === "+" ? undefined : next.before++,
        after: sign === "-" ? undefined : next.after++,
      };
    });
    return index === 0 ? rows : [{ sign: "…", text: "" }, ...rows];
  });
}
