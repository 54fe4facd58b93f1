import { type Parsed, parsed, unreadable } from "../parsed";
import {
  ACCEPTING_NODE,
  AT_END,
  AT_START,
  AT_WORD_EDGE,
  Automaton,
  type AutomatonNode,
  FIRST_LOOKAROUND_BIT,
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
const EDGE_BITS = { start: AT_START, end: AT_END, word: AT_WORD_EDGE };

class Unsafe extends Error {}

interface Mode {
  isBackward: boolean;
  ignoresCase: boolean;
  /** Whether `.` takes a line feed. */
  spansLines: boolean;
}

/** JavaScript's own engine is safe on one character, and knows what each class holds. */
function characterTest(source: string, { ignoresCase, spansLines }: Mode): (code: number) => boolean {
  const native = new RegExp(source === "." && !spansLines ? "[^\\n]" : source, ignoresCase ? "is" : "s");
  const ascii = new Array<boolean | undefined>(128);
  return (code) => {
    const isAccepted = ascii[code] ?? native.test(String.fromCharCode(code));
    if (code < ascii.length) ascii[code] = isAccepted;
    return isAccepted;
  };
}

/** Builds from the end of a pattern to its start: each method is given the node that follows, and gives its own first. */
class Builder {
  readonly #nodes: AutomatonNode[] = [{ kind: "accept" }];
  /** Inner ones come first, so each can be worked out from those before it. */
  readonly lookarounds = new Map<Lookaround, { automaton: Automaton; bit: number }>();
  readonly #built = new Set<Element>();
  #copies = 0;

  automaton(alternatives: Alternatives, mode: Mode): Automaton {
    return new Automaton(this.#nodes, this.#choice(alternatives, ACCEPTING_NODE, mode), mode.isBackward);
  }

  #add(node: AutomatonNode): number {
    return this.#nodes.push(node) - 1;
  }

  #choice(alternatives: Alternatives, next: number, mode: Mode): number {
    const targets = alternatives.map((elements) =>
      (mode.isBackward ? elements : elements.toReversed()).reduce(
        (following, element) => this.#element(element, following, mode),
        next,
      ),
    );
    return this.#add({ kind: "choice", targets });
  }

  #repeat({ element, min, max }: Repeat, next: number, mode: Mode): number {
    let [first, needed] = [next, min];
    if (max === Number.POSITIVE_INFINITY) {
      const targets = [next];
      const loop = this.#add({ kind: "choice", targets });
      const body = this.#element(element, loop, mode);
      targets.push(body);
      [first, needed] = min > 0 ? [body, min - 1] : [loop, 0];
    } else {
      for (let count = min; count < max; count++)
        first = this.#add({ kind: "choice", targets: [next, this.#element(element, first, mode)] });
    }
    for (let count = 0; count < needed; count++) first = this.#element(element, first, mode);
    return first;
  }

  #bitOf(assertion: Lookaround, mode: Mode): number {
    const known = this.lookarounds.get(assertion);
    if (known) return known.bit;
    // Read backwards, a lookahead's matches end where they would begin.
    const automaton = this.automaton(assertion.alternatives, { ...mode, isBackward: assertion.kind === "lookahead" });
    if (this.lookarounds.size === MOST_LOOKAROUNDS) throw new Unsafe(`it has over ${MOST_LOOKAROUNDS} lookarounds`);
    const bit = FIRST_LOOKAROUND_BIT << this.lookarounds.size;
    this.lookarounds.set(assertion, { automaton, bit });
    return bit;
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
        return this.#choice(element.alternatives, next, {
          ...mode,
          ignoresCase: element.ignoresCase ?? mode.ignoresCase,
        });
      case "character":
        return this.#add({ kind: "character", accepts: characterTest(element.source, mode), next });
      default: {
        const bit = "alternatives" in element ? this.#bitOf(element, mode) : EDGE_BITS[element.kind];
        return this.#add({ kind: "assertion", bit, wanted: !("isNegated" in element && element.isNegated), next });
      }
    }
  }
}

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

function build(source: string): Regex {
  if (source.length > MOST_CHARACTERS) throw new Unsafe(`it is longer than ${MOST_CHARACTERS} characters`);
  const [prefix = "", flags = ""] = FLAGS.exec(source) ?? [];
  const alternatives = readAlternatives(source.slice(prefix.length));
  const mode = { isBackward: false, ignoresCase: flags.includes("i"), spansLines: flags.includes("s") };
  const builder = new Builder();
  const whole = builder.automaton(alternatives, mode);
  const lookarounds = [...builder.lookarounds.values()];
  const scan = (text: string, edges?: Uint16Array): number => {
    const looks = edges ?? (lookarounds.length > 0 ? new Uint16Array(text.length + 1) : undefined);
    for (const { automaton, bit } of lookarounds) automaton.scan(text, looks, bit);
    return whole.scan(text, looks);
  };
  return {
    test: (text) => scan(text, flags.includes("m") ? lineEdges(text) : undefined) >= 0,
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
