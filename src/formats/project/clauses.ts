import {
  type Condition,
  type Effect,
  formatCondition,
  formatEffect,
  nearestName,
  type Parsed,
  parseEffect,
  parseFactCondition,
  parseKey,
  type SyntaxOptions,
} from "../../model";
import { type Field, mismatch, parsedText } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import { excerpt } from "../syntax/text";
import { isEmpty, type Node } from "../syntax/tree";
import { openMapText } from "../syntax/yaml-tree";
import {
  BODIES,
  COMPUTED_SCHEMA,
  CONDITION_SCHEMA,
  isComputedNode,
  isRuleNode,
  readComputed,
  readRule,
} from "./rule-fields";

const LOOSE = /^(?:(?:not|stale|unknown)\s|!)|^[^=<>"']*:\s/i;
const KEYWORD = /^(?:NOT|STALE|UNKNOWN) /;

/** YAML makes a map of `state: x`. A map such as `door: true` is something else, and is not guessed at. */
export function clauseText(node: Node): string | undefined {
  if (node.kind === "scalar") return node.text;
  const [entry, second] = node.kind === "map" ? node.entries : [];
  if (entry === undefined || second || entry.node.kind !== "scalar" || isEmpty(entry.node)) return undefined;
  return typeof entry.node.value === "boolean" ? undefined : `${entry.key}: ${entry.node.text}`;
}

function adviceOnMap(node: Node): string | undefined {
  const [entry] = node.kind === "map" ? node.entries : [];
  if (entry?.node.kind === "list") return didYouMean(entry.key, BODIES) ?? "Write any: or that: before a list.";
  return entry && (entry.node.kind === "map" || isEmpty(entry.node)) ? "Put a key with { } in quotes." : undefined;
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
      if (typed === undefined) return mismatch(node, `an item of ${name}`, wanted, findings, adviceOnMap(node));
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

/** The value of a `word: value` that can only be an expression, and so was meant for `rule`. */
const CALL_OR_ARGUMENT = /\bargs[.[]|\b(?:fact|known|size|has)\(/;
const OUTPUT_OR_LOGIC = /\boutput\b.*[=<>]|\(|&&|\|\|/;

/** Reports a rule that would pass for a key, as `state: x` does: one with a slip in `rule`, or without its braces. */
function isMistypedRule(node: Node, findings: Findings): boolean {
  const parts = /^([\w-]+):\s+(.*)/s.exec(clauseText(node) ?? "");
  if (!parts) return false;
  const [, word = "", value = ""] = parts;
  const isNear = nearestName(word, ["rule"]) !== undefined;
  if (!CALL_OR_ARGUMENT.test(value) && !(isNear && OUTPUT_OR_LOGIC.test(value))) return false;
  const fix = node.kind === "map" ? "Did you mean rule?" : "Write { rule: 'EXPRESSION' }, with its braces.";
  findings.error(node.line, "bad-condition", `"${word}: ${excerpt(value)}" is neither a key nor a rule`, fix);
  return true;
}

export function condition(options: SyntaxOptions = {}): Field<Condition> {
  const parse = (text: string): Parsed<Condition> => parseFactCondition(text, options);
  const line = clause("bad-condition", "key, NOT key or key == value", parse, formatCondition);
  const within = (outer?: Node): Field<Condition> => ({
    schema: CONDITION_SCHEMA,
    read(typed, name, findings) {
      const node = openMapText(typed, name, findings);
      if (node && isRuleNode(node)) return readRule(node, within(node), { ...options, outer }, findings);
      return node && !isMistypedRule(node, findings) ? line.read(node, name, findings) : undefined;
    },
  });
  return within();
}

/** Only a skill, which has an action to take values from, may compute an effect. */
export function effect(options: SyntaxOptions = {}): Field<Effect> {
  const line = clause("bad-effect", "key, NOT key or key = value", (text) => parseEffect(text, options), formatEffect);
  if (!options.placeholders) return line;
  return {
    schema: { anyOf: [line.schema, COMPUTED_SCHEMA] },
    read(typed, name, findings) {
      const node = openMapText(typed, name, findings);
      return node && (isComputedNode(node) ? readComputed(node, findings) : line.read(node, name, findings));
    },
  };
}

export const key: Field<string> = parsedText(parseKey, "bad-key", { type: "string", pattern: "^[^\\s,=<>!{}]+$" });

export const keyWithPlaceholders: Field<string> = parsedText(
  (text) => parseKey(text, { placeholders: true }),
  "bad-key",
  { type: "string", pattern: "^[^\\s,=<>!]+$" },
);
