import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import { figure, LIMITS } from "../../model";
import type { Findings } from "./findings";
import { MAP_TEXT, WIDE_COMMA } from "./list-text";
import { positionIn } from "./position";
import { excerpt } from "./text";
import { type Entry, type Node, type ScalarNode, TOO_DEEP } from "./tree";
import { type ParsedYaml, parseYaml } from "./yaml-parse";
import { repairYaml } from "./yaml-repair";

/** How many values the aliases of one file may stand for in all. */
const MAX_ALIASED_VALUES = 1_000_000;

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
type Locate = (source: string, text: string, offset: number) => ScalarNode["origin"];

class TreeBuilder {
  readonly #anchors = new Map<string, Measured>();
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
    const whole = { size: 1, height: 0 };
    let node: Node;
    if (isMap(yaml)) node = { kind: "map", line, entries: this.#entries(yaml, line, whole) };
    else if (isSeq(yaml)) {
      const items = yaml.items.map((item) => marked(this.#child(item as ParsedNode, line, whole), yaml.flow));
      node = { kind: "list", line, items };
    } else node = this.#scalar(yaml, line);
    const measured = { node, size: whole.size, height: whole.height };
    if (yaml.anchor) this.#anchors.set(yaml.anchor, measured);
    return measured;
  }

  /** Builds a part of a collection, and adds its measures to those of the `whole`. */
  #child(yaml: ParsedNode | null, line: number, whole: Measures): Node {
    const { node, size, height } = this.build(yaml, line);
    whole.size += size;
    whole.height = Math.max(whole.height, height + 1);
    return node;
  }

  #alias(name: string, line: number): Measured {
    const anchored = this.#anchors.get(name);
    this.aliasedValues += anchored?.size ?? 0;
    if (anchored) return anchored;
    this.#findings.warn(line, "unquoted-text", `*${name} names no anchor, so it was read as text`, "Put it in quotes.");
    return leaf(textNode(line, `*${name}`));
  }

  #scalar(yaml: Scalar.Parsed, line: number): ScalarNode {
    const text = yaml.source ?? "";
    if (yaml.tag?.startsWith("!")) {
      // YAML takes the start of `!door.open` for a tag, and would drop the negation.
      const start = this.#source.lastIndexOf(yaml.tag, yaml.range[0]);
      const source = yaml.type === "PLAIN" && start >= 0 ? this.#source.slice(start, yaml.range[1]).trim() : undefined;
      const typed = source?.replace(/\s*\n\s*/g, " ") ?? `${yaml.tag} ${text}`.trim();
      this.#findings.warn(line, "unquoted-text", `YAML takes "${yaml.tag}" for a tag`, "Write NOT, or use quotes.");
      return { ...textNode(line, typed), origin: source ? this.#locate(source, typed, start) : undefined };
    }
    const value = typeof yaml.value === "object" && yaml.value !== null ? text : (yaml.value as ScalarNode["value"]);
    const hasComment = yaml.type === "PLAIN" && /^[ \t]+#/.test(this.#source.slice(yaml.range[1], yaml.range[2]));
    const origin = this.#locate(this.#source.slice(yaml.range[0], yaml.range[1]), text, yaml.range[0]);
    return { kind: "scalar", line, value, text, hasComment, origin };
  }

  #entries(yaml: YAMLMap.Parsed, line: number, whole: Measures): Entry[] {
    const own: Entry[] = [];
    let merged: Map<string, Entry> | undefined;
    for (const pair of yaml.items) {
      const name = this.#child(pair.key, line, whole);
      const node = this.#child(pair.value, line, whole);
      const bases = node.kind === "list" ? node.items : [node];
      if (isScalar(pair.key) && pair.key.source === "<<" && bases.every((base) => base.kind === "map")) {
        if (this.aliasedValues > MAX_ALIASED_VALUES) continue;
        merged ??= new Map();
        for (const entry of bases.toReversed().flatMap((base) => base.entries)) merged.set(entry.key, entry);
      } else {
        const key = name.kind === "scalar" ? name.text : `(a ${name.kind})`;
        const column = name.kind === "scalar" && key.includes("{") ? positionIn(name, 0).column : undefined;
        own.push({ key, line: name.line, column, node });
      }
    }
    if (!merged) return own;
    for (const { key } of own) merged.delete(key);
    return [...merged.values(), ...own];
  }
}

function parseLeniently(text: string, linesBefore: number, findings: Findings): ParsedYaml {
  const strict = parseYaml(text);
  if (strict.fault === undefined || strict.fault.isTooDeep) return strict;
  const { text: source, repairs } = repairYaml(text);
  const repaired = repairs.length > 0 ? parseYaml(source) : strict;
  for (const { line, kind } of repaired.fault ? [] : repairs) {
    const at = linesBefore + line;
    if (kind === "indent")
      findings.warn(at, "tab-indent", "YAML allows only plain spaces here", "Replace tabs and no-break spaces.");
    else
      findings.warn(at, "unquoted-text", "this value is not valid YAML, so it was read as text", "Put it in quotes.");
  }
  const indent = repairs.find(({ kind }) => kind === "indent");
  // A tab has no one width, so the repair may have put its line at the wrong depth.
  const fault = repaired.fault &&
    indent && {
      ...repaired.fault,
      message: `${repaired.fault.message}. Line ${linesBefore + indent.line} is indented with a tab or a special space, where YAML allows only plain spaces`,
    };
  return { ...repaired, fault: fault ?? repaired.fault, source };
}

/** A repair may have changed a line's indent or quoted its value, so the scalar is looked for in the line as typed. */
function locatorOf(typed: string, yaml: ParsedYaml): Locate {
  const lines = yaml.source === typed ? undefined : typed.split("\n");
  const repaired = lines && yaml.source.split("\n");
  return (source, text, offset) => {
    const [column, row] = [yaml.columnOf(offset), lines ? yaml.lineOf(offset) - 1 : 0];
    const [line, parsed] = [lines?.[row]?.trimEnd(), repaired?.[row]?.trimEnd()];
    if (line === undefined || parsed === undefined || line === parsed) return { source, column };
    const wasQuoted = parsed.endsWith(source) && !line.endsWith(source);
    return wasQuoted
      ? { source: text, column: line.length - text.length + 1 }
      : { source, column: column + line.length - parsed.length };
  };
}

/** Reads a map that is written as text, as the portable form has it. Any other node is given back. */
export function openMapText(node: Node, name: string, findings: Findings): Node | undefined {
  if (node.kind !== "scalar" || !MAP_TEXT.test(node.text)) return node;
  const yaml = parseYaml(node.text);
  if (yaml.fault && !yaml.fault.isTooDeep) {
    const problem = `${excerpt(node.text)} is not a valid map`;
    const fix = "Close its brackets, and put each expression, and each key with { }, in quotes.";
    return findings.error(positionIn(node, yaml.fault.offset), "bad-field", { subject: name, problem }, fix);
  }
  return buildTree(
    yaml,
    () => node.line,
    (source, _text, offset) => ({ source, within: node, offset }),
    findings,
  );
}

/** `linesBefore` is the number of the file's lines above `text`. */
export function readYamlTree(text: string, findings: Findings, linesBefore = 0): Node | undefined {
  const typed = text.replace(/\r(?!\n)/g, "\n");
  const yaml = parseLeniently(typed, linesBefore, findings);
  return buildTree(yaml, (offset) => linesBefore + yaml.lineOf(offset), locatorOf(typed, yaml), findings);
}

function buildTree(
  yaml: ParsedYaml,
  lineOf: (offset: number) => number,
  locate: Locate,
  findings: Findings,
): Node | undefined {
  if (yaml.fault?.isTooDeep) return findings.error(lineOf(yaml.fault.offset), "limit", TOO_DEEP);
  if (yaml.fault) return findings.error(lineOf(yaml.fault.offset), "bad-yaml", `not valid YAML: ${yaml.fault.message}`);
  const [first, second] = yaml.documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (second) {
    return findings.error(lineOf(second.range[0]), "bad-yaml", "a second YAML document starts here", "Remove the ---.");
  }
  const builder = new TreeBuilder(yaml.source, lineOf, locate, findings);
  const { node, height } = builder.build(first?.contents ?? null, lineOf(0));
  if (builder.aliasedValues > MAX_ALIASED_VALUES) {
    const message = `aliases expand to more than the limit of ${figure(MAX_ALIASED_VALUES)} values`;
    return findings.error(node.line, "limit", message);
  }
  return height > LIMITS.yamlNesting ? findings.error(node.line, "limit", TOO_DEEP) : node;
}
