// Estimates the size of text, so that a graph can be laid out before it is drawn.

const MOST_LINES = 3;

/** Text may wrap after these. */
export const wordsOf = (label: string): string[] => label.split(/(?<=[-._:/ \u2e80-\uffff])/);

function emsOf(character: string): number {
  if (character >= "\u2e80" || /[mwMW@]/.test(character)) return 1;
  if (/[ijl.:, ]/.test(character)) return 0.29;
  if (/[ftr-]/.test(character)) return 0.42;
  return /[A-Z]/.test(character) ? 0.72 : 0.61;
}

/** A large graph measures a million characters. */
const ASCII_EMS = Array.from({ length: 128 }, (_, code) => emsOf(String.fromCharCode(code)));

export function textWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const character of text) ems += ASCII_EMS[character.charCodeAt(0)] ?? emsOf(character);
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
