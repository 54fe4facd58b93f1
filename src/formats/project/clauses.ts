import {
  type Condition,
  type Effect,
  formatCondition,
  formatEffect,
  type Parsed,
  parseCondition,
  parseEffect,
  parseKey,
  type SyntaxOptions,
} from "../../model";
import { type Field, mismatch, parsedText } from "../syntax/field";
import { isEmpty, type Node } from "../syntax/tree";
import { COMPUTED_SCHEMA, isComputedNode, isRuleNode, readComputed, readRule } from "./rule-fields";

const LOOSE = /^(?:(?:not|stale|unknown)\s|!)|^[^=<>"']*:\s/i;
const KEYWORD = /^(?:NOT|STALE|UNKNOWN) /;

/** YAML makes a map of `state: x`. A map such as `door: true` is something else, and is not guessed at. */
export function clauseText(node: Node): string | undefined {
  if (node.kind === "scalar") return node.text;
  const [entry, second] = node.kind === "map" ? node.entries : [];
  if (entry === undefined || second || entry.node.kind !== "scalar" || isEmpty(entry.node)) return undefined;
  return typeof entry.node.value === "boolean" ? undefined : `${entry.key}: ${entry.node.text}`;
}

function clause<T>(
  code: string,
  wanted: string,
  parse: (text: string) => Parsed<T>,
  format: (value: T) => string,
): Field<T> {
  return {
    schema: { type: "string", minLength: 1 },
    read(node, name, findings) {
      const typed = clauseText(node)?.trim();
      if (typed === undefined) return mismatch(node, `an item of ${name}`, wanted, findings);
      const result = parse(typed);
      if (!result.ok)
        return findings.error(node.line, code, { subject: name, problem: result.problem }, `Write ${wanted}.`);
      if (isLoose(typed)) {
        const standard = format(result.value);
        findings.warn(node.line, "loose-spelling", `"${typed}" was read as ${standard}`, `Write ${standard}.`);
      }
      return result.value;
    },
  };
}

const isLoose = (typed: string): boolean => LOOSE.test(typed.replace(KEYWORD, ""));

export function condition(options: SyntaxOptions = {}): Field<Condition> {
  const parse = (text: string): Parsed<Condition> => parseCondition(text, options);
  const line = clause("bad-condition", "key, NOT key or key == value", parse, formatCondition);
  const item: Field<Condition> = {
    schema: { anyOf: [line.schema, { type: "object" }] },
    read: (node, name, findings) =>
      isRuleNode(node) ? readRule(node, item, options, findings) : line.read(node, name, findings),
  };
  return item;
}

/** Only a skill, which has an action to take values from, may compute an effect. */
export function effect(options: SyntaxOptions = {}): Field<Effect> {
  const line = clause("bad-effect", "key, NOT key or key = value", (text) => parseEffect(text, options), formatEffect);
  if (!options.placeholders) return line;
  return {
    schema: { anyOf: [line.schema, COMPUTED_SCHEMA] },
    read: (node, name, findings) =>
      isComputedNode(node) ? readComputed(node, findings) : line.read(node, name, findings),
  };
}

export const key: Field<string> = parsedText(parseKey, "bad-key", { type: "string", pattern: "^[^\\s,=<>!{}]+$" });
