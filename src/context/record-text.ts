import { startOf } from "../world";

/** How many items of a list are kept, in turn. Maps keep more fields, texts more characters, and nesting goes as deep. */
const BREADTHS = [200, 100, 50, 25, 12, 8, 5, 3, 2, 1, 0];
const LINE_BREAKS = /[\u0085\u2028\u2029]/g;

/** JSON on one line. */
const compact = (data: unknown): string =>
  JSON.stringify(data).replace(LINE_BREAKS, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

function pruned(data: unknown, breadth: number, depth: number): unknown {
  const longest = 20 + 10 * breadth;
  if (typeof data === "string") return data.length > longest ? `${startOf(data, longest)}…` : data;
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) {
    const kept = data.slice(0, depth > 0 ? breadth : 0).map((item) => pruned(item, breadth, depth - 1));
    return kept.length < data.length ? [...kept, `…${data.length - kept.length} more`] : kept;
  }
  const fields = Object.entries(data);
  const kept = fields
    .slice(0, depth > 0 ? 4 + 8 * breadth : 0)
    .map(([name, value]) => [pruned(name, breadth, 0), pruned(value, breadth, depth - 1)]);
  return Object.fromEntries(
    kept.length < fields.length ? [...kept, ["…", `${fields.length - kept.length} more`]] : kept,
  );
}

/**
 * A record as compact JSON of about `most` characters at most. Long lists and texts lose their ends before any field
 * goes, and each cut is marked. `length` is that of the text which the fact holds.
 */
export function recordText(data: unknown, length: number, most: number): { text: string; isCut: boolean } {
  if (length <= most) return { text: compact(data), isCut: false };
  let text = "";
  for (const breadth of BREADTHS) {
    text = compact(pruned(data, breadth, breadth + 1));
    if (text.length <= most) break;
  }
  return { text, isCut: true };
}
