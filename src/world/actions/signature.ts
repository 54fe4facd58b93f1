// A digest holds only under the rules that made it. This says which rules those are.
import { leavesOf, type Project, perProject, placeholdersOf, rootOf } from "../../model";
import { fingerprint } from "../../model/short-text";
import { loadableOf } from "./loading";

/** Wording and places, on which no verdict depends. */
const UNREAD = ["say", "description", "place"];
const OF_A_RESULT = ["output", "text", "item", "now"];

/** All that a verdict can depend on, and whether any of it looks at values. */
function contractsOf(project: Project): { text: string; hasValues: boolean } {
  const skills = [...project.skills.values()].map((skill) => {
    const { name, lets, preconditions, ensures, postconditions, onFailure } = skill;
    const once = [skill.idempotent, skill.statesIdempotent];
    return [
      name,
      [...(lets ?? [])],
      preconditions,
      ensures,
      postconditions,
      onFailure,
      once,
      skill.confidence,
      ...skill.parameters.map(({ name }) => name),
      ...skill.seriousIf,
    ];
  });
  const { facts, families, initial, goal, triggers, machines } = project;
  let hasValues = [...project.skills.values()].some(
    ({ match, lets, ensures, seriousIf }) =>
      match?.message !== undefined || Boolean(lets?.size) || ensures.length + seriousIf.length > 0,
  );
  const parts = [skills, [...facts.values()], families, initial, goal, triggers, machines, ...project.initialValues];
  const text = JSON.stringify(parts, (name, part) => {
    if (UNREAD.includes(name)) return undefined;
    const isKeyOfResult = name === "key" && placeholdersOf(part).some((path) => OF_A_RESULT.includes(rootOf(path)));
    const isExpression = typeof part?.source === "string";
    hasValues ||= isKeyOfResult || isExpression || (name === "placeholder" && part !== undefined);
    return isExpression ? part.source : part;
  });
  return { text, hasValues };
}

const signatureOf = perProject((project) => {
  const meaning: unknown[] = [];
  for (const { name, match, preconditions, postconditions, onFailure } of project.skills.values()) {
    if (!match) continue;
    const clauses = [...leavesOf(preconditions), ...postconditions, ...onFailure];
    meaning.push([name, match, clauses.flatMap((clause) => ("key" in clause ? placeholdersOf(clause.key) : []))]);
  }
  const { text, hasValues } = contractsOf(project.asWritten ?? project);
  const all = [...meaning, ...loadableOf(project), ...(hasValues ? [text] : [])];
  return { hasValues, signature: fingerprint(JSON.stringify(all)) };
});

/**
 * Whether verdicts depend on what calls, results and messages say, beyond which skills they match and which keys they
 * fill. A digest must then record the verdicts and the effects themselves.
 */
export const readsValues = (project: Project): boolean => signatureOf(project).hasValues;

/** Changes whenever a digest would. Exports without text hold it, so the same rules must keep theirs. */
export const matchSignature = (project: Project): string => signatureOf(project).signature;
