// Fills an action's arguments into its skill's one-line conditions and effects, so that the planner can take them as fixed.
import {
  type Action,
  type Args,
  asNumber,
  type Condition,
  type Effect,
  isRule,
  keyOfAction,
  type Skill,
  stepOf,
} from "../model";

/** The argument that a placeholder's path names: `to` for `to` and `args.to`. */
export const argumentNamed = (path: string): string => (path.startsWith("args.") ? path.slice("args.".length) : path);

const argumentOf = (path: string, args: Args): Args[string] | undefined =>
  Object.hasOwn(args, argumentNamed(path)) ? args[argumentNamed(path)] : undefined;

export function bindCondition(condition: Condition, args: Args): Condition {
  if ("conditions" in condition)
    return { ...condition, conditions: condition.conditions.map((each) => bindCondition(each, args)) };
  if (isRule(condition)) return condition;
  const key = keyOfAction(condition.key, { args });
  const value = "value" in condition && condition.placeholder ? argumentOf(condition.placeholder, args) : undefined;
  return value !== undefined && "value" in condition ? { key, op: condition.op, value } : { ...condition, key };
}

export function bindEffect(effect: Effect, args: Args): Effect {
  const key = keyOfAction(effect.key, { args });
  const value = effect.op === "copy" ? argumentOf(effect.placeholder, args) : undefined;
  if (effect.op !== "copy" || value === undefined) return { ...effect, key };
  if (effect.sign === undefined) return { key, op: "set", value };
  const amount = asNumber(value);
  return amount === undefined ? { ...effect, key } : { key, op: "shift", by: effect.sign * amount };
}

/** An action with a copy of its skill, so tell it from others by `actionKey`. Its expressions still read `args`. */
export function bindAction(skill: Skill, args: Args | undefined): Action {
  if (!args || skill.parameters.length === 0) return stepOf(skill);
  const preconditions = skill.preconditions.map((condition) => bindCondition(condition, args));
  const postconditions = skill.postconditions.map((effect) => bindEffect(effect, args));
  const observes = skill.observes.map((key) => keyOfAction(key, { args }));
  return stepOf({ ...skill, preconditions, postconditions, observes }, args);
}
