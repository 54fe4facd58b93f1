import {
  choicesOf,
  type FactSpec,
  fillKinds,
  kindsInLines,
  matchesPattern,
  type Project,
  specOf,
} from "../../../model";

/** The fact behind a key as a scenario writes it. For a family, such as `at:{parcel}` or `at:*`, its first stands in. */
export function writtenSpecOf(project: Project, key: string): FactSpec {
  const [choice] = choicesOf(project.objects, kindsInLines([key]));
  const filled = choice ? String(fillKinds(key, choice)) : key;
  const member = filled.includes("*") && [...project.facts.values()].find((spec) => matchesPattern(filled, spec.key));
  return member || specOf(project, filled);
}
