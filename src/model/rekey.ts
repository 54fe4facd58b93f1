// Respells the keys that conditions and effects name, for a rename or for an export's stand-ins.
import { type Condition, isRule } from "./condition";
import type { Effect } from "./effect";
import { parseExpression } from "./expression/compile";
import type { Expression } from "./expression/expression";

/** Is given a key, a key with placeholders, or the pattern of a `fact()`. */
type Rekey = (key: string) => string;

/** Changes only the literals, so the rest keeps its spelling. A new key with another number of `*` is not taken. */
export function rekeyExpression(expression: Expression, rekey: Rekey): Expression {
  let { source } = expression;
  for (const { key, start, end } of expression.facts.toSorted((a, b) => b.start - a.start)) {
    const to = rekey(key);
    if (to === key) continue;
    const literal = source[start] === "'" && !/['\\]/.test(to) ? `'${to}'` : JSON.stringify(to);
    source = source.slice(0, start) + literal + source.slice(end);
  }
  const result = source === expression.source ? undefined : parseExpression(source);
  return result?.ok ? result.value : expression;
}

export function rekeyCondition(condition: Condition, rekey: Rekey): Condition {
  if (!isRule(condition)) return { ...condition, key: rekey(condition.key) };
  if (condition.op === "rule") return { ...condition, expression: rekeyExpression(condition.expression, rekey) };
  return { ...condition, conditions: condition.conditions.map((each) => rekeyCondition(each, rekey)) };
}

export function rekeyEffect(effect: Effect, rekey: Rekey): Effect {
  const key = rekey(effect.key);
  if (effect.op !== "compute") return { ...effect, key };
  const { to, each, if: condition } = effect;
  return {
    ...effect,
    key,
    to: rekeyExpression(to, rekey),
    ...(each && { each: rekeyExpression(each, rekey) }),
    ...(condition && { if: rekeyExpression(condition, rekey) }),
  };
}
