import { type Parsed, parsed, unreadable } from "../parsed";
import {
  ACCEPT,
  ACCEPTING_NODE,
  AT_END,
  AT_START,
  AT_WORD_EDGE,
  Automaton,
  CLASS,
  classOf,
  FIRST_LOOKAROUND_BIT,
  type Graph,
  IF_CLEAR,
  IF_SET,
  LITERAL,
  NODE_SIZE,
  nativeOf,
  SPLIT,
  type Start,
  UNDECIDED,
} from "./automaton";
import { type Alternatives, type Element, type Lookaround, type Repeat, readAlternatives } from "./syntax";

/** A user's regular expression. It never backtracks, so no text can make it hang. */
export interface Regex {
  /** The first line that matches, and the offset in `text` at which the match ends. */
  search(text: string): { line: string; end: number } | undefined;
  /** Whether it matches anywhere in the text as a whole, as CEL's `matches` asks. */
  test(text: string): boolean;
}

const MOST_CHARACTERS = 4000;
/** How many parts counts such as `{20}` may add. In the worst case, each character of a text visits every part. */
const MOST_COPIES = 300;
const MOST_LOOKAROUNDS = 12;
const FLAGS = /^\(\?([ims]+)\)/;
const PLAIN_CHARACTER = /^(?:[\w !"#%&',/:;<=>@`~-]|\\[$()*+./?[\\\]^{|}-])$/;
const MOST_PROGRAMS = 1000;
const EDGE_BITS = { start: AT_START, end: AT_END, word: AT_WORD_EDGE };

class Unsafe extends Error {}

interface Mode {
  isBackward: boolean;
  ignoresCase: boolean;
  /** Whether `.` takes a line feed. */
  spansLines: boolean;
  isMultiline: boolean;
}

/** Where one automaton begins in a graph. A lookaround's sets `bit` wherever it holds. */
interface Entry extends Start {
  bit: number;
  /** A lookahead that is asked only at the start of the text. */
  isAtStart?: boolean;
}

/** A compiled pattern, as plain data. */
export interface RegexProgram extends Graph {
  whole: Entry;
  /** Inner ones come first, so each can be worked out from those before it. */
  lookarounds: readonly Entry[];
  isMultiline: boolean;
}

/** Builds from the end of a pattern to its start: each method is given the node that follows, and gives its own first. */
class Builder {
  readonly nodes = [ACCEPT, 0, 0];
  readonly classes: string[] = [];
  readonly lookarounds = new Map<Lookaround, Entry>();
  readsWordEdges = false;
  readonly #built = new Set<Element>();
  readonly #atStart = new Set<Element>();
  #copies = 0;

  #add(kind: number, operand: number, next: number): number {
    return this.nodes.push(kind, operand, next) / NODE_SIZE - 1;
  }

  choice(alternatives: Alternatives, next: number, mode: Mode): number {
    for (const [first, second] of alternatives)
      if (first?.kind === "start" && second?.kind === "lookahead" && !mode.isMultiline) this.#atStart.add(second);
    return alternatives
      .map((elements) =>
        (mode.isBackward ? elements : elements.toReversed()).reduce(
          (following, element) => this.#element(element, following, mode),
          next,
        ),
      )
      .reduce((others, first) => this.#add(SPLIT, first, others));
  }

  #repeat({ element, min, max }: Repeat, next: number, mode: Mode): number {
    let [first, needed] = [next, min];
    if (max === Number.POSITIVE_INFINITY) {
      const loop = this.#add(SPLIT, next, next);
      const body = this.#element(element, loop, mode);
      this.nodes[loop * NODE_SIZE + 1] = body;
      [first, needed] = min > 0 ? [body, min - 1] : [loop, 0];
    } else {
      for (let count = min; count < max; count++) first = this.#add(SPLIT, this.#element(element, first, mode), next);
    }
    for (let count = 0; count < needed; count++) first = this.#element(element, first, mode);
    return first;
  }

  #bitOf(assertion: Lookaround, mode: Mode): number {
    const known = this.lookarounds.get(assertion);
    if (known) return known.bit;
    // Read backwards, a lookahead's matches end where they would begin. One that follows `^` can begin only there.
    const isAtStart = this.#atStart.has(assertion);
    const isBackward = assertion.kind === "lookahead" && !isAtStart;
    const body = this.choice(assertion.alternatives, ACCEPTING_NODE, { ...mode, isBackward });
    const node = isAtStart ? this.#add(IF_SET, AT_START, body) : body;
    if (this.lookarounds.size === MOST_LOOKAROUNDS) throw new Unsafe(`it has over ${MOST_LOOKAROUNDS} lookarounds`);
    const bit = FIRST_LOOKAROUND_BIT << this.lookarounds.size;
    this.lookarounds.set(assertion, { ...this.startAt(node, { ...mode, isBackward }), bit, isAtStart });
    return bit;
  }

  startAt(node: number, { isBackward, isMultiline }: Mode): Start {
    // The nodes that can be reached without taking a character, at any position but the first.
    const reached = new Set([node]);
    for (const index of reached) {
      const [kind, operand = 0, next = 0] = this.nodes.slice(index * NODE_SIZE, (index + 1) * NODE_SIZE);
      if (kind === SPLIT) reached.add(operand).add(next);
      else if (kind !== IF_SET && kind !== IF_CLEAR) return { node, isBackward, isAnchored: false };
      else if (kind === IF_CLEAR || operand !== AT_START) reached.add(next);
    }
    return { node, isBackward, isAnchored: !isBackward && !isMultiline };
  }

  #character(source: string, next: number, { ignoresCase, spansLines }: Mode): number {
    if (!ignoresCase && PLAIN_CHARACTER.test(source))
      return this.#add(LITERAL, source.charCodeAt(source.length - 1), next);
    const name = classOf(source === "." && !spansLines ? "[^\\n]" : source, ignoresCase);
    if (!this.classes.includes(name)) {
      nativeOf(name);
      this.classes.push(name);
    }
    return this.#add(CLASS, this.classes.indexOf(name), next);
  }

  #element(element: Element, next: number, mode: Mode): number {
    if (this.#built.has(element) && ++this.#copies > MOST_COPIES) {
      throw new Unsafe("it repeats too much. Use * or + in place of a large count");
    }
    this.#built.add(element);
    switch (element.kind) {
      case "backreference":
        throw new Unsafe(`it refers back to a group, with ${element.source}`);
      case "repeat":
        return this.#repeat(element, next, mode);
      case "group":
        return this.choice(element.alternatives, next, {
          ...mode,
          ignoresCase: element.ignoresCase ?? mode.ignoresCase,
        });
      case "character":
        return this.#character(element.source, next, mode);
      default: {
        this.readsWordEdges ||= element.kind === "word";
        const bit = "alternatives" in element ? this.#bitOf(element, mode) : EDGE_BITS[element.kind];
        return this.#add("isNegated" in element && element.isNegated ? IF_CLEAR : IF_SET, bit, next);
      }
    }
  }
}

/** Making a typed array takes longer than scanning a command. */
const shortLooks = new Uint16Array(512);
const blankLooks = (length: number): Uint16Array =>
  length <= shortLooks.length ? shortLooks.fill(0, 0, length) : new Uint16Array(length);

/** Marks where each line starts and ends, so that `^` and `$` match there. */
function lineEdges(text: string): Uint16Array {
  const edges = new Uint16Array(text.length + 1);
  for (let feed = text.indexOf("\n"); feed >= 0; feed = text.indexOf("\n", feed + 1)) {
    const end = text[feed - 1] === "\r" ? feed - 1 : feed;
    edges[end] = (edges[end] as number) | AT_END;
    edges[feed + 1] = AT_START;
  }
  return edges;
}

function compile(source: string): RegexProgram {
  if (source.length > MOST_CHARACTERS) throw new Unsafe(`it is longer than ${MOST_CHARACTERS} characters`);
  const [prefix = "", flags = ""] = FLAGS.exec(source) ?? [];
  const alternatives = readAlternatives(source.slice(prefix.length));
  const isMultiline = flags.includes("m");
  const mode = { isBackward: false, ignoresCase: flags.includes("i"), spansLines: flags.includes("s"), isMultiline };
  const builder = new Builder();
  const whole = { ...builder.startAt(builder.choice(alternatives, ACCEPTING_NODE, mode), mode), bit: 0 };
  const { nodes, classes, readsWordEdges, lookarounds } = builder;
  return {
    nodes: Int32Array.from(nodes),
    classes,
    readsWordEdges,
    whole,
    lookarounds: [...lookarounds.values()],
    isMultiline,
  };
}

/** By source. Compiling a project's patterns takes longer than all else in a hook, which therefore saves these. */
export const regexPrograms = new Map<string, RegexProgram>();

function build(source: string): Regex {
  const program = regexPrograms.get(source) ?? compile(source);
  if (regexPrograms.size >= MOST_PROGRAMS) regexPrograms.clear();
  regexPrograms.set(source, program);
  const automata = new Map<Entry, Automaton>();
  const automatonOf = (entry: Entry): Automaton => {
    if (!automata.has(entry)) automata.set(entry, new Automaton(program, entry));
    return automata.get(entry) as Automaton;
  };
  let blind: Automaton | undefined;
  const scan = (text: string, edges?: Uint16Array): number => {
    // Most texts are settled before any lookaround is reached.
    blind ??= new Automaton(program, program.whole, true);
    const end = blind.scan(text, edges);
    if (end !== UNDECIDED) return end;
    const looks = edges ?? blankLooks(text.length + 1);
    for (const entry of program.lookarounds) {
      if (!entry.isAtStart) automatonOf(entry).scan(text, looks, entry.bit);
      else if (automatonOf(entry).scan(text, looks) >= 0) looks[0] = (looks[0] as number) | entry.bit;
    }
    return automatonOf(program.whole).scan(text, looks);
  };
  return {
    test: (text) => scan(text, program.isMultiline ? lineEdges(text) : undefined) >= 0,
    search(text) {
      for (let from = 0; from === 0 || from < text.length; ) {
        const feed = text.indexOf("\n", from);
        const to = feed < 0 ? text.length : feed;
        const line = text.slice(from, text[to - 1] === "\r" ? to - 1 : to);
        const end = scan(line);
        if (end >= 0) return { line, end: from + end };
        from = to + 1;
      }
      return undefined;
    },
  };
}

/** JavaScript's syntax without backreferences. It may start with the flags `i`, `m` and `s`, as in `(?i)`. */
export function parseRegex(source: string): Parsed<Regex> {
  try {
    return parsed(build(source));
  } catch (error) {
    if (error instanceof SyntaxError) return unreadable(error.message);
    if (error instanceof RangeError) return unreadable("this pattern cannot be run safely: it is nested too deeply");
    if (error instanceof Unsafe) return unreadable(`this pattern cannot be run safely: ${error.message}`);
    throw error;
  }
}
