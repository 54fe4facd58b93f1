import { type Action, addTo, costExpressionOf, type Project, type Skill, specOf } from "../../model";
import { isComputed, isPlain, observedKeysOf } from "../needs";
import { canReport } from "../predicted-value";
import type { Problem } from "../problem";

/** What a list of actions says of itself, whatever the world is like. */
export interface ActionIndex {
  /** By key: each action's own skill. */
  writers: ReadonlyMap<string, readonly Skill[]>;
  observers: ReadonlyMap<string, readonly Skill[]>;
  /** Whether all have only one-line conditions and constant effects. */
  isConstant: boolean;
  withComputedCost: readonly Skill[];
}

/** The facts that a skill's success tells of. */
export function looksOf(project: Project, skill: Skill): readonly string[] {
  const keys = observedKeysOf(skill);
  if (keys === skill.observes) return keys;
  return keys.filter((key) => skill.observes.includes(key) || canReport(skill, specOf(project, key)));
}

export const isConstant = ({ skill }: Action): boolean =>
  skill.preconditions.every(isPlain) && !skill.postconditions.some(isComputed);

export function actionIndexOf({ project, actions }: Problem): ActionIndex {
  const [writers, observers] = [new Map<string, Skill[]>(), new Map<string, Skill[]>()];
  const withComputedCost: Skill[] = [];
  for (const { skill } of actions) {
    for (const { key } of skill.postconditions) addTo(writers, key, skill);
    for (const key of looksOf(project, skill)) addTo(observers, key, skill);
    if (costExpressionOf(skill)) withComputedCost.push(skill);
  }
  return { writers, observers, isConstant: actions.every(isConstant), withComputedCost };
}
