/** One node of a nondeterministic automaton. `next` and `targets` are indexes of other nodes. */
export type AutomatonNode =
  | { kind: "accept" }
  | { kind: "character"; accepts: RegExp; next: number }
  | { kind: "choice"; targets: number[] }
  /** Passes where the position's context has this bit set, or clear. */
  | { kind: "assertion"; bit: number; wanted: boolean; next: number };

export const AT_WORD_EDGE = 1;
export const AT_START = 2;
export const AT_END = 4;
export const FIRST_LOOKAROUND_BIT = 8;

/** The nodes that are live at one position, and the steps from there that have been worked out so far. */
interface State {
  nodes: readonly number[];
  hasAccepted: boolean;
  /** For ASCII within a line, where no lookaround holds. */
  common: (State | undefined)[];
  rare: Map<number, State>;
}

const MOST_STATES = 1000;
const NO_CHARACTER = 0x10000;
const WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/** Follows every path at once and remembers each step, so that a line costs time in proportion to its length. */
export class Automaton {
  readonly #nodes: readonly AutomatonNode[];
  readonly #entry: number;
  readonly #isBackward: boolean;
  readonly #states = new Map<string, State>();

  constructor(nodes: readonly AutomatonNode[], entry: number, isBackward: boolean) {
    this.#nodes = nodes;
    this.#entry = entry;
    this.#isBackward = isBackward;
  }

  #state(nodes: number[], hasAccepted: boolean): State {
    const name = `${hasAccepted}${nodes}`;
    const known = this.#states.get(name);
    if (known) return known;
    if (this.#states.size >= MOST_STATES) this.#states.clear();
    const state: State = { nodes, hasAccepted, common: new Array(256), rare: new Map() };
    this.#states.set(name, state);
    return state;
  }

  #step(from: State, context: number, code: number): State {
    const character = code === NO_CHARACTER ? "" : String.fromCharCode(code);
    const reached = new Set([this.#entry, ...from.nodes]);
    const moved = new Set<number>();
    let hasAccepted = false;
    for (const index of reached) {
      const node = this.#nodes[index] as AutomatonNode;
      if (node.kind === "accept") hasAccepted = true;
      else if (node.kind === "choice") for (const target of node.targets) reached.add(target);
      else if (node.kind === "character") {
        if (node.accepts.test(character)) moved.add(node.next);
      } else if (((context & node.bit) !== 0) === node.wanted) reached.add(node.next);
    }
    return this.#state(
      [...moved].sort((a, b) => a - b),
      hasAccepted,
    );
  }

  #follow(from: State, context: number, code: number): State {
    if (code < 128 && context <= AT_WORD_EDGE) {
      from.common[context * 128 + code] ??= this.#step(from, context, code);
      return from.common[context * 128 + code] as State;
    }
    const key = context * (NO_CHARACTER + 1) + code;
    const next = from.rare.get(key) ?? this.#step(from, context, code);
    from.rare.set(key, next);
    return next;
  }

  /**
   * Gives the first position at which a match ends, or -1. `looks` has each position's lookaround bits.
   * With `bit`, it reads the whole line instead, and sets that bit in `looks` wherever a match ends.
   */
  scan(line: string, looks: Uint16Array | undefined, bit = 0): number {
    const { length } = line;
    const isBackward = this.#isBackward;
    let state = this.#state([], false);
    let wasWord = 0;
    for (let done = 0; done <= length; done++) {
      const position = isBackward ? length - done : done;
      const code = done === length ? NO_CHARACTER : line.charCodeAt(isBackward ? position - 1 : position);
      const isWord = code < 128 ? (WORD[code] as number) : 0;
      const edges = (position === 0 ? AT_START : 0) | (position === length ? AT_END : 0);
      const context = edges | (isWord === wasWord ? 0 : AT_WORD_EDGE) | (looks?.[position] ?? 0);
      wasWord = isWord;
      state = this.#follow(state, context, code);
      if (!state.hasAccepted) continue;
      if (!looks || bit === 0) return position;
      looks[position] = (looks[position] as number) | bit;
    }
    return -1;
  }
}
