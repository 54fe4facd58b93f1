import { excerptOf } from "../short-text";
import type { Cause, Evaluated } from "./cause";
import type { Span } from "./expression";
import type { Part } from "./rewrite";
import { jsonOf, plainOf, weightOf } from "./values";

/** One part of a condition with what it came to, and the parts that it came from. */
export interface Working {
  text: string;
  /** As JSON, cut if it is long. Undefined when it is unknown. */
  value: string | undefined;
  cause: Cause | undefined;
  /** The fact that this part read. */
  key?: string;
  parts: readonly Working[];
}

const LONGEST_VALUE = 400;
const HEAVIEST_SHOWN = 100_000;
const STRINGS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

/** A part's source. The library's spans leave out brackets at either end, which are put back. */
export function quotePart(source: string, { start, end }: Span): string {
  const text = source.slice(start, end);
  let [depth, least] = [0, 0];
  for (const character of text.replace(STRINGS, "")) {
    if (character === "(") depth++;
    else if (character === ")") least = Math.min(least, --depth);
  }
  return `${"(".repeat(-least)}${text.replace(/\s*\n\s*/g, " ")}${")".repeat(depth - least)}`;
}

export const showValue = (value: unknown): string =>
  weightOf(value) > HEAVIEST_SHOWN ? "(too large to show)" : excerptOf(jsonOf(plainOf(value)), LONGEST_VALUE);

interface Entry {
  source: string;
  part: Part;
  key?: string;
  parts: Working[];
}

/** Builds the working of an evaluation as its parts begin and end. */
export class WorkingLog {
  /** The part that ended last. */
  last: Working | undefined;
  readonly #open: Entry[] = [];
  readonly #starts = new WeakMap<Working, number>();

  enter(source: string, part: Part): void {
    this.#open.push({ source, part, parts: [] });
  }

  cite(key: string): void {
    const entry = this.#open.at(-1);
    if (entry) entry.key = key;
  }

  /** Shows the working of a `let` again, where it is used again. */
  repeat(working: Working | undefined): void {
    if (working) this.#open.at(-1)?.parts.push(working);
  }

  leave({ value, cause }: Evaluated): void {
    const { source, part, key, parts } = this.#open.pop() as Entry;
    const parent = this.#open.at(-1);
    const text = quotePart(source, part);
    // The library works out a function's arguments from last to first.
    if (part.kind !== "loop" && part.kind !== "access")
      parts.sort((a, b) => (this.#starts.get(a) ?? 0) - (this.#starts.get(b) ?? 0));
    this.last = { text, value: cause ? undefined : showValue(value), cause, ...(key !== undefined && { key }), parts };
    this.#starts.set(this.last, part.start);
    if (!parent || part.kind === "literal") return;
    // `a.b.c` is one line, under which stands only what `a` came from.
    const isStem = parent.part.kind === "access" && parent.part.start === part.start && parent.source === source;
    // So is `a && b && c`, with its three parts side by side.
    const isChained = part.connective !== undefined && part.connective === parent.part.connective && parts.length > 0;
    if (isChained || (isStem && (part.kind === "access" || (part.kind === "variable" && parts.length === 0)))) {
      parent.parts.push(...parts);
    } else if (parent.part.kind !== "loop" || parent.parts.length < 2) parent.parts.push(this.last);
    // Of a loop's turns, the one that decides it is kept: the first unknown one, unless a later one ends the loop.
    else if (!parent.parts[1]?.cause) parent.parts[1] = this.last;
    else parent.parts[2] = this.last;
  }
}
