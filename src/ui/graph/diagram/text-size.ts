// Estimates the size of text, so that a graph can be laid out before it is drawn.

const MOST_LINES = 3;

/** Text may wrap after these. */
export const wordsOf = (label: string): string[] => label.split(/(?<=[-._:/ \u2e80-\uffff])/);

export function textWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const character of text) {
    if (character >= "\u2e80" || /[mwMW@]/.test(character)) ems += 1;
    else
      ems += /[ijl.:, ]/.test(character)
        ? 0.29
        : /[ftr-]/.test(character)
          ? 0.42
          : /[A-Z]/.test(character)
            ? 0.72
            : 0.61;
  }
  return Math.ceil(ems * fontSize);
}

export function lineCount(label: string, fontSize: number, width: number): number {
  let [lines, used] = [1, 0];
  for (const word of wordsOf(label)) {
    const length = textWidth(word, fontSize);
    if (used > 0 && used + length > width) [lines, used] = [lines + 1, 0];
    lines += Math.floor(length / (width + 1));
    used += length % (width + 1);
  }
  return Math.min(lines, MOST_LINES);
}
