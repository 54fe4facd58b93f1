import { parseKey } from "./key";
import { type Parsed, parsed, unreadable } from "./parsed";
import { asNumber, formatLiteral, parseLiteral, type Value } from "./value";

export const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="] as const;
export type Comparison = (typeof COMPARISONS)[number];

export type Condition = { key: string; op: "is" | "not" | "stale" } | { key: string; op: Comparison; value: Value };

/** `key` sets true and `NOT key` sets false; `UNKNOWN key` forgets. */
export type Effect = { key: string; op: "set"; value: Value } | { key: string; op: "forget" };

export interface SyntaxOptions {
  /** Allows `STALE key`, which only triggers and machines may ask. */
  stale?: boolean;
  /** Allows `{argument}` in keys, for skills that match recorded calls. */
  placeholders?: boolean;
}

interface Clause {
  word: string | undefined;
  key: string;
  operator: string | undefined;
  value: Value;
}

const LEADING_WORD = /^(?:(not|stale|unknown)\s+(?=[^\s=<>!])|(!)\s*(?!=))/i;
const OPERATOR = /==|!=|<=|>=|<|>|=/;
const OPPOSITE: Record<Comparison, Comparison> = { "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };

function parseClause(source: string, options: SyntaxOptions): Parsed<Clause> {
  const text = source.trim();
  const lead = LEADING_WORD.exec(text);
  const rest = text.slice(lead?.[0].length ?? 0);
  const operator = OPERATOR.exec(rest);
  // People type `state: x` for `state:x`.
  const keyText = (operator ? rest.slice(0, operator.index) : rest).trim().replace(/:\s+/g, ":");
  const key = parseKey(keyText, options);
  if (!key.ok) return key;
  const literal = operator ? rest.slice(operator.index + operator[0].length).trim() : "true";
  if (literal === "") return unreadable(`"${text}" has no value after ${operator?.[0]}`);
  if (OPERATOR.test(literal) && !/^["']/.test(literal)) {
    return unreadable(`"${text}" has two operators: give each condition its own item, or quote the value`);
  }
  const word = lead ? (lead[1]?.toUpperCase() ?? "NOT") : undefined;
  return parsed({ word, key: key.value, operator: operator?.[0], value: parseLiteral(literal) });
}

/** Also reads `not x`, `!x`, `state: x` and `x = v`; `formatCondition` gives the canonical spelling. */
export function parseCondition(text: string, options: SyntaxOptions = {}): Parsed<Condition> {
  const clause = parseClause(text, options);
  if (!clause.ok) return clause;
  const { word, key, operator, value } = clause.value;
  if (word === "UNKNOWN") return unreadable(`"${text}" is an effect, not a condition`);
  if (word === "STALE") {
    if (!options.stale) return unreadable(`"${text}": only triggers and machines may ask whether a fact is STALE`);
    return operator ? unreadable(`"${text}": STALE takes a key alone`) : parsed({ key, op: "stale" });
  }
  if (operator === undefined) return parsed({ key, op: word ? "not" : "is" });
  const op = (operator === "=" ? "==" : operator) as Comparison;
  const isOrdering = op !== "==" && op !== "!=";
  const operand = isOrdering ? asNumber(value) : value;
  if (operand === undefined) return unreadable(`"${text}": ${op} compares numbers, and "${value}" is not one`);
  return parsed({ key, op: word ? OPPOSITE[op] : op, value: operand });
}

export function parseEffect(text: string, options: SyntaxOptions = {}): Parsed<Effect> {
  const clause = parseClause(text, options);
  if (!clause.ok) return clause;
  const { word, key, operator, value } = clause.value;
  const isAssignment = operator === "=" || operator === "==";
  if (word === "STALE" || (operator !== undefined && (word !== undefined || !isAssignment))) {
    return unreadable(`"${text}" is not an effect: write key, NOT key, key = value or UNKNOWN key`);
  }
  return parsed(word === "UNKNOWN" ? { key, op: "forget" } : { key, op: "set", value: word ? false : value });
}

export function formatCondition(condition: Condition): string {
  if ("value" in condition) return `${condition.key} ${condition.op} ${formatLiteral(condition.value)}`;
  return { is: "", not: "NOT ", stale: "STALE " }[condition.op] + condition.key;
}

export function formatEffect(effect: Effect): string {
  if (effect.op === "forget") return `UNKNOWN ${effect.key}`;
  if (typeof effect.value === "boolean") return effect.value ? effect.key : `NOT ${effect.key}`;
  return `${effect.key} = ${formatLiteral(effect.value)}`;
}

export function negate(condition: Condition): Condition {
  if ("value" in condition) return { ...condition, op: OPPOSITE[condition.op] };
  return { key: condition.key, op: condition.op === "not" ? "is" : "not" };
}
