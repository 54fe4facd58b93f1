// Checks the arguments that an event, a scenario or a model gives a skill.
import { type Args, objectFor } from "./action";
import { nearestName } from "./diagnostic";
import { excerptOf } from "./short-text";
import type { Parameter, Skill } from "./skill";

/** `parameter` is undefined for an argument that the skill does not take, and `value` for one that is missing. */
export interface ArgumentFault {
  skill: string;
  name: string;
  parameter: Parameter | undefined;
  value: unknown;
}

const [LISTED_OBJECTS, LONGEST_VALUE] = [8, 200];

export function argumentFault({ name: skill, parameters }: Skill, given: Args): ArgumentFault | undefined {
  for (const parameter of parameters) {
    const { name } = parameter;
    const value = Object.hasOwn(given, name) ? given[name] : undefined;
    if (objectFor(parameter, value) === undefined) return { skill, name, parameter, value };
  }
  const foreign = Object.keys(given).find((name) => !parameters.some((parameter) => parameter.name === name));
  return foreign === undefined ? undefined : { skill, name: foreign, parameter: undefined, value: given[foreign] };
}

export function describeArgumentFault({ skill, name, parameter, value }: ArgumentFault): string {
  if (!parameter) return `${skill} has no parameter named ${name}`;
  const { kind, values } = parameter;
  const listed = `${values.slice(0, LISTED_OBJECTS).join(", ")}${values.length > LISTED_OBJECTS ? ", …" : ""}`;
  const wanted = kind === undefined ? `one of ${listed}` : `an object of the kind ${kind} (${listed})`;
  if (value === undefined) return `${skill} needs the argument ${name}, which is ${wanted}`;
  const near = typeof value === "string" ? nearestName(value, values.map(String)) : undefined;
  const shown = excerptOf(JSON.stringify(value), LONGEST_VALUE);
  return `${name} of ${skill} takes ${wanted}, not ${shown}${near === undefined ? "" : `. Did you mean ${near}?`}`;
}
