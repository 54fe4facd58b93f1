/**
 * A nondeterministic automaton as plain data. A node is three numbers: its kind, an operand, and the index of the node
 * that follows.
 */
export interface Graph {
  nodes: Int32Array;
  /** Native patterns for one character, each after a letter that says whether it ignores case. */
  classes: readonly string[];
  /** Whether any node asks for the edge of a word. Otherwise a state has half as many steps to remember. */
  readsWordEdges: boolean;
}

export const ACCEPT = 0;
/** The operand is a character's code. */
export const LITERAL = 1;
/** The operand is an index of `classes`. */
export const CLASS = 2;
/** The operand is another node that follows. */
export const SPLIT = 3;
/** These pass where the position's context has the operand's bit set, or clear. */
export const IF_SET = 4;
export const IF_CLEAR = 5;
export const NODE_SIZE = 3;

export const ACCEPTING_NODE = 0;
export const AT_WORD_EDGE = 1;
export const AT_START = 2;
export const AT_END = 4;
export const FIRST_LOOKAROUND_BIT = 8;

/** What a blind automaton gives once it comes to a lookaround. */
export const UNDECIDED = -2;

export interface Start {
  node: number;
  isBackward: boolean;
  /** Whether a match can begin only at the first position. */
  isAnchored: boolean;
}

/** Where a state's nodes lead in one context, before a character is taken. */
interface Reach {
  /** The offsets of the nodes that take one, in the order of the nodes that follow them. */
  takers: readonly number[];
  hasAccepted: boolean;
}

/** The nodes that are live at one position, and the steps from there that have been worked out so far. */
interface State {
  nodes: readonly number[];
  hasAccepted: boolean;
  /** Whether it has accepted, or there is no use in reading on. */
  isFinal: boolean;
  /** For ASCII within a line, where no lookaround holds. */
  common: (State | undefined)[] | undefined;
  /** For the contexts of `common`. */
  reaches: (Reach | undefined)[];
  rare: Map<number, State> | undefined;
}

const AT_LOOKAROUND: State = {
  nodes: [],
  hasAccepted: false,
  isFinal: true,
  common: undefined,
  reaches: [],
  rare: undefined,
};
const REACHES_LOOKAROUND: Reach = { takers: [], hasAccepted: false };
const MOST_STATES = 4096;
const NO_CHARACTER = 0x10000;
const WORD = new Uint8Array(128).fill(1, 48, 58).fill(1, 65, 91).fill(1, 95, 96).fill(1, 97, 123);
const MOST_CLASSES = 1000;

export const classOf = (source: string, ignoresCase: boolean): string => (ignoresCase ? "i" : "c") + source;

/** JavaScript's own engine is safe on one character, and knows what each class holds. It throws a SyntaxError. */
export const nativeOf = (name: string): RegExp => new RegExp(name.slice(1), name[0] === "i" ? "is" : "s");

/** Most patterns use the same few classes. */
const classTests = new Map<string, { native: RegExp; ascii: (boolean | undefined)[] }>();

function isInClass(name: string, code: number): boolean {
  let test = classTests.get(name);
  if (!test) {
    if (classTests.size >= MOST_CLASSES) classTests.clear();
    test = { native: nativeOf(name), ascii: new Array(128) };
    classTests.set(name, test);
  }
  const isAccepted = test.ascii[code] ?? test.native.test(String.fromCharCode(code));
  if (code < 128) test.ascii[code] = isAccepted;
  return isAccepted;
}

/** Follows every path at once and remembers each step, so that a line costs time in proportion to its length. */
export class Automaton {
  readonly #graph: Graph;
  readonly #entry: number;
  readonly #isBackward: boolean;
  readonly #isAnchored: boolean;
  readonly #isBlind: boolean;
  #first: State | undefined;
  readonly #states = new Map<string, State>();
  /** By node, while a reach is worked out. */
  #isReached: Uint8Array | undefined;

  /** A blind one is not told where lookarounds hold. */
  constructor(graph: Graph, { node, isBackward, isAnchored }: Start, isBlind = false) {
    this.#graph = graph;
    this.#entry = node;
    this.#isAnchored = isAnchored;
    this.#isBlind = isBlind;
    this.#isBackward = isBackward;
  }

  #state(nodes: readonly number[], hasAccepted: boolean): State {
    const name = (hasAccepted ? "+" : "-") + Reflect.apply(String.fromCharCode, undefined, nodes);
    const known = this.#states.get(name);
    if (known) return known;
    if (this.#states.size >= MOST_STATES) {
      this.#states.clear();
      this.#first = undefined;
    }
    const isFinal = hasAccepted || (this.#isAnchored && nodes.length === 0);
    const state: State = {
      nodes,
      hasAccepted,
      isFinal,
      common: undefined,
      reaches: [undefined, undefined],
      rare: undefined,
    };
    this.#states.set(name, state);
    return state;
  }

  #reachOf(from: State, context: number): Reach {
    const { nodes } = this.#graph;
    this.#isReached ??= new Uint8Array(nodes.length / NODE_SIZE);
    const isReached = this.#isReached.fill(0);
    const pending = from.nodes.concat(this.#entry);
    const takers: number[] = [];
    for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
      if (isReached[index]) continue;
      isReached[index] = 1;
      const kind = nodes[index * NODE_SIZE];
      const operand = nodes[index * NODE_SIZE + 1] as number;
      const next = nodes[index * NODE_SIZE + 2] as number;
      if (kind === SPLIT) pending.push(operand, next);
      else if (kind === LITERAL || kind === CLASS) takers.push(index * NODE_SIZE);
      else if (this.#isBlind && operand >= FIRST_LOOKAROUND_BIT) return REACHES_LOOKAROUND;
      else if (kind === ((context & operand) === 0 ? IF_CLEAR : IF_SET)) pending.push(next);
    }
    takers.sort((a, b) => (nodes[a + 2] as number) - (nodes[b + 2] as number));
    return { takers, hasAccepted: isReached[ACCEPTING_NODE] === 1 };
  }

  #step(reach: Reach, code: number): State {
    if (reach === REACHES_LOOKAROUND) return AT_LOOKAROUND;
    const { nodes, classes } = this.#graph;
    const takes = (at: number): boolean => {
      const operand = nodes[at + 1] as number;
      if (nodes[at] === LITERAL) return code === operand;
      return code !== NO_CHARACTER && isInClass(classes[operand] as string, code);
    };
    return this.#state(
      reach.takers.filter(takes).map((at) => nodes[at + 2] as number),
      reach.hasAccepted,
    );
  }

  #follow(from: State, context: number, code: number): State {
    if (code < 128 && context <= AT_WORD_EDGE) {
      from.common ??= new Array(this.#graph.readsWordEdges ? 256 : 128);
      const known = from.common[context * 128 + code];
      if (known) return known;
      from.reaches[context] ??= this.#reachOf(from, context);
      const next = this.#step(from.reaches[context], code);
      from.common[context * 128 + code] = next;
      return next;
    }
    const key = context * (NO_CHARACTER + 1) + code;
    from.rare ??= new Map();
    const known = from.rare.get(key);
    if (known) return known;
    const next = this.#step(this.#reachOf(from, context), code);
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
    const wordEdge = this.#graph.readsWordEdges ? AT_WORD_EDGE : 0;
    this.#first ??= this.#state([], false);
    let state = this.#first;
    let wasWord = 0;
    for (let done = 0; done <= length; done++) {
      const position = isBackward ? length - done : done;
      const code = done === length ? NO_CHARACTER : line.charCodeAt(isBackward ? position - 1 : position);
      const isWord = code < 128 ? (WORD[code] as number) : 0;
      const edges = (position === 0 ? AT_START : 0) | (position === length ? AT_END : 0);
      const context = edges | (isWord === wasWord ? 0 : wordEdge) | (looks?.[position] ?? 0);
      wasWord = isWord;
      state = this.#follow(state, context, code);
      if (!state.isFinal) continue;
      if (!state.hasAccepted) return state === AT_LOOKAROUND ? UNDECIDED : -1;
      if (!looks || bit === 0) return position;
      looks[position] = (looks[position] as number) | bit;
    }
    return -1;
  }
}
