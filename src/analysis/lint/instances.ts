// What a key with parameters stands for, so that lint can hold it against the facts' declarations.
import {
  actionsOf,
  type FactSpec,
  keyOfAction,
  type Parameter,
  type Project,
  placeholdersOf,
  type Skill,
  specOf,
} from "../../model";

const MOST_INSTANCES = 2000;

export const parameterAt = (skill: Skill | undefined, path: string | undefined): Parameter | undefined =>
  skill?.parameters.find(({ name }) => path === name || path === `args.${name}`);

/** The one declaration that a skill's key falls under, whatever its arguments. Undefined if there are several. */
export function sharedSpecOf(project: Project, skill: Skill | undefined, key: string): FactSpec | undefined {
  const parameters = [...new Set(placeholdersOf(key).flatMap((path) => parameterAt(skill, path) ?? []))];
  if (!skill || parameters.length === 0) return specOf(project, key);
  let [shared, count]: [FactSpec | undefined, number] = [undefined, 0];
  for (const action of actionsOf({ ...skill, parameters })) {
    const spec = specOf(project, keyOfAction(key, action));
    const declared = project.stated.templates.find((template) => template.key === spec.member?.template) ?? spec;
    if (shared && declared !== shared) return undefined;
    shared = declared;
    if (++count === MOST_INSTANCES) break;
  }
  return shared;
}
