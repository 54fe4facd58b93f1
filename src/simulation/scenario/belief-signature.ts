import {
  formatCondition,
  guardsOf,
  hasPlaceholder,
  isPlainSkill,
  keysOf,
  matchesPattern,
  namesIn,
  perProject,
  readsOfEffects,
  stepOf,
} from "../../model";
import { isPlain, machinesBehind, observedKeysOf, standaloneNeedsOf } from "../../planner";
import { beliefOf, goalOf, truthOf } from "../../world";
import type { Environment } from "./environment";

const neededKeysOf = perProject(({ skills }): readonly string[] =>
  [...skills.values()].flatMap(({ preconditions, lets }) => keysOf(preconditions, lets)),
);

/** All that the agent's choice rests on. */
export function beliefSignature({ project, world }: Environment, hasReached: boolean): string {
  const goal = goalOf(project, world);
  const parts: unknown[] = [goal.map(formatCondition), world.blocked.size, world.completed.size, world.critique];
  parts.push(goal.map((condition) => truthOf(project, world, condition)));
  if (hasReached) return JSON.stringify(parts);
  const evaluated = keysOf(goal.filter((condition) => !isPlain(condition)));
  for (const skill of project.skills.values()) {
    const { preconditions, postconditions, lets } = skill;
    for (const condition of standaloneNeedsOf(project, world, stepOf(skill)))
      parts.push(truthOf(project, world, condition));
    for (const key of observedKeysOf(skill)) parts.push(beliefOf(project, world, key).status);
    if (isPlainSkill(skill)) continue;
    evaluated.push(
      ...keysOf(
        preconditions.filter((condition) => !isPlain(condition)),
        lets,
      ),
      ...readsOfEffects(postconditions, lets).keys,
      ...namesIn(observedKeysOf(skill).filter(hasPlaceholder)),
    );
  }
  for (const machine of machinesBehind(project, [...keysOf(goal), ...neededKeysOf(project)]))
    evaluated.push(machine.name, ...keysOf(guardsOf(machine).flat()));
  // A plan may turn on the exact value of a counter, of a machine, or of a fact that an expression or a guard reads.
  const patterns = [...new Set([...evaluated, ...project.counters])];
  for (const key of patterns.length > 0 ? world.facts.keys() : []) {
    if (!patterns.some((pattern) => matchesPattern(pattern, key))) continue;
    const { value, status } = beliefOf(project, world, key);
    parts.push(key, value, status);
  }
  return JSON.stringify(parts);
}
