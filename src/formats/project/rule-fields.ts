// Reads the parts of a contract that are maps: rules, computed effects and `let`.
import {
  type Condition,
  type Effect,
  type Expression,
  type Lets,
  parseKey,
  type SyntaxOptions,
  TYPE_NAMES,
  VARIABLES,
} from "../../model";
import {
  type Fields,
  type FieldTable,
  isFieldOf,
  namedItems,
  readRecord,
  recordSchema,
  valuesOf,
  wordsOf,
} from "../syntax/collections";
import { described, type Field, identifier, type JsonSchema, oneOf, parsedText, text } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import type { Node } from "../syntax/tree";
import { openMapText } from "../syntax/yaml-tree";
import { expression, isCutAtComma } from "./expression-field";

export const CONDITION_SCHEMA: JsonSchema = { $ref: "#/$defs/condition" };
export const BODIES = ["rule", "any", "that"];

const sentence: Field<string> = {
  schema: text.schema,
  read(node, name, findings) {
    if (node.kind === "scalar" && node.hasComment) {
      findings.warn(node.line, "cut-by-comment", `YAML ends ${name} at the #`, "Put it in quotes to keep the rest.");
    }
    return text.read(node, name, findings)?.trim();
  },
};

const ruleFields = (item: Field<Condition>) => ({
  rule: described("An expression in CEL that must be true.", expression),
  any: described("Conditions, of which one must hold.", wordsOf(item)),
  that: described("Conditions, all of which must hold.", wordsOf(item)),
  name: described("Gives the rule findings and figures of its own.", identifier),
  say: described("What to tell a person or a model when it does not hold.", sentence),
  level: described(
    "A warning closes no gate. An audit forgives a mendable rule once it holds again. When absent: error.",
    oneOf(["error", "warning", "mendable"]),
  ),
});

/** Belongs under `$defs` in each schema that has conditions, since a rule can hold rules. */
export function conditionDefinitions(): JsonSchema {
  const rule = recordSchema(ruleFields({ schema: CONDITION_SCHEMA, read: () => undefined }));
  const oneBody = BODIES.map((body) => ({ required: [body] }));
  return {
    condition: {
      anyOf: [
        { type: "string", minLength: 1 },
        { ...rule, oneOf: oneBody },
      ],
    },
  };
}

/** `state: x` is also a map to YAML, so a rule is known by its fields. */
export const isRuleNode = (node: Node): boolean =>
  node.kind === "map" &&
  (node.entries.length > 1 || node.entries.some(({ key }) => BODIES.includes(key.toLowerCase())));

/** Undefined unless every field is sound. */
export function readWhole<Table extends FieldTable>(
  node: Node,
  table: Table,
  name: string,
  findings: Findings,
): Fields<Table> | undefined {
  if (isCutAtComma(node, (key) => isFieldOf(table, key), findings)) return undefined;
  const fields = readRecord(node, table, name, findings);
  return fields?.unsound.length === 0 ? fields : undefined;
}

/** `item` reads the conditions within it. `outer` is the rule that it is a part of. */
export function readRule(
  node: Node,
  item: Field<Condition>,
  { placeholders: isOfSkill, outer }: SyntaxOptions & { outer?: Node },
  findings: Findings,
): Condition | undefined {
  const fields = readWhole(node, ruleFields(item), "a rule", findings);
  if (fields === undefined) return undefined;
  const { values, lines, others } = fields;
  const { rule, any, that, name, say, level } = values;
  const conditions = valuesOf(any ?? that);
  const bodies = [rule, any, that].filter(Boolean).length;
  if (bodies !== 1 || (!rule && conditions.length === 0)) {
    const slip = others.map(({ key }) => didYouMean(key, BODIES)).find(Boolean);
    const message = bodies > 1 ? "a rule has only one of rule, any and that" : "this rule has nothing to check";
    const fix = slip ?? "Write rule: EXPRESSION, any: [conditions] or that: [conditions].";
    return findings.error(node.line, "bad-condition", message, fix);
  }
  const ownLevel = level === "error" ? undefined : level;
  const hasLevel = isOfSkill && !outer;
  // A rule that is written above its outer rule came through an alias, and has its name for its own place.
  if (name && outer && node.line >= outer.line) {
    const message = `${name} is a part of another rule, so it has no findings of its own`;
    findings.warn(lines.name ?? node.line, "ignored-field", message, "Name the outer rule.");
  }
  if (ownLevel && !hasLevel) {
    const message = `level counts only on a skill's outermost rule, so it is ignored here`;
    findings.warn(
      lines.level ?? node.line,
      "ignored-field",
      message,
      isOfSkill ? "Move it to the outer rule." : "Remove it.",
    );
  }
  const about = { ...(name && { name }), ...(say && { say }), ...(ownLevel && hasLevel && { level: ownLevel }) };
  if (!rule) return { op: any ? "any" : "that", conditions, ...about };
  if (rule.gives) {
    const problem = `it gives ${rule.gives}, and a rule must be true or false`;
    return findings.error(
      findings.positionOf(rule, 0),
      "bad-expression",
      { subject: "rule", problem },
      "Compare it with something.",
    );
  }
  const stray = isOfSkill ? undefined : rule.names.find((used) => used.name !== "now");
  if (!stray) return { op: "rule", expression: rule, ...about };
  const isVariable = (VARIABLES as readonly string[]).includes(stray.name);
  const message = isVariable ? `only a skill's rule can use ${stray.name}` : `nothing is named ${stray.name}`;
  const fix = `Read a fact with fact("${isVariable ? "key" : stray.name}").`;
  return findings.error(findings.positionOf(rule, stray.start), "unknown-name", message, fix);
}

const COMPUTED_FIELDS = {
  set: described(
    "The key that is written.",
    parsedText((key) => parseKey(key, { placeholders: true }), "bad-key", { type: "string" }),
  ),
  to: described("An expression for its value.", expression),
  each: described("An expression for a list. The effect is applied once for each item.", expression),
  if: described("An expression. The effect is applied only if it is true.", expression),
};

export const COMPUTED_SCHEMA = recordSchema(COMPUTED_FIELDS, ["set", "to"]);

export const isComputedNode = (node: Node): boolean => node.kind === "map" && node.entries.length > 1;

export function readComputed(node: Node, findings: Findings): Effect | undefined {
  const fields = readWhole(node, COMPUTED_FIELDS, "a computed effect", findings);
  if (fields === undefined) return undefined;
  const { set, to, each, if: condition } = fields.values;
  if (set !== undefined && to)
    return { key: set, op: "compute", to, ...(each && { each }), ...(condition && { if: condition }) };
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
  read(node, name, findings) {
    const map = openMapText(node, name, findings);
    return map && !isCutAtComma(map, () => false, findings) ? new Map(letItems.read(map, name, findings)) : undefined;
  },
};
