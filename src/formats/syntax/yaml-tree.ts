import { isScalar } from "yaml";
import { figure, LIMITS } from "../../model";
import { Findings } from "./findings";
import { MAP_TEXT } from "./list-text";
import { positionIn } from "./position";
import { excerpt } from "./text";
import { type Node, TOO_DEEP } from "./tree";
import type { BatchReader } from "./yaml-batches";
import { type Locate, MAX_ALIASED_VALUES, TreeBuilder } from "./yaml-builder";
import { type ParsedYaml, parseYaml, YamlLines } from "./yaml-parse";
import { repairYaml } from "./yaml-repair";

/** Few enough that a batch's tokens are gone before the garbage collector would copy them. */
const BATCH_CHARACTERS = 4096;

/** A parse, and what has been built of its tree so far. `warnings` count only if the whole is sound. */
interface Reading extends ParsedYaml {
  builder: TreeBuilder;
  warnings: Findings;
}

function parseLeniently(
  text: string,
  parse: (source: string) => Reading,
  linesBefore: number,
  findings: Findings,
): Reading {
  const strict = parse(text);
  if (strict.fault === undefined || strict.fault.isTooDeep) return strict;
  const { text: source, repairs } = repairYaml(text);
  const repaired = repairs.length > 0 ? parse(source) : strict;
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
  return { ...repaired, fault: fault ?? repaired.fault };
}

/** A repair may have changed a line's indent or quoted its value, so the scalar is looked for in the line as typed. */
function locatorOf(typed: string, repairedText: string, yaml: YamlLines): Locate {
  const lines = repairedText === typed ? undefined : typed.split("\n");
  const repaired = lines && repairedText.split("\n");
  return (source, text, offset) => {
    const column = yaml.columnOf(offset);
    if (!lines) return { source, column };
    const row = yaml.lineOf(offset) - 1;
    const [line, parsed] = [lines[row]?.trimEnd(), repaired?.[row]?.trimEnd()];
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
  const warnings = new Findings(findings.file);
  const locate: Locate = (source, _text, offset) => ({ source, within: node, offset });
  const builder = new TreeBuilder(node.text, () => node.line, locate, warnings);
  return buildTree({ ...yaml, builder, warnings }, () => node.line, findings);
}

interface LongLists {
  batchCharacters?: number;
  /** Sees a top-level list as it grows, and may throw to end the reading. */
  watch?(section: string, items: readonly Node[]): void;
}

/** `linesBefore` is the number of the file's lines above `text`. */
export function readYamlTree(
  text: string,
  findings: Findings,
  linesBefore = 0,
  { batchCharacters = BATCH_CHARACTERS, watch }: LongLists = {},
): Node | undefined {
  const typed = text.replace(/\r(?!\n)/g, "\n");
  const parse = (source: string): Reading => {
    const warnings = new Findings(findings.file);
    const lines = new YamlLines();
    const lineOf = (offset: number): number => linesBefore + lines.lineOf(offset);
    const builder = new TreeBuilder(source, lineOf, locatorOf(typed, source, lines), warnings);
    const batches: BatchReader = {
      characters: batchCharacters,
      read(batch, rest, section) {
        const items = builder.addBatch(batch, rest);
        if (section !== undefined && builder.aliasedValues <= MAX_ALIASED_VALUES) watch?.(section, items);
      },
    };
    return { ...parseYaml(source, lines, batches), builder, warnings };
  };
  const yaml = parseLeniently(typed, parse, linesBefore, findings);
  return buildTree(yaml, (offset) => linesBefore + yaml.lineOf(offset), findings);
}

function buildTree(yaml: Reading, lineOf: (offset: number) => number, findings: Findings): Node | undefined {
  if (yaml.fault?.isTooDeep) return findings.error(lineOf(yaml.fault.offset), "limit", TOO_DEEP);
  if (yaml.fault) return findings.error(lineOf(yaml.fault.offset), "bad-yaml", `not valid YAML: ${yaml.fault.message}`);
  const [first, second] = yaml.documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (second) {
    return findings.error(lineOf(second.range[0]), "bad-yaml", "a second YAML document starts here", "Remove the ---.");
  }
  const { builder, warnings } = yaml;
  const { node, height } = builder.build(first?.contents ?? null, lineOf(0));
  for (const warning of warnings.diagnostics) findings.diagnostics.push(warning);
  if (builder.aliasedValues > MAX_ALIASED_VALUES) {
    const message = `aliases expand to more than the limit of ${figure(MAX_ALIASED_VALUES)} values`;
    return findings.error(node.line, "limit", message);
  }
  return height > LIMITS.yamlNesting ? findings.error(node.line, "limit", TOO_DEEP) : node;
}
