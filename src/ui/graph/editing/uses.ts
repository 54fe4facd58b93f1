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
  type Scenario,
  type Skill,
  type Subject,
} from "../../../model";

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

function usesInScenario(scenario: Scenario, keys: readonly string[], skill: string | undefined): Use[] {
  const { name, place, goal = [], truth, lifetimes, skills, events, changes, sensors, expectations } = scenario;
  const keysOf = (items: readonly { key: string }[]): string[] => items.map(({ key }) => key);
  const use = (what: string, line: number, named: readonly string[], skillsNamed: readonly unknown[] = []): Use[] =>
    named.some((key) => keys.includes(key)) || (skill !== undefined && skillsNamed.includes(skill))
      ? [{ text: `${what} scenario ${name}`, place: { file: place.file, line } }]
      : [];
  const sentKeys = events.flatMap((event) => ("key" in event ? event.key : []));
  const sentSkills = events.map((event) => "skill" in event && event.skill);
  return [
    ...use(
      "The",
      place.line,
      [...keysOf(goal), ...truth.keys(), ...Object.keys(lifetimes), ...sentKeys],
      [...skills.keys(), ...sentSkills],
    ),
    ...changes.flatMap((change) => {
      const changed = change.kind === "ramp" ? [change.key] : keysOf(change.effects);
      return use("A change in the", change.line, [
        ...keysOf(change.when),
        ...changed,
        ...("varies" in change ? change.varies : []),
      ]);
    }),
    ...sensors.flatMap((sensor) => use("A sensor in the", sensor.line, [sensor.key], [sensor.skill])),
    ...expectations.flatMap((each) =>
      use(
        "An expectation of the",
        each.line,
        "conditions" in each ? keysOf(each.conditions) : [],
        each.kind === "order" ? [each.first, each.second] : [],
      ),
    ),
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
    ...[...project.facts.values(), ...project.families]
      .filter(({ owners }) => kind === "skill" && owners?.includes(name))
      .map(({ key, place }) => ({ text: `An owner of ${key}`, place })),
    ...[...project.registers.outputs]
      .filter(
        ([skill, parts]) =>
          (kind === "skill" && skill === name) || parts.some(({ when }) => when.some(({ key }) => isMeant(key))),
      )
      .map(([skill]) => ({ text: `What ${skill} prints`, place: undefined })),
    ...project.scenarios.flatMap((scenario) => usesInScenario(scenario, keys, kind === "skill" ? name : undefined)),
  ];
}
