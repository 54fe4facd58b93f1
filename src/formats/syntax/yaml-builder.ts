import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { Findings } from "./findings";
import { WIDE_COMMA } from "./list-text";
import { positionIn } from "./position";
import type { Entry, Node, ScalarNode } from "./tree";

/** How many values the aliases of one file may stand for in all. */
export const MAX_ALIASED_VALUES = 1_000_000;

const [LONGEST_SHARED, MOST_SHARED] = [12, 1000];

/** A node's size and height once aliases are expanded. Aliases share the node, so nothing is copied. */
interface Measures {
  size: number;
  height: number;
}

interface Measured extends Measures {
  node: Node;
}

const leaf = (node: ScalarNode): Measured => ({ node, size: 1, height: 0 });
const textNode = (line: number, text: string): ScalarNode => ({ kind: "scalar", line, value: text, text });

const marked = (item: Node, isInBrackets = false): Node =>
  isInBrackets && item.kind === "scalar" && item.origin?.source === item.text && WIDE_COMMA.test(item.text)
    ? { ...item, hasWideComma: true }
    : item;

/** Says where a scalar is written, from its spelling, its text and its offset in what was parsed. */
export type Locate = (source: string, text: string, offset: number) => ScalarNode["origin"];

/** A collection as far as it has been read. */
interface Collection extends Measures {
  line: number;
  items: Node[];
  entries: Entry[];
  /** What `<<` brings in. */
  merged: Map<string, Entry> | undefined;
}

/** Turns the library's nodes into ours. */
export class TreeBuilder {
  /** The blocks that batches have begun, by the offset at which their rest starts. */
  readonly #begun = new Map<number, Collection>();
  readonly #anchors = new Map<string, Measured>();
  readonly #words = new Map<string, string>();
  readonly #source: string;
  readonly #lineOf: (offset: number) => number;
  readonly #locate: Locate;
  readonly #findings: Findings;
  aliasedValues = 0;

  constructor(source: string, lineOf: (offset: number) => number, locate: Locate, findings: Findings) {
    this.#locate = locate;
    this.#source = source;
    this.#lineOf = lineOf;
    this.#findings = findings;
  }

  build(yaml: ParsedNode | null, parentLine: number): Measured {
    if (yaml === null) return leaf({ kind: "scalar", line: parentLine, value: null, text: "" });
    const line = yaml.range ? this.#lineOf(yaml.range[0]) : parentLine;
    if (isAlias(yaml)) return this.#alias(yaml.source, line);
    const measured =
      isMap(yaml) || isSeq(yaml) ? finished(this.#collect(yaml, line), isMap(yaml)) : leaf(this.#scalar(yaml, line));
    if (yaml.anchor) this.#anchors.set(yaml.anchor, measured);
    return measured;
  }

  /** Gives all of a list's items so far. */
  addBatch(batch: YAMLMap.Parsed | YAMLSeq.Parsed, rest: number): readonly Node[] {
    const whole = this.#collect(batch, this.#lineOf(batch.range[0]));
    this.#begun.set(rest, whole);
    return whole.items;
  }

  /** Builds a part of a collection, and adds its measures to those of the `whole`. */
  #child(yaml: ParsedNode | null, whole: Collection): Node {
    const { node, size, height } = this.build(yaml, whole.line);
    whole.size += size;
    whole.height = Math.max(whole.height, height + 1);
    return node;
  }

  /** Holds the names of fields, and other short words that come again and again, once. */
  #shared(text: string): string {
    if (text.length > LONGEST_SHARED) return text;
    const known = this.#words.get(text);
    if (known !== undefined) return known;
    if (this.#words.size === MOST_SHARED) this.#words.clear();
    this.#words.set(text, text);
    return text;
  }

  #alias(name: string, line: number): Measured {
    const anchored = this.#anchors.get(name);
    this.aliasedValues += anchored?.size ?? 0;
    if (anchored) return anchored;
    this.#findings.warn(line, "unquoted-text", `*${name} names no anchor, so it was read as text`, "Put it in quotes.");
    return leaf(textNode(line, `*${name}`));
  }

  #scalar(yaml: Scalar.Parsed, line: number): ScalarNode {
    const text = this.#shared(yaml.source ?? "");
    if (yaml.tag?.startsWith("!")) {
      // YAML takes the start of `!door.open` for a tag, and would drop the negation.
      const start = this.#source.lastIndexOf(yaml.tag, yaml.range[0]);
      const source = yaml.type === "PLAIN" && start >= 0 ? this.#source.slice(start, yaml.range[1]).trim() : undefined;
      const typed = source?.replace(/\s*\n\s*/g, " ") ?? `${yaml.tag} ${text}`.trim();
      this.#findings.warn(line, "unquoted-text", `YAML takes "${yaml.tag}" for a tag`, "Write NOT, or use quotes.");
      return { ...textNode(line, typed), origin: source ? this.#locate(source, typed, start) : undefined };
    }
    const isText = yaml.value === text || (typeof yaml.value === "object" && yaml.value !== null);
    const value = isText ? text : (yaml.value as ScalarNode["value"]);
    const { 0: start, 1: end, 2: after } = yaml.range;
    const isPlain = yaml.type === "PLAIN";
    const hasComment = isPlain && after > end + 1 && /^[ \t]+#/.test(this.#source.slice(end, after));
    // Most scalars are spelt as they read, and one string then serves for both.
    const spelling = this.#source.slice(start, end);
    const origin = this.#locate(spelling === text ? text : spelling, text, start);
    return { kind: "scalar", line, value, text, hasComment, origin };
  }

  #collect(yaml: YAMLMap.Parsed | YAMLSeq.Parsed, line: number): Collection {
    const begun = this.#begun.size > 0 && yaml.range ? this.#begun.get(yaml.range[0]) : undefined;
    if (begun) this.#begun.delete(yaml.range[0]);
    const whole = begun ?? { size: 1, height: 0, line, items: [], entries: [], merged: undefined };
    if (isMap(yaml)) for (const pair of yaml.items) this.#addPair(pair, whole);
    else for (const item of yaml.items) whole.items.push(marked(this.#child(item, whole), yaml.flow));
    return whole;
  }

  #addPair(pair: Pair<ParsedNode, ParsedNode | null>, whole: Collection): void {
    const name = this.#child(pair.key, whole);
    const node = this.#child(pair.value, whole);
    const isMerge = isScalar(pair.key) && pair.key.source === "<<";
    const bases = isMerge ? (node.kind === "list" ? node.items : [node]) : undefined;
    if (bases?.every((base) => base.kind === "map")) {
      if (this.aliasedValues > MAX_ALIASED_VALUES) return;
      whole.merged ??= new Map();
      for (const entry of bases.toReversed().flatMap((base) => base.entries)) whole.merged.set(entry.key, entry);
    } else {
      const key = name.kind === "scalar" ? name.text : `(a ${name.kind})`;
      const column = name.kind === "scalar" && key.includes("{") ? positionIn(name, 0).column : undefined;
      whole.entries.push({ key, line: name.line, column, node });
    }
  }
}

/** The arrays are copied, since one that grew by pushing keeps room for sixteen more. */
function finished({ size, height, line, items, entries, merged }: Collection, isMap: boolean): Measured {
  if (!isMap) return { node: { kind: "list", line, items: items.slice() }, size, height };
  if (merged) for (const { key } of entries) merged.delete(key);
  return {
    node: { kind: "map", line, entries: merged ? [...merged.values(), ...entries] : entries.slice() },
    size,
    height,
  };
}
