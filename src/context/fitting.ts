import { startOf } from "../world";
import type { CountTokens } from "./tokenizer";

/** Text that is within its budget. */
export interface Fitted {
  text: string;
  tokens: number;
  /** How many facts, skills or lines were left out. */
  dropped: number;
}

export interface FittedLine {
  text: string;
  /** For a record: makes `text`, with the value cut down to about so many characters. */
  within?(characters: number): string;
}

/** Few tokens are longer, so a record of more characters than this for each token of the budget is not tried whole. */
const CHARACTERS_A_TOKEN = 6;
const SHORTEST_RECORD = 100;

/** Shortens a text to one line, so that nothing a user or a tool wrote can pass for a line of ours. */
export function oneLine(text: string, most: number): string {
  const line = text
    .slice(0, most * 4)
    .replace(/[\s\u0085]+/g, " ")
    .trim();
  return line.length > most || text.length > most * 4 ? `${startOf(line, most)}…` : line;
}

/**
 * Keeps as many of `lines` as fit, from the first. `layOut` makes the whole text from those that are kept.
 * Lines past the budget are never counted, so the work follows the budget and not the input.
 */
function fitWhole<Line extends FittedLine>(
  lines: readonly Line[],
  budget: number,
  countTokens: CountTokens,
  layOut: (kept: readonly Line[], dropped: number) => string,
): Fitted {
  const measure = (count: number): Fitted => {
    const dropped = lines.length - count;
    const text = layOut(lines.slice(0, count), dropped);
    return { text, tokens: countTokens(text), dropped };
  };
  let count = 0;
  for (let used = 0; count < lines.length; count++) {
    used += countTokens(`${lines[count]?.text}\n`);
    if (used > budget) break;
  }
  for (let fitted = measure(count); ; fitted = measure(count)) {
    if (fitted.tokens <= budget) return fitted;
    if (count === 0) return { text: "", tokens: 0, dropped: lines.length };
    let excess = fitted.tokens - budget;
    while (excess > 0 && count > 0) excess -= countTokens(`${lines[--count]?.text}\n`);
  }
}

/** Fits lines to a budget. Records are cut down, the largest first, before any line is dropped. */
export function fit<Line extends FittedLine>(
  lines: readonly Line[],
  budget: number,
  countTokens: CountTokens,
  layOut: (kept: readonly Line[], dropped: number) => string,
): Fitted {
  if (!lines.some(({ within }) => within)) return fitWhole(lines, budget, countTokens, layOut);
  for (let most = budget * CHARACTERS_A_TOKEN; ; most *= 0.6) {
    const characters = Math.max(most, SHORTEST_RECORD);
    const cut = lines.map((line) => {
      let text: string | undefined;
      // A getter, because only the lines that may fit are ever read.
      return {
        ...line,
        get text(): string {
          text ??= line.within?.(characters) ?? line.text;
          return text;
        },
      };
    });
    const fitted = fitWhole(cut, budget, countTokens, layOut);
    if (fitted.dropped === 0 || most <= SHORTEST_RECORD) return fitted;
  }
}

export const asLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

export const leftOut = (count: number, noun: string): string[] =>
  count === 0 ? [] : [`(${count} ${noun}${count === 1 ? "" : "s"} left out to fit the budget)`];
