import { parseClause, type SyntaxOptions } from "./clause";
import { type Parsed, parsed, unreadable } from "./parsed";
import { asNumber, formatLiteral, type Value } from "./value";

export const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="] as const;
export type Comparison = (typeof COMPARISONS)[number];

export type Condition = { key: string; op: "is" | "not" | "stale" } | { key: string; op: Comparison; value: Value };

const OPPOSITE: Record<Comparison, Comparison> = { "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };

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

export function formatCondition(condition: Condition): string {
  if ("value" in condition) return `${condition.key} ${condition.op} ${formatLiteral(condition.value)}`;
  return { is: "", not: "NOT ", stale: "STALE " }[condition.op] + condition.key;
}

export function negate(condition: Condition): Condition {
  if ("value" in condition) return { ...condition, op: OPPOSITE[condition.op] };
  return { key: condition.key, op: condition.op === "not" ? "is" : "not" };
}
