// What conditions and effects read: facts, and the names that an action supplies.
import { type Condition, type FactCondition, isRule, leavesOf } from "./condition";
import { type Effect, expressionsOfEffect } from "./effect";
import type { Expression } from "./expression/expression";
import { familyOf, hasPlaceholder, placeholdersOf, rootOf } from "./placeholder";

export type Lets = ReadonlyMap<string, Expression>;

/** The names that an expression may use besides those from `let`. */
export const VARIABLES = ["args", "output", "text", "item", "now"] as const;

export interface Reads {
  /** Keys, and patterns with `*` for those that an action fills in. */
  keys: string[];
  /** Of `VARIABLES`. An argument that a placeholder names counts as `args`. */
  variables: ReadonlySet<string>;
  /** The arguments, by name. `*` is for `args` as a whole. */
  args: ReadonlySet<string>;
}

const NO_NAMES: ReadonlySet<string> = new Set();

/** The argument that is picked from the `args` that ends at `end`: `id` for `args.id` and `args["id"]`. */
export function argumentAt(source: string, end: number): string | undefined {
  const picked = /^\s*(?:\.\??\s*(\w+)\b(?!\s*\()|\[\??\s*(["'])(.*?)\2\s*\])/.exec(source.slice(end));
  return picked?.[1] ?? picked?.[3];
}

/** Follows names from `let` to what they read in turn. */
function collect(expressions: readonly Expression[], paths: readonly string[], keys: string[], lets?: Lets): Reads {
  // Most conditions and effects are about one fixed key.
  if (expressions.length + paths.length === 0 && keys.length < 2) return { keys, variables: NO_NAMES, args: NO_NAMES };
  const [variables, args] = [new Set<string>(), new Set<string>()];
  const pending = new Set(expressions);
  const use = (name: string, argument = "*"): void => {
    const named = lets?.get(name);
    if (named) pending.add(named);
    else if (name !== "args" && (VARIABLES as readonly string[]).includes(name)) variables.add(name);
    else {
      variables.add("args");
      args.add(name === "args" ? argument : name);
    }
  };
  for (const path of paths) use(rootOf(path), path.split(".")[1]);
  for (const { source, names, facts } of pending) {
    for (const { name, end } of names) use(name, argumentAt(source, end));
    for (const { key } of facts) keys.push(key);
  }
  return { keys: [...new Set(keys)], variables, args };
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
  const expressions = effects.flatMap(expressionsOfEffect);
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
