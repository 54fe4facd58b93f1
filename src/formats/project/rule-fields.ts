// Reads the parts of a contract that are maps: rules, computed effects and `let`.
import {
  type Condition,
  type Effect,
  type Expression,
  type Lets,
  parseExpression,
  parseKey,
  type SyntaxOptions,
  TYPE_NAMES,
  VARIABLES,
} from "../../model";
import { isFieldOf, namedItems, readRecord, recordSchema, valuesOf, wordsOf } from "../syntax/collections";
import { described, type Field, identifier, oneOf, parsedText, text } from "../syntax/field";
import type { Findings } from "../syntax/findings";
import type { Node } from "../syntax/tree";

export const expression: Field<Expression> = {
  schema: { type: ["string", "number", "boolean"] },
  read(node, name, findings) {
    const source = text.read(node, name, findings);
    if (source === undefined) return undefined;
    const result = parseExpression(source.trim());
    return result.ok ? result.value : findings.error(node.line, "bad-expression", { subject: name, ...result });
  },
};

const ruleFields = (item: Field<Condition>) => ({
  rule: described("An expression that must be true.", expression),
  any: described("Conditions, of which one must hold.", wordsOf(item)),
  that: described("Conditions, all of which must hold.", wordsOf(item)),
  name: described("Gives the rule findings and figures of its own.", identifier),
  say: described("What to tell a person or a model when it does not hold.", text),
  level: described("A warning is reported, but closes no gate.", oneOf(["error", "warning"])),
});

const BODIES = { rule: text, any: text, that: text };

/** `state: x` is also a map to YAML, so a rule is known by its fields. */
export const isRuleNode = (node: Node): boolean =>
  node.kind === "map" && (node.entries.length > 1 || node.entries.some(({ key }) => isFieldOf(BODIES, key)));

/** `item` reads the conditions within it. */
export function readRule(
  node: Node,
  item: Field<Condition>,
  options: SyntaxOptions,
  findings: Findings,
): Condition | undefined {
  const fields = readRecord(node, ruleFields(item), "a rule", findings);
  if (fields === undefined || fields.unsound.length > 0) return undefined;
  const { rule, any, that, name, say, level } = fields.values;
  const about = { ...(name && { name }), ...(say && { say: say.trim() }), ...(level === "warning" && { level }) };
  const conditions = valuesOf(any ?? that);
  if ([rule, any, that].filter(Boolean).length !== 1 || (!rule && conditions.length === 0)) {
    const fix = "Write rule: EXPRESSION, any: [conditions] or that: [conditions].";
    return findings.error(node.line, "bad-condition", "a rule has exactly one of rule, any and that", fix);
  }
  if (!rule) return { op: any ? "any" : "that", conditions, ...about };
  const stray = options.placeholders ? undefined : rule.names.find((used) => used.name !== "now");
  if (!stray) return { op: "rule", expression: rule, ...about };
  const message = `only a skill's rule can use ${stray.name}`;
  return findings.error(fields.lines.rule ?? node.line, "unknown-name", message, 'Read a fact with fact("key").');
}

const COMPUTED_FIELDS = {
  set: described(
    "The key that is written.",
    parsedText((key) => parseKey(key, { placeholders: true }), "bad-key", { type: "string" }),
  ),
  to: described("An expression for its value.", expression),
  each: described("An expression for a list. The effect is applied once for each item.", expression),
};

export const COMPUTED_SCHEMA = recordSchema(COMPUTED_FIELDS, ["set", "to"]);

export const isComputedNode = (node: Node): boolean => node.kind === "map" && node.entries.length > 1;

export function readComputed(node: Node, findings: Findings): Effect | undefined {
  const fields = readRecord(node, COMPUTED_FIELDS, "a computed effect", findings);
  if (fields === undefined || fields.unsound.length > 0) return undefined;
  const { set, to, each } = fields.values;
  if (set !== undefined && to) return { key: set, op: "compute", to, ...(each && { each }) };
  const fix = "Write { set: KEY, to: EXPRESSION }.";
  return findings.error(node.line, "bad-effect", `this effect has no ${to ? "set" : "to"}`, fix);
}

const RESERVED = [...VARIABLES, ...TYPE_NAMES, "true", "false", "null", "in", "cel"];

const letItems = namedItems(expression.schema, ({ key, line, node }, findings): [string, Expression] | undefined => {
  if (!/^[a-z]\w*$/i.test(key) || RESERVED.includes(key)) {
    const fix = "Use letters, digits and _, and no word that expressions already have.";
    return findings.error(line, "bad-field", `${key} cannot be a name in let`, fix);
  }
  const value = expression.read(node, `let.${key}`, findings);
  return value && [key, value];
});

export const lets: Field<Lets> = {
  schema: letItems.schema,
  read: (node, name, findings) => new Map(letItems.read(node, name, findings)),
};
