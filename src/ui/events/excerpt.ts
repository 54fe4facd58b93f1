import type { TextRange } from "../widgets/hits";

const SHOWN_CHARACTERS = 600;
const SHOWN_LINES = 10;
const CHARACTERS_BEFORE_A_HIT = 160;
const LINES_BEFORE_A_HIT = 3;

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with ESC
const COLOUR_CODE = /\u001b\[[\d;]*[A-Za-z]/g;

export const withoutColours = (text: string): string => text.replace(COLOUR_CODE, "");

const lengthOfStart = (text: string): number =>
  text.slice(0, SHOWN_CHARACTERS).split("\n").slice(0, SHOWN_LINES).join("\n").length;
const lengthOfEnd = (text: string, characters: number, lines: number): number =>
  text.slice(-characters).split("\n").slice(-lines).join("\n").length;

/** The part of a text that is shown at first: around a hit if there is one, else the end that it `keeps`. */
export function excerptRange(text: string, keeps: "start" | "end", hit: TextRange | undefined): TextRange {
  const usual: TextRange =
    keeps === "start"
      ? [0, lengthOfStart(text)]
      : [text.length - lengthOfEnd(text, SHOWN_CHARACTERS, SHOWN_LINES), text.length];
  if (!hit || (hit[0] >= usual[0] && hit[1] <= usual[1])) return usual;
  const from = hit[0] - lengthOfEnd(text.slice(0, hit[0]), CHARACTERS_BEFORE_A_HIT, LINES_BEFORE_A_HIT + 1);
  return [from, Math.max(hit[1], from + lengthOfStart(text.slice(from)))];
}
