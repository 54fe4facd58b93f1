// What a skill needs and looks at, in the terms that a plan can log.
import {
  type Action,
  argsOf,
  type Condition,
  type Effect,
  type Expression,
  type FactCondition,
  hasPlaceholder,
  isOpenEnded,
  isRule,
  isShift,
  type Lets,
  LIMITS,
  labelOf,
  matchesPattern,
  type Project,
  parseExpression,
  readsOfEffects,
  requirementsOf,
  type Skill,
} from "../model";
import { judge, Scope, type World } from "../world";

/** One line on one fixed key, with a constant to compare. */
export const isPlain = (condition: Condition): condition is FactCondition =>
  !isRule(condition) && !("placeholder" in condition) && !hasPlaceholder(condition.key);

/** Whether its key or its value has to be worked out. */
export const isComputed = (effect: Effect): boolean => isOpenEnded(effect) || hasPlaceholder(effect.key);

/** The requirements that need no evaluation beyond one fact's value. */
export const plainNeedsOf = (conditions: readonly Condition[]): FactCondition[] =>
  requirementsOf(conditions).filter(isPlain);

export function needsOutput(effect: Effect, lets: Lets | undefined): boolean {
  if (!isComputed(effect)) return false;
  const { variables } = readsOfEffects([effect], lets);
  return variables.has("output") || variables.has("text");
}

/** The facts that a skill takes from its output. */
export const outputKeysOf = ({ postconditions, lets }: Skill): string[] =>
  postconditions.flatMap((effect) => (needsOutput(effect, lets) && !hasPlaceholder(effect.key) ? effect.key : []));

/** The facts that a skill looks at: those that it `observes`, and those that it takes from its output. */
export const observedKeysOf = (skill: Skill): readonly string[] =>
  skill.postconditions.some(isOpenEnded) ? [...new Set([...skill.observes, ...outputKeysOf(skill)])] : skill.observes;

/** Whether a skill's effects work from a fact's value. */
export const computesFrom = ({ postconditions, lets }: Skill, key: string): boolean =>
  postconditions.some((effect) => isShift(effect) && effect.key === key) ||
  readsOfEffects(postconditions, lets).keys.some((pattern) => matchesPattern(pattern, key));

/** An expression's source with each argument and each name from `let` written out. Undefined if that is too long to be read again. */
function writtenOut({ source, names }: Expression, action: Action | undefined): string | undefined {
  const args = action && argsOf(action);
  let text = source;
  for (const { name, start, end } of names.toSorted((a, b) => b.start - a.start)) {
    if (name === "args" && args) {
      const [path = "", field = ""] = /^\s*\.\s*(\w+)/.exec(text.slice(end)) ?? [];
      const [value, rest] = Object.hasOwn(args, field) ? [args[field], end + path.length] : [args, end];
      const literal = typeof value === "number" && value < 0 ? `(${value})` : JSON.stringify(value);
      text = text.slice(0, start) + literal + text.slice(rest);
      continue;
    }
    const named = action?.skill.lets?.get(name);
    if (!named) continue;
    const inner = writtenOut(named, action);
    if (inner === undefined) return undefined;
    // A comment runs to the end of its line.
    text = `${text.slice(0, start)}(${inner}${inner.includes("//") ? "\n" : ""})${text.slice(end)}`;
    if (text.length > LIMITS.expressionCharacters) return undefined;
  }
  return text;
}

/**
 * A skill's condition as one that can be judged with no skill at hand: arguments and `let` are written out and placeholders are
 * filled. Where that cannot be done, only its name and its present verdict are left.
 */
export function standalone(scope: Scope, condition: Condition): Condition {
  if (isPlain(condition)) return condition;
  if ("conditions" in condition)
    return { ...condition, conditions: condition.conditions.map((each) => standalone(scope, each)) };
  if (isRule(condition)) {
    const source = writtenOut(condition.expression, scope.action);
    if (source === condition.expression.source) return condition;
    const expression = source === undefined ? undefined : parseExpression(source);
    if (expression?.ok) return { ...condition, expression: expression.value };
  }
  const { condition: filled, truth } = judge(scope, condition);
  if (isPlain(filled)) return filled;
  return { op: "rule", name: labelOf(condition), expression: { source: `${truth === "true"}`, names: [], facts: [] } };
}

/** What must hold for an action to pass the gate, each as a condition that stands alone. */
export function standaloneNeedsOf(project: Project, world: World, action: Action): readonly Condition[] {
  const { skill } = action;
  if (skill.preconditions.every(isPlain)) return skill.preconditions;
  const scope = new Scope(project, world, action);
  return requirementsOf(skill.preconditions).map((condition) => standalone(scope, condition));
}
