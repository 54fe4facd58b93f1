import {
  type Action,
  actionKey,
  argumentFault,
  type NamedAction,
  nearestName,
  objectFor,
  type Project,
  perProject,
  stepOf,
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
  const fault = argumentFault(skill, given ?? {});
  if (fault) return { reason: "bad-value", problem: "argument", ...fault };
  const args = parameters.map((parameter) => [parameter.name, objectFor(parameter, given?.[parameter.name])]);
  return stepOf(skill, args.length > 0 ? Object.fromEntries(args) : undefined);
}

export const isAction = (found: Action | Rejection): found is Action => "origin" in found;

/** The `actionKey` of what the log names. One that the project does not have goes by its skill's name. */
export function loggedActionKey(project: Project, named: NamedAction): string {
  const found = named.args && findAction(project, named);
  return found && isAction(found) ? actionKey(found) : named.skill;
}
