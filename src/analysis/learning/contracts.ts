// Learned rules as a project states them: the edits that add one, and whether it is there already.
import {
  type Condition,
  doneKey,
  type Effect,
  familyOf,
  familyUsageOf,
  freeName,
  isRule,
  keysOf,
  labelOf,
  matchesPattern,
  type Project,
  type ProjectEdit,
  placeholdersOf,
  readsOfConditions,
  rootOf,
  ruleNameOf,
  type Skill,
  specOf,
  startingValuesOf,
  successEffects,
  VARIABLES,
} from "../../model";
import type { LearnedRule, Ordering } from "./learn-rules";

/** Whether it stands for every call of the tool. */
const coversTool = ({ match }: Skill, tool: string): boolean =>
  match?.tools.some((pattern) => matchesPattern(pattern, tool)) === true &&
  Object.keys(match.args).length === 0 &&
  match.runs === undefined &&
  match.prints === undefined;

/** A skill for just this tool's calls, which ends as they do. With any other, a rule would count differently. */
export const skillOfTool = (project: Project, tool: string): Skill | undefined =>
  [...project.skills.values()].find(
    (skill) =>
      coversTool(skill, tool) &&
      skill.match?.tools.every((each) => each === tool) &&
      skill.match.failsIf === undefined &&
      skill.match.voidIf === undefined &&
      skill.confidence === 1,
  );

/** An MCP tool's own name. */
export const withoutServer = (tool: string): string => tool.replace(/^mcp__.+__(?=.)/, "");

/** `get-order` for `get_order`, `getOrder` and `mcp__shop__get_order`. */
const nameAfter = (tool: string): string =>
  withoutServer(tool)
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-") ?? "call";

/** The skill of each tool: the project's own, or the name for a new one. */
export function skillNamesFor(project: Project, tools: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set([...project.skills.keys()].map((name) => name.toLowerCase()));
  for (const tool of new Set(tools)) {
    const name = skillOfTool(project, tool)?.name ?? freeName(nameAfter(tool), (each) => taken.has(each));
    taken.add(name);
    names.set(tool, name);
  }
  return names;
}

/** `{id}`, unless that name means something else where a call lacks the argument. */
const placeholderFor = (argument: string, skill: Skill | undefined): string =>
  VARIABLES.some((name) => name === argument) || skill?.lets?.has(argument) ? `{args.${argument}}` : `{${argument}}`;

const names = (path: string, argument: string): boolean => path === argument || path === `args.${argument}`;

/** The family of flags in which a skill notes each value that it was called with, and whether it does so already. */
function flagsFor(project: Project, skill: string, argument: string): { stem: string; isWritten: boolean } {
  const isWritten = (stem: string): boolean =>
    project.skills
      .get(skill)
      ?.postconditions.some(
        ({ key }) => familyOf(key) === `${stem}:*` && names(placeholdersOf(key).join(), argument),
      ) === true;
  const isInUse = (stem: string): boolean =>
    specOf(project, `${stem}:*`).kind !== "flag" || (familyUsageOf(project).has(`${stem}:*`) && !isWritten(stem));
  const base = `${doneKey(skill).replace("done:", "")}.${argument}`;
  // A declared pattern such as `order.*` covers every name with that start.
  const start = specOf(project, `${base}-2:*`).kind === "flag" ? base : `called.${base}`;
  const stem = freeName(start, (each) => isInUse(each) && specOf(project, `${start}-2:*`).kind === "flag");
  return { stem, isWritten: isWritten(stem) };
}

function sayOf({ before, after, argument }: Ordering, placeholder: string): string {
  const [first, then] = [before, after].map((tool) => tool.replace(/[{}]/g, ""));
  return argument === null
    ? `Call ${first} before ${then}.`
    : `Call ${first} for ${argument} ${placeholder} before ${then}.`;
}

type Proposed = Ordering & Pick<LearnedRule, "withoutArgument">;

/**
 * The edits that add these rules, and a skill for each of their tools and of `moreTools` that has none. An audit then
 * gives each rule the figures that were learned.
 */
export function editsForRules(
  project: Project,
  rules: readonly Proposed[],
  moreTools: readonly string[] = [],
): ProjectEdit[] {
  const skillOf = skillNamesFor(project, [...moreTools, ...rules.flatMap(({ before, after }) => [before, after])]);
  const edits = [...skillOf]
    .filter(([, name]) => !project.skills.has(name))
    .map(([tool, name]): ProjectEdit => {
      const fields = { description: `Calls the tool ${tool}.`, match: { tool } };
      return { op: "add", kind: "skill", name, fields };
    });
  const added = new Set<string>();
  const addItem = (name: string, field: string, item: string): void => {
    if (!added.has(`${name} ${item}`)) edits.push({ op: "add-item", kind: "skill", name, field, item });
    added.add(`${name} ${item}`);
  };
  for (const rule of rules) {
    const [first, then] = [skillOf.get(rule.before) as string, skillOf.get(rule.after) as string];
    const [{ argument }, skill] = [rule, project.skills.get(then)];
    let that: unknown[] = [doneKey(first)];
    const placeholder = argument === null ? "" : placeholderFor(argument, skill);
    if (argument !== null) {
      const { stem, isWritten } = flagsFor(project, first, argument);
      if (!isWritten)
        addItem(first, "postconditions", `${stem}:${placeholderFor(argument, project.skills.get(first))}`);
      const given = `${JSON.stringify(argument)} in args && args[${JSON.stringify(argument)}] != null`;
      that = [...(rule.withoutArgument > 0 ? [{ rule: given }] : []), `${stem}:${placeholder}`];
    }
    const others = [...(skill?.preconditions ?? []), ...(skill?.ensures ?? [])].map(ruleNameOf);
    const name = freeName(`after-${nameAfter(first)}`, (each) => others.includes(each));
    addItem(then, "preconditions", JSON.stringify({ name, that, say: sayOf(rule, placeholder) }));
  }
  return edits;
}

/** Whether a condition cannot be true until this effect has been applied, with the same value of the argument. */
function waitsFor(
  project: Project,
  skill: Skill,
  condition: Condition,
  effect: Effect,
  argument: string | null,
): boolean {
  if ("conditions" in condition) {
    const waits = (part: Condition): boolean => waitsFor(project, skill, part, effect, argument);
    return condition.op === "any" ? condition.conditions.every(waits) : condition.conditions.some(waits);
  }
  const family = familyOf(effect.key);
  if (!keysOf([condition], skill.lets).includes(family)) return false;
  if (argument !== null) {
    const isKeyed = placeholdersOf(effect.key).some((path) => names(path, argument));
    if (!isKeyed || !readsOfConditions([condition], skill.lets).args.has(rootOf(argument))) return false;
  }
  const start = startingValuesOf(project).get(family);
  if (effect.op === "forget" || (effect.op === "set" && effect.value === false)) return false;
  if (!isRule(condition) && condition.op === "is") return !start;
  if (!isRule(condition) && condition.op === "not") return false;
  // Whatever else is asked of a declared fact is unknown until something reports it.
  return start === undefined && specOf(project, family).kind === "declared";
}

export interface StatedRule {
  skill: string;
  /** Its name, or else its text. */
  rule: string;
}

/** The project's own rule that already asks for this ordering, if it has one. */
export function statedRuleFor(project: Project, { before, after, argument }: Ordering): StatedRule | undefined {
  const skills = [...project.skills.values()];
  const effects = skills
    .filter((skill) => coversTool(skill, before) && !coversTool(skill, after))
    .flatMap(successEffects);
  for (const skill of skills.filter((each) => coversTool(each, after))) {
    const stated = skill.preconditions.find((condition) =>
      effects.some((effect) => waitsFor(project, skill, condition, effect, argument)),
    );
    if (stated) return { skill: skill.name, rule: labelOf(stated) };
  }
  return undefined;
}
