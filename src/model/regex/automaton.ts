/** One node of a nondeterministic automaton. `next` and `targets` are indexes of other nodes. */
export type AutomatonNode =
  | { kind: "accept" }
  | { kind: "character"; accepts(code: number): boolean; next: number }
  | { kind: "choice"; targets: number[] }
  /** Passes where the position's context has this bit set, or clear. */
  | { kind: "assertion"; bit: number; wanted: boolean; next: number };

export const ACCEPTING_NODE = 0;
export const AT_WORD_EDGE = 1;
export const AT_START = 2;
export const AT_END = 4;
export const FIRST_LOOKAROUND_BIT = 8;

/** The nodes that are live at one position, and the steps from there that have been worked out so far. */
interface State {
  nodes: Uint16Array;
  hasAccepted: boolean;
  /** For ASCII within a line, where no lookaround holds. */
  common: (State | undefined)[];
  rare: Map<number, State> | undefined;
}

const MOST_STATES = 4096;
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

  #state(nodes: Uint16Array, hasAccepted: boolean): State {
    const name = (hasAccepted ? "+" : "-") + Reflect.apply(String.fromCharCode, undefined, nodes);
    const known = this.#states.get(name);
    if (known) return known;
    if (this.#states.size >= MOST_STATES) this.#states.clear();
    const state: State = { nodes, hasAccepted, common: new Array(256), rare: undefined };
    this.#states.set(name, state);
    return state;
  }

  #step(from: State, context: number, code: number): State {
    const isReached = new Uint8Array(this.#nodes.length);
    const pending = [this.#entry];
    for (const index of from.nodes) pending.push(index);
    const moved: number[] = [];
    for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
      if (isReached[index]) continue;
      isReached[index] = 1;
      const node = this.#nodes[index] as AutomatonNode;
      if (node.kind === "choice") pending.push(...node.targets);
      else if (node.kind === "character") {
        if (code !== NO_CHARACTER && node.accepts(code)) moved.push(node.next);
      } else if (node.kind === "assertion" && ((context & node.bit) !== 0) === node.wanted) pending.push(node.next);
    }
    return this.#state(new Uint16Array(moved).sort(), isReached[ACCEPTING_NODE] === 1);
  }

  #follow(from: State, context: number, code: number): State {
    if (code < 128 && context <= AT_WORD_EDGE) {
      from.common[context * 128 + code] ??= this.#step(from, context, code);
      return from.common[context * 128 + code] as State;
    }
    const key = context * (NO_CHARACTER + 1) + code;
    from.rare ??= new Map();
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
    let state = this.#states.get("-") ?? this.#state(new Uint16Array(), false);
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
