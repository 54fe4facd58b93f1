import { matchesPattern } from "../model";

/** Whether two keys or patterns may name one fact. For two patterns it errs towards yes. */
export function overlaps(a: string, b: string): boolean {
  if (!a.includes("*")) return matchesPattern(b, a);
  if (!b.includes("*")) return matchesPattern(a, b);
  const [headA = "", headB = ""] = [a, b].map((pattern) => pattern.slice(0, pattern.indexOf("*")));
  return headA.startsWith(headB) || headB.startsWith(headA);
}

/** Keys and patterns. */
export class KeySet {
  readonly #all: ReadonlySet<string>;
  readonly #patterns: readonly string[];
  readonly #answers = new Map<string, boolean>();

  constructor(keys: Iterable<string>) {
    this.#all = new Set(keys);
    this.#patterns = [...this.#all].filter((key) => key.includes("*"));
  }

  /** Whether a key or a pattern may name a fact that one of them names. */
  overlaps(key: string): boolean {
    if (!key.includes("*")) return this.#all.has(key) || this.#patterns.some((pattern) => matchesPattern(pattern, key));
    const answer = this.#answers.get(key) ?? [...this.#all].some((other) => overlaps(other, key));
    this.#answers.set(key, answer);
    return answer;
  }
}
