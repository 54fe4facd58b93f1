import { fillPlaceholders, hasPlaceholder } from "./key";
import type { Skill } from "./skill";

/** A skill with its arguments: one step of a plan, or one call of a tool as one of the skills that it matches. */
export interface Action {
  skill: Skill;
  /** A failed step is blocked until it is unblocked. A failed call applies `on_failure`, and may be made again. */
  origin: "step" | "call";
  /** The values of its placeholders, escaped for keys. A missing argument is left out. */
  args: Readonly<Record<string, string>> | undefined;
  /** In a call without its text: the fact that each key with a placeholder stood for. */
  keys?: Readonly<Record<string, string>>;
}

export const stepOf = (skill: Skill): Action => ({ skill, origin: "step", args: undefined });

/** Conditions or effects with the action's arguments in their keys. A placeholder with no argument stays as it is. */
export function withArgs<T extends { key: string }>(clauses: readonly T[], { args, keys }: Action): readonly T[] {
  if (!args) return clauses;
  return clauses.map((clause) => ({
    ...clause,
    key: (hasPlaceholder(clause.key) && keys?.[clause.key]) || fillPlaceholders(clause.key, args),
  }));
}
