/** The parts of a regular expression. Only the structure is read here: a character keeps its source. */
export type Element =
  | { kind: "character"; source: string }
  | { kind: "start" | "end" }
  | { kind: "word"; isNegated: boolean }
  | Lookaround
  | { kind: "group"; alternatives: Alternatives; ignoresCase: boolean | undefined }
  | Repeat
  | { kind: "backreference"; source: string };

export type Alternatives = Element[][];

export interface Lookaround {
  kind: "lookahead" | "lookbehind";
  isNegated: boolean;
  alternatives: Alternatives;
}

export interface Repeat {
  kind: "repeat";
  element: Element;
  min: number;
  max: number;
}

const QUANTIFIER = /(?:([*+?])|\{(\d+)(,(\d*))?\})\??/y;
const CLASS = /\[(?:[^\\\]]|\\.)*\]/sy;
const ESCAPE = /\\(?:c[A-Za-z]|x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|[0-3][0-7]{0,2}|[4-7][0-7]?|[^c])/y;
/** A function, since Unicode's classes are slow to set up. */
const groupName = (): RegExp => /[\p{ID_Start}$_][\p{ID_Continue}$]*>/uy;
/** Escapes and classes are matched only to pass over the brackets in them. */
const CAPTURE = new RegExp(String.raw`\\.|${CLASS.source}|(\((?!\?))|(\(\?<(?![=!]))`, "gs");
const UNREPEATABLE: Element["kind"][] = ["start", "end", "word", "lookbehind"];

class Reader {
  readonly #source: string;
  /** `\2` and `\k` refer back only if the pattern has such a group. Otherwise they are characters. */
  readonly #captures: number;
  readonly #hasNames: boolean;
  #at = 0;

  constructor(source: string) {
    const found = [...source.matchAll(CAPTURE)];
    this.#source = source;
    this.#captures = found.filter(([, plain, named]) => plain ?? named).length;
    this.#hasNames = found.some(([, , named]) => named);
  }

  whole(): Alternatives {
    const alternatives = this.#alternatives();
    return this.#at < this.#source.length ? this.#fail("Unmatched ')'") : alternatives;
  }

  #fail(cause: string): never {
    throw new SyntaxError(`Invalid regular expression: /${this.#source}/: ${cause}`);
  }

  #peek(sticky: RegExp): RegExpExecArray | null {
    sticky.lastIndex = this.#at;
    return sticky.exec(this.#source);
  }

  #take(sticky: RegExp): RegExpExecArray | null {
    const found = this.#peek(sticky);
    this.#at += found?.[0].length ?? 0;
    return found;
  }

  #alternatives(): Alternatives {
    const alternatives: Alternatives = [];
    do {
      const elements: Element[] = [];
      while (this.#peek(/[^|)]/y)) elements.push(this.#repeated(this.#element()));
      alternatives.push(elements);
    } while (this.#take(/\|/y));
    return alternatives;
  }

  #repeated(element: Element): Element {
    const quantifier = !UNREPEATABLE.includes(element.kind) && this.#take(QUANTIFIER);
    if (!quantifier) return element;
    const [, sign, least, range, most] = quantifier;
    if (sign) return { kind: "repeat", element, min: sign === "+" ? 1 : 0, max: sign === "?" ? 1 : Infinity };
    const min = Number(least);
    const max = range ? Number(most || Infinity) : min;
    return max < min ? this.#fail("numbers out of order in {} quantifier") : { kind: "repeat", element, min, max };
  }

  #element(): Element {
    if (this.#peek(QUANTIFIER)) this.#fail("Nothing to repeat");
    if (this.#peek(/\\/y)) return this.#escape();
    if (this.#peek(/\[/y)) return this.#class();
    const source = this.#source.charAt(this.#at++);
    if (source === "(") return this.#group();
    return source === "^" ? { kind: "start" } : source === "$" ? { kind: "end" } : { kind: "character", source };
  }

  #escape(): Element {
    const edge = this.#take(/\\[bB]/y);
    if (edge) return { kind: "word", isNegated: edge[0] === "\\B" };
    const isNumbered = Number(this.#peek(/\\([1-9]\d*)/y)?.[1]) <= this.#captures;
    const reference = isNumbered ? this.#take(/\\\d+/y) : this.#hasNames && this.#take(/\\k(?:<[^>]*>)?/y);
    if (reference) return { kind: "backreference", source: reference[0] };
    // Before a `c` that no letter follows, a backslash stands for itself.
    const source = this.#take(ESCAPE)?.[0] ?? (this.#take(/\\(?=c)/y) && "\\\\");
    return source ? { kind: "character", source } : this.#fail("\\ at end of pattern");
  }

  #class(): Element {
    const [source] = this.#take(CLASS) ?? this.#fail("Unterminated character class");
    try {
      return { kind: "character", source: new RegExp(source).source };
    } catch {
      return this.#fail("Range out of order in character class");
    }
  }

  #group(): Element {
    const look = this.#take(/\?(<?)([=!])/y);
    if (look) {
      return { kind: look[1] ? "lookbehind" : "lookahead", isNegated: look[2] === "!", alternatives: this.#inside() };
    }
    const flags = this.#take(/\?(?!-:)([ims]*)(?:-([ims]*))?:/y);
    if (!flags && this.#take(/\?/y)) {
      if (!this.#take(/</y)) this.#fail("Invalid group");
      if (!this.#take(groupName())) this.#fail("Invalid capture group name");
    }
    const ignoresCase = flags?.[2]?.includes("i") ? false : flags?.[1]?.includes("i") || undefined;
    return { kind: "group", alternatives: this.#inside(), ignoresCase };
  }

  #inside(): Alternatives {
    const alternatives = this.#alternatives();
    return this.#take(/\)/y) ? alternatives : this.#fail("Unterminated group");
  }
}

/** JavaScript's syntax without the `u` flag. Throws a `SyntaxError` whose words are the same in every browser. */
export const readAlternatives = (source: string): Alternatives => new Reader(source).whole();
