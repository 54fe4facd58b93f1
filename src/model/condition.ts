import { parseClause, type SyntaxOptions } from "./clause";
import { parseExpression } from "./expression/compile";
import type { Expression } from "./expression/expression";
import { type Parsed, parsed, unreadable } from "./parsed";
import { asNumber, formatLiteral, type Value } from "./value";

export const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="] as const;
export type Comparison = (typeof COMPARISONS)[number];

/** A test of one fact, written on one line. With `placeholder`, the action supplies the value to compare with. */
export type FactCondition =
  { key: string; op: "is" | "not" | "stale" } | { key: string; op: Comparison; value: Value; placeholder?: string };

/** A condition written as a map: an expression, or conditions of which `any` or all (`that`) must hold. */
export type Rule = (
  | { op: "rule"; expression: Expression }
  | { op: "any" | "that"; conditions: readonly Condition[] }
) & {
  /** Gives it findings and figures of its own. */
  name?: string;
  /** What to tell a person or a model when it does not hold. It may have placeholders. */
  say?: string;
  /** A warning is reported, but closes no gate. A mendable rule is an error that an audit forgives once it holds again. */
  level?: "warning" | "mendable";
};

export type Condition = FactCondition | Rule;

export const isRule = (condition: Condition): condition is Rule => !("key" in condition);
export const isWarning = (condition: Condition): boolean => isRule(condition) && condition.level === "warning";
export const ruleNameOf = (condition: Condition): string | undefined =>
  isRule(condition) ? condition.name : undefined;

/** The one-line conditions and expressions that conditions are made of, at any depth. */
export function leavesOf(conditions: readonly Condition[]): (FactCondition | (Rule & { op: "rule" }))[] {
  // A loop, since this is asked very often and `flatMap` is slow.
  const leaves: ReturnType<typeof leavesOf> = [];
  for (const condition of conditions) {
    if (!("conditions" in condition)) leaves.push(condition);
    else for (const leaf of leavesOf(condition.conditions)) leaves.push(leaf);
  }
  return leaves;
}

const opened = (condition: Condition): Condition | Condition[] =>
  condition.op === "that" ? condition.conditions.flatMap(opened) : condition;

/** What must hold for all of these to pass, with each `that` opened. As at the gate, only the outermost `level` counts. */
export function requirementsOf(conditions: readonly Condition[]): Condition[] {
  const required = conditions.filter((condition) => !isWarning(condition));
  return required.some(({ op }) => op === "that") ? required.flatMap(opened) : required;
}

/** The one-line conditions among the requirements. */
export const requiredFactsOf = (conditions: readonly Condition[]): FactCondition[] =>
  requirementsOf(conditions).filter((condition): condition is FactCondition => !isRule(condition));

const OPPOSITE: Record<Comparison, Comparison> = { "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };
const PREFIXES = { is: "", not: "NOT ", stale: "STALE " };
/** A key may also start with a brace, but then has no quote after it. */
const RULE_TEXT = /^\s*\{\s*"/;
const RULE_FIELDS = ["rule", "any", "that", "name", "say", "level"];

/** Also reads `not x`, `!x`, `state: x` and `x = v`; `formatCondition` gives the canonical spelling. */
export function parseFactCondition(text: string, options: SyntaxOptions = {}): Parsed<FactCondition> {
  const clause = parseClause(text, options);
  if (!clause.ok) return clause;
  const { word, key, operator, value, placeholder } = clause.value;
  if (word === "UNKNOWN") return unreadable(`"${text}" is an effect, not a condition`);
  if (word === "STALE") {
    if (!options.stale) return unreadable(`"${text}": only triggers and machines may ask whether a fact is STALE`);
    return operator ? unreadable(`"${text}": STALE takes a key alone`) : parsed({ key, op: "stale" });
  }
  if (operator === undefined) return parsed({ key, op: word ? "not" : "is" });
  const written = (operator === "=" ? "==" : operator) as Comparison;
  const op = word ? OPPOSITE[written] : written;
  if (placeholder !== undefined) return parsed({ key, op, value, placeholder });
  const operand = op !== "==" && op !== "!=" ? asNumber(value) : value;
  if (operand === undefined) return unreadable(`"${text}": ${written} compares numbers, and "${value}" is not one`);
  return parsed({ key, op, value: operand });
}

function ruleFromData(data: unknown, options: SyntaxOptions): Parsed<Condition> {
  if (typeof data === "string") return parseFactCondition(data, options);
  const { rule, any, that, name, say, level } = { ...(data as Record<string, unknown>) };
  const isSound =
    Object.keys(data ?? {}).every((field) => RULE_FIELDS.includes(field)) &&
    [rule, any, that].filter((body) => body !== undefined).length === 1 &&
    [rule, name, say].every((text) => text === undefined || typeof text === "string") &&
    [any, that].every((list) => list === undefined || (Array.isArray(list) && list.length > 0)) &&
    [undefined, "error", "warning", "mendable"].includes(level as string);
  if (!isSound) return unreadable("a rule has one of rule, any or that, and may have name, say and level");
  const about = {
    ...(typeof name === "string" && { name }),
    ...(typeof say === "string" && { say }),
    ...((level === "warning" || level === "mendable") && { level: level as "warning" | "mendable" }),
  };
  if (typeof rule === "string") {
    const expression = parseExpression(rule);
    if (!expression.ok) return unreadable(`"${rule}", at character ${expression.offset + 1}: ${expression.problem}`);
    const { gives } = expression.value;
    if (gives) return unreadable(`"${rule}" gives ${gives}, and a rule must be true or false`);
    const stray = options.placeholders ? undefined : expression.value.names.find((used) => used.name !== "now");
    if (stray) return unreadable(`"${rule}": only a skill's rule can use ${stray.name}. Read a fact with fact("key")`);
    return parsed({ op: "rule", expression: expression.value, ...about });
  }
  const conditions: Condition[] = [];
  for (const item of (any ?? that) as unknown[]) {
    const condition = ruleFromData(item, options);
    if (!condition.ok) return condition;
    conditions.push(condition.value);
  }
  return parsed({ op: any ? "any" : "that", conditions, ...about });
}

/** Reads a condition from one text, as events and the command line carry it: a line, or a rule as JSON. */
export function parseCondition(text: string, options: SyntaxOptions = {}): Parsed<Condition> {
  if (!RULE_TEXT.test(text)) return parseFactCondition(text, options);
  try {
    return ruleFromData(JSON.parse(text), options);
  } catch (error) {
    if (error instanceof SyntaxError) return unreadable(`the rule is not JSON: ${error.message}`);
    if (error instanceof RangeError) return unreadable("the rule is nested too deeply");
    throw error;
  }
}

/** A condition as a file holds it: a line of text, or a map. */
export function conditionData(condition: Condition): string | Record<string, unknown> {
  if (!isRule(condition)) return formatCondition(condition);
  const { name, level, say } = condition;
  const body = condition.op === "rule" ? condition.expression.source : condition.conditions.map(conditionData);
  return { ...(name && { name }), ...(level && { level }), [condition.op]: body, ...(say && { say }) };
}

/** The canonical text, which `parseCondition` reads back. For people, use `labelOf`. */
export function formatCondition(condition: Condition): string {
  if (isRule(condition)) return JSON.stringify(conditionData(condition));
  if (!("value" in condition)) return PREFIXES[condition.op] + condition.key;
  const { key, op, value, placeholder } = condition;
  return `${key} ${op} ${placeholder === undefined ? formatLiteral(value) : `{${placeholder}}`}`;
}

/** A condition for people, whatever its name. */
export function spellOut(condition: Condition, isNested = false): string {
  if (!isRule(condition)) return formatCondition(condition);
  if (condition.op === "rule") return condition.expression.source.replace(/\s*\n\s*/g, " ").trim();
  const { op, conditions } = condition;
  const text = conditions.map((each) => spellOut(each, true)).join(op === "any" ? " or " : " and ");
  return isNested && conditions.length > 1 ? `(${text})` : text;
}

/** What to call a condition on screen: its name if it has one. */
export const labelOf = (condition: Condition): string => ruleNameOf(condition) ?? spellOut(condition);

export function negate(condition: FactCondition): FactCondition {
  if ("value" in condition) return { ...condition, op: OPPOSITE[condition.op] };
  return { key: condition.key, op: condition.op === "not" ? "is" : "not" };
}
