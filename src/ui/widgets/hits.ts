const MOST_MARKED_HITS = 200;

/** From the first index up to the second. */
export type TextRange = [number, number];

/** The first few places that hold `sought`, whatever their case. */
export function hitsIn(text: string, sought: string): TextRange[] {
  if (sought === "") return [];
  const hits: TextRange[] = [];
  for (const hit of text.matchAll(new RegExp(sought.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "giu"))) {
    if (hits.push([hit.index, hit.index + hit[0].length]) === MOST_MARKED_HITS) break;
  }
  return hits;
}
