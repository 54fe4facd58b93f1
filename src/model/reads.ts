// What conditions and effects read: facts, and the names that an action supplies.
import { type Condition, type FactCondition, isRule, leavesOf } from "./condition";
import type { Effect } from "./effect";
import type { Expression } from "./expression/expression";
import { familyOf, hasPlaceholder, placeholdersOf, rootOf } from "./placeholder";

export type Lets = ReadonlyMap<string, Expression>;

/** The names that an expression may use besides those from `let`. */
export const VARIABLES = ["args", "output", "text", "item", "now"] as const;

interface Reads {
  /** Keys, and patterns with `*` for those that an action fills in. */
  keys: string[];
  /** Of `VARIABLES`. An argument that a placeholder names counts as `args`. */
  variables: Set<string>;
}

/** Follows names from `let` to what they read in turn. */
function collect(expressions: readonly Expression[], paths: readonly string[], keys: string[], lets?: Lets): Reads {
  const variables = new Set<string>();
  const pending = new Set(expressions);
  const use = (name: string): void => {
    const named = lets?.get(name);
    if (named) pending.add(named);
    else variables.add((VARIABLES as readonly string[]).includes(name) ? name : "args");
  };
  for (const path of paths) use(rootOf(path));
  for (const { names, facts } of pending) {
    for (const { name } of names) use(name);
    for (const { key } of facts) keys.push(key);
  }
  return { keys: [...new Set(keys)], variables };
}

export const readsOfExpression = (expression: Expression, lets?: Lets): Reads => collect([expression], [], [], lets);

export function readsOfConditions(conditions: readonly Condition[], lets?: Lets): Reads {
  const [expressions, paths, keys]: [Expression[], string[], string[]] = [[], [], []];
  for (const leaf of leavesOf(conditions)) {
    if (isRule(leaf)) {
      expressions.push(leaf.expression);
      continue;
    }
    keys.push(familyOf(leaf.key));
    paths.push(...placeholdersOf(leaf.key));
    if ("value" in leaf && leaf.placeholder !== undefined) paths.push(leaf.placeholder);
  }
  return collect(expressions, paths, keys, lets);
}

/** What effects read to work out their keys and values. The facts that they write are not among it. */
export function readsOfEffects(effects: readonly Effect[], lets?: Lets): Reads {
  const expressions = effects.flatMap((effect) =>
    effect.op === "compute" ? [effect.to, ...(effect.each ? [effect.each] : [])] : [],
  );
  const paths = effects.flatMap((effect) => [
    ...placeholdersOf(effect.key),
    ...(effect.op === "copy" ? [effect.placeholder] : []),
  ]);
  return collect(expressions, paths, [], lets);
}

/** The keys and patterns that conditions depend on. */
export const keysOf = (conditions: readonly Condition[], lets?: Lets): string[] =>
  conditions.every((condition) => !isRule(condition) && !("placeholder" in condition) && !hasPlaceholder(condition.key))
    ? conditions.map((condition) => (condition as FactCondition).key)
    : readsOfConditions(conditions, lets).keys;
