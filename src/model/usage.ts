import type { Condition } from "./condition";
import { valueAfter } from "./effect";
import { type FactSpec, satisfies } from "./fact";
import { TRIGGER_FIELDS } from "./fields/project-fields";
import { namesIn, namesUsedBy, skillReferences } from "./fields/references";
import { doneKey, hasPlaceholder, isDoneKey } from "./key";
import { guardsOf } from "./machine";
import { type Project, perProject, specOf } from "./project";
import { hasContract, type Skill, successEffects } from "./skill";
import type { StatedEdge } from "./stated-edge";

/** Who touches one key, by name. */
interface KeyUsage {
  neededBy: string[];
  madeBy: string[];
  observedBy: string[];
  triggers: string[];
  machines: string[];
}

/** Every key that the project mentions. A `done:` flag is listed only if something else names it. */
export const usageOf = perProject((project): ReadonlyMap<string, KeyUsage> => {
  const usage = new Map<string, KeyUsage>();
  const mention = (key: string): KeyUsage => {
    const entry = usage.get(key) ?? { neededBy: [], madeBy: [], observedBy: [], triggers: [], machines: [] };
    if (!hasPlaceholder(key)) usage.set(key, entry);
    return entry;
  };
  const note = (keys: readonly string[], role: keyof KeyUsage, name: string): void => {
    for (const key of new Set(keys)) mention(key)[role].push(name);
  };
  for (const key of [...project.facts.keys(), ...project.initial, ...namesIn(project.goal)]) mention(key);
  for (const skill of project.skills.values()) {
    const lists = skillReferences(skill).filter(({ kind }) => ["condition", "effect", "key"].includes(kind));
    for (const role of ["neededBy", "madeBy", "observedBy", undefined] as const) {
      const keys = lists.flatMap(({ spec, items }) => (spec.role === role ? namesIn(items) : []));
      if (role) note(keys, role, skill.name);
      else keys.forEach(mention);
    }
  }
  for (const trigger of project.triggers) note(namesUsedBy(TRIGGER_FIELDS, trigger), "triggers", trigger.name);
  for (const machine of project.machines) note(namesIn(guardsOf(machine).flat()), "machines", machine.name);
  for (const name of project.skills.keys()) {
    const makers = usage.get(doneKey(name))?.madeBy;
    if (makers && !makers.includes(name)) makers.push(name);
  }
  return usage;
});

/** No contract, and nothing needs its `done:` flag. Such a skill passes the gate but is never recommended. */
export function isUnannotated(project: Project, skill: Skill, goal: readonly Condition[]): boolean {
  const done = doneKey(skill.name);
  return !hasContract(skill) && !usageOf(project).has(done) && !goal.some(({ key }) => key === done);
}

function makesTrue(skill: Skill, condition: Condition, spec: FactSpec): boolean {
  const effect = successEffects(skill).findLast(({ key }) => key === condition.key);
  const value = effect && valueAfter(effect, spec);
  return value !== undefined && satisfies(condition, value, spec);
}

/** The skills whose success makes a condition true. */
export function producersOf(project: Project, condition: Condition): Skill[] {
  const spec = specOf(project, condition.key);
  const makers = usageOf(project)
    .get(condition.key)
    ?.madeBy.flatMap((name) => project.skills.get(name) ?? []);
  // A goal picked in a session may name a `done:` flag that no file mentions.
  const candidates = makers ?? (isDoneKey(condition.key) ? [...project.skills.values()] : []);
  return candidates.filter((skill) => makesTrue(skill, condition, spec));
}

/** Where A produces what B needs, A LEADS_TO B and B REQUIRES A. */
export const inferredEdges = perProject((project): readonly StatedEdge[] =>
  [...project.skills.values()].flatMap(({ name, preconditions }) => {
    const suppliers = new Set(preconditions.flatMap((condition) => producersOf(project, condition)));
    return [...suppliers]
      .filter((supplier) => supplier.name !== name)
      .flatMap((supplier) => [
        { source: supplier.name, target: name, relation: "LEADS_TO" },
        { source: name, target: supplier.name, relation: "REQUIRES" },
      ]);
  }),
);
