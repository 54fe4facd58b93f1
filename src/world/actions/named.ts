import {
  type Action,
  actionKey,
  type NamedAction,
  nearestName,
  objectFor,
  type Project,
  perProject,
  stepOf,
  type Value,
} from "../../model";
import type { Rejection } from "../reduction";

/** Logs of a project without parameters are free to use `args` as a field of their own. */
const usesParameters = perProject(({ skills }) => ({
  isSo: [...skills.values()].some(({ parameters }) => parameters.length > 0),
}));

/** The action that an event, a plan's step or a model names, or why the project has no such action. */
export function findAction(project: Project, { skill: named, args: given }: NamedAction): Action | Rejection {
  const skill = project.skills.get(named);
  if (!skill) return { reason: "unknown-skill", skill: named, near: nearestName(named, project.skills.keys()) };
  const { parameters } = skill;
  if (parameters.length === 0 && !(given && usesParameters(project).isSo)) return stepOf(skill);
  const refusal = { reason: "bad-value", problem: "argument", skill: named } as const;
  const args: Record<string, Value> = {};
  for (const parameter of parameters) {
    const { name } = parameter;
    const value = given && Object.hasOwn(given, name) ? given[name] : undefined;
    const object = objectFor(parameter, value);
    if (object === undefined) return { ...refusal, name, parameter, value };
    args[name] = object;
  }
  const foreign = Object.keys(given ?? {}).find((name) => !Object.hasOwn(args, name));
  if (foreign !== undefined) return { ...refusal, name: foreign, parameter: undefined, value: given?.[foreign] };
  return stepOf(skill, parameters.length > 0 ? args : undefined);
}

export const isAction = (found: Action | Rejection): found is Action => "origin" in found;

/** The `actionKey` of what the log names. One that the project does not have goes by its skill's name. */
export function loggedActionKey(project: Project, named: NamedAction): string {
  const found = named.args && findAction(project, named);
  return found && isAction(found) ? actionKey(found) : named.skill;
}
