import type { ScenarioItem } from "../../../formats";
import type { PartName } from "../../../model";
import {
  type Args,
  actionCountOf,
  actionKey,
  actionsOf,
  type FieldValue,
  formatCondition,
  formatEffect,
  isBuiltInKey,
  type Project,
  type Skill,
  specOf,
  startingValuesOf,
  usageOf,
  type Value,
} from "../../../model";
import { writtenSpecOf } from "./written-spec";

/** A skill with more actions than this is offered by its name alone, and one of them can still be typed. */
const MOST_ACTIONS = 200;

function hiddenKeys(project: Project): string[] {
  const keys = new Set([...project.facts.keys(), ...usageOf(project).keys()]);
  return [...keys].filter((key) => !isBuiltInKey(key) && ["declared", "flag"].includes(specOf(project, key).kind));
}

function someValue(project: Project, key: string): Value {
  const { key: first, initial, values, type } = writtenSpecOf(project, key);
  return (
    startingValuesOf(project).get(first) ?? initial ?? values?.[0] ?? (type === "number" ? 0 : type !== "text" || "")
  );
}

/** A skill with the first object for each parameter, as an event names it. */
export function someAction({ name, parameters }: Skill): { skill: string; args?: Args } {
  const args = parameters.map((parameter) => [parameter.name, parameter.values[0]]);
  return { skill: name, ...(args.length > 0 && { args: Object.fromEntries(args) }) };
}

/** Each family, such as `at:{parcel}`, before its own facts. */
const withFamilies = (project: Project, keys: readonly string[]): string[] => [
  ...new Set(keys.flatMap((key) => [project.facts.get(key)?.member?.template ?? key, key])),
];

const actionKeysOf = (skill: Skill): string[] =>
  skill.parameters.length > 0 && actionCountOf(skill) <= MOST_ACTIONS ? [...actionsOf(skill)].map(actionKey) : [];

/** The names that may be added to a part that is a map. */
export function namesFor(project: Project, part: PartName): string[] {
  if (part === "skills") return [...project.skills.keys(), ...[...project.skills.values()].flatMap(actionKeysOf)];
  if (part !== "lifetimes") return withFamilies(project, hiddenKeys(project));
  const specs = [...project.facts.values(), ...project.families];
  const keys = specs.filter(({ kind, layer }) => kind === "declared" && layer !== "memory").map(({ key }) => key);
  return ["*", ...withFamilies(project, keys)];
}

/** A new item of a map. A sensor is asked for by its fact, and a fact may have several. */
export function namedItem(
  project: Project,
  part: PartName,
  name: string,
  taken: readonly unknown[],
): { name: string; value: FieldValue } {
  if (part === "truth") return { name, value: someValue(project, name) };
  if (part !== "sensors") return { name, value: part === "skills" ? { failure_rate: "5%" } : "never" };
  const plain = `${name.replace(/[{}]/g, "")}-sensor`;
  let free = plain;
  for (let number = 2; taken.includes(free); number++) free = `${plain}-${number}`;
  const source = writtenSpecOf(project, name).owners?.[0];
  return { name: free, value: { fact: name, period: "10s", ...(source !== undefined && { source }) } };
}

/** The kinds of item that a list takes, by their words in the menu, each filled in from the project. */
export function listItems(project: Project, part: PartName): Record<string, ScenarioItem> {
  const keys = hiddenKeys(project);
  const key = keys.find((each) => specOf(project, each).values) ?? keys[0] ?? "something";
  const value = someValue(project, key);
  const other = specOf(project, key).values?.find((each) => each !== value) ?? value;
  const set = [formatEffect({ key, op: "set", value: other })];
  const holds = [
    formatCondition(typeof value === "boolean" ? { key, op: value ? "is" : "not" } : { key, op: "==", value }),
  ];
  const [skill = "a-skill", next = skill] = project.skills.keys();
  if (part === "changes") {
    const ramp = keys.find((each) => specOf(project, each).type === "number") ?? "level";
    return {
      "At a time": { at: "10s", set },
      "After something is true": { when: holds, after: "10s", set },
      "At random moments": { about_every: "1m", set },
      "A number that rises or falls": { ramp, by: -1, per: "5s", min: 0 },
    };
  }
  if (part === "events") {
    const [at, first] = ["10s", project.skills.get(skill)];
    const action = first ? someAction(first) : { skill };
    return {
      "An observation": { at, type: "observe", key, value },
      "A model's guess": { at, type: "infer", key, value },
      "A withdrawn report": { at, type: "retract", key },
      "A signal": { at, type: "signal", name: project.triggers.find(({ on }) => on)?.on ?? "bell" },
      "A new goal": { at, type: "goal", conditions: holds },
      "A skill's result": { at, type: "skill", ...action, result: "success" },
      "Unblocking a skill": { at, type: "unblock", ...action },
      "Skipping a skill": { at, type: "critique", op: "skip", ...action },
    };
  }
  return {
    "True at a time": { at: "10s", that: holds },
    "Always true": { always: holds },
    "Never true": { never: holds },
    "Eventually true": { eventually: project.goal.length > 0 ? project.goal.map(formatCondition) : holds },
    "One skill before another": { skill, before: next },
    "A highest total cost": { cost_at_most: 10 },
    "The goal is not reached": { reaches_goal: false },
    "A least success rate": { success_rate: "90%" },
  };
}
