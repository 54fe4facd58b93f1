import {
  allStates,
  doneKey,
  failuresKey,
  formatCondition,
  formatEffect,
  matchesPattern,
  type Place,
  type Project,
  runningKey,
  type Skill,
  type Subject,
} from "../../model";

export interface Use {
  /** The skill that uses it, if it is a skill that does. */
  skill?: string;
  text: string;
  place: Place | undefined;
}

function usesInSkill(skill: Skill, isMeant: (key: string) => boolean, related: string): Use[] {
  const inField = <T>(field: string, items: readonly T[], describe: (item: T) => string | false): Use[] =>
    items.flatMap((item, index) => {
      const text = describe(item);
      const line = skill.lines[`${field}.${index}`] ?? skill.lines[field] ?? skill.place.line;
      return text ? { skill: skill.name, text, place: { file: skill.place.file, line } } : [];
    });
  const relation = (name: string): string | false => name === related && "names it as related";
  return [
    ...inField(
      "postconditions",
      skill.postconditions,
      (effect) => isMeant(effect.key) && `makes ${formatEffect(effect)}`,
    ),
    ...inField(
      "on_failure",
      skill.onFailure,
      (effect) => isMeant(effect.key) && `on failure makes ${formatEffect(effect)}`,
    ),
    ...inField("observes", skill.observes, (key) => isMeant(key) && `senses ${key}`),
    ...inField("preconditions", skill.preconditions, (need) => isMeant(need.key) && `needs ${formatCondition(need)}`),
    ...inField("related_skills", skill.relatedSkills, relation),
    ...inField("related_nodes", skill.relatedNodes, relation),
  ];
}

/** Everything in a project that names a fact, or a skill or one of its flags. */
export function usesOf(project: Project, { kind, name }: Subject): Use[] {
  const keys = kind === "skill" ? [doneKey(name), runningKey(name), failuresKey(name)] : [name];
  const isMeant = (key: string): boolean => keys.includes(key);
  const mention = (text: string, items: readonly { key: string }[], place: Place | undefined): Use[] =>
    items.some(({ key }) => isMeant(key)) ? [{ text, place }] : [];
  const declared = kind === "skill" ? project.skills.get(name)?.place : project.facts.get(name)?.place;
  return [
    ...(declared ? [{ text: "Declared", place: declared }] : []),
    ...(project.initial.some(isMeant) ? [{ text: "True at the start", place: undefined }] : []),
    ...[...project.skills.values()].flatMap((skill) => usesInSkill(skill, isMeant, name)),
    ...mention("The project's goal", project.goal, project.goalPlace),
    ...project.triggers.flatMap((trigger) =>
      mention(`The trigger ${trigger.name}`, [...trigger.when, ...trigger.goal], trigger.place),
    ),
    ...project.machines.flatMap((machine) => {
      const guards = allStates(machine.states).flatMap(({ transitions }) => transitions.flatMap(({ when }) => when));
      return mention(`The machine ${machine.name}`, guards, machine.place);
    }),
    ...project.views
      .filter((view) => view.keys.some((pattern) => keys.some((key) => matchesPattern(pattern, key))))
      .map((view) => ({ text: `The view ${view.name}`, place: view.place })),
  ];
}
