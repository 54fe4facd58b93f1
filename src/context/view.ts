import {
  byCodePoint,
  dataOf,
  figure,
  formatAge,
  formatLiteral,
  formatValue,
  isBuiltInKey,
  isScratchKey,
  keysOf,
  matchesPattern,
  readsOfEffects,
  specOf,
  usageOf,
  type Value,
  type View,
} from "../model";
import { bindAction, relevanceOf } from "../planner";
import { beliefOf, type FactRecord, loggedCondition, newestOf } from "../world";
import { asLines, type Fitted, type FittedLine, fit, leftOut, oneLine } from "./fitting";
import type { PlannedWorld } from "./planned-world";
import { recordText } from "./record-text";
import type { CountTokens } from "./tokenizer";

type Selection = Pick<View, "keys" | "layers" | "relevantToGoal">;

export interface FactLine extends FittedLine {
  key: string;
}

const LONGEST_VALUE = 400;
export const EVERY_FACT: Selection = { keys: [], layers: [], relevantToGoal: false };

function printValue(value: Value, most: number): string {
  if (typeof value !== "string") return formatValue(value);
  const line = oneLine(value, most);
  return line === value && formatLiteral(value) === value ? value : JSON.stringify(line);
}

/** The line for a model's note, or none for an empty one, which has been erased. */
export function noteLine(key: string, record: FactRecord): FactLine[] {
  const { value } = newestOf(record.reports);
  return value === "" ? [] : [{ key, text: `${key} = ${printValue(value, Number.POSITIVE_INFINITY)}` }];
}

/** The line for a fact. A stale value is left out, since a model would use it. */
function printFact({ project, world }: PlannedWorld, key: string): FactLine[] {
  const record = world.facts.get(key);
  if (isScratchKey(key)) return record ? noteLine(key, record) : [];
  const { status, value, confidence, conflict } = beliefOf(project, world, key);
  const age = record?.reports.length ? `${formatAge(world.clock - newestOf(record.reports).at)} ago` : undefined;
  if (value === undefined || status === "stale")
    return [{ key, text: `${key} = unknown${age ? ` (last heard ${age})` : ""}` }];
  const remarks = [
    `${Math.round(confidence * 100)}%`,
    status === "uncertain" && "uncertain",
    conflict && "sources disagree",
    age,
  ];
  const line = (shown: string, ...more: string[]): string =>
    `${key} = ${shown} (${[...remarks.filter(Boolean), ...more].join(", ")})`;
  const data = dataOf(specOf(project, key), value);
  if (typeof data !== "object") return [{ key, text: line(printValue(value, LONGEST_VALUE)) }];
  const { length } = String(value);
  const within = (characters: number): string => {
    const { text, isCut } = recordText(data, length, characters);
    return isCut ? line(text, `cut down from ${figure(length)} characters`) : line(text);
  };
  return [{ key, text: "", within }];
}

/** The keys that the goal and its plan depend on: the goal's own first, then in the order of the steps. */
function relevantKeys({ project, world, goal, plan }: PlannedWorld): Set<string> {
  const needs = plan?.steps.flatMap((step) => step.needs.map(({ condition }) => condition)) ?? [];
  const skills = (plan?.steps ?? []).flatMap(({ skill: name, args }) => {
    const skill = project.skills.get(name);
    return skill ? bindAction(skill, args).skill : [];
  });
  const keys = [
    ...keysOf([...goal, ...[...needs, ...(plan?.missing ?? [])].map(loggedCondition)]),
    ...skills.flatMap(({ preconditions, postconditions, lets }) => [
      ...keysOf(preconditions, lets),
      ...readsOfEffects(postconditions, lets).keys,
    ]),
    // A search that could not see its way has no steps to go by.
    ...(plan?.status === "budget" && plan.limit
      ? relevanceOf({ skills: [...project.skills.values()], goal }).keys
      : []),
  ];
  const membersOf = (key: string): string[] =>
    key.includes("*") ? [...world.facts.keys()].filter((held) => matchesPattern(key, held)) : [key];
  return new Set([...new Set(keys)].flatMap(membersOf));
}

/** The facts that a view may show, the most relevant first. */
export function factLines(plannedWorld: PlannedWorld, { keys, layers, relevantToGoal }: Selection): FactLine[] {
  const { project, world } = plannedWorld;
  const relevant = relevantKeys(plannedWorld);
  const usage = usageOf(project);
  const named = new Set(keys.filter((key) => !key.includes("*")));
  const patterns = keys.filter((key) => key.includes("*") && key !== "*");
  const showsAll = keys.includes("*") || (keys.length + layers.length === 0 && !relevantToGoal);
  const isShown = (key: string): boolean => {
    if (named.has(key) || patterns.some((pattern) => matchesPattern(pattern, key))) return true;
    const { layer, kind } = specOf(project, key);
    if (layer === "memory") return layers.includes(layer);
    if (relevantToGoal && relevant.has(key)) return true;
    // Bookkeeping, and flags that nothing has set, are worth their tokens only where the goal needs them.
    const isIdle = isBuiltInKey(key) || (kind === "flag" && !world.facts.has(key));
    return (showsAll || layers.includes(layer)) && kind !== "scratch" && (!isIdle || relevant.has(key));
  };
  const order = new Map([...relevant].map((key, index) => [key, index - relevant.size]));
  const ranked = [...new Set([...relevant, ...named, ...usage.keys(), ...world.facts.keys()])]
    .filter(isShown)
    .map((key) => {
      const reports = world.facts.get(key)?.reports ?? [];
      const isUsed = (usage.get(key)?.neededBy.length ?? 0) + (usage.get(key)?.triggers.length ?? 0) > 0;
      const hasValue = ["known", "uncertain"].includes(beliefOf(project, world, key).status);
      const rank = order.get(key) ?? (named.has(key) ? 0 : isUsed ? 1 : hasValue ? 2 : 3);
      return { key, rank, heardAt: reports.length > 0 ? newestOf(reports).at : Number.MIN_SAFE_INTEGER };
    });
  ranked.sort((a, b) => a.rank - b.rank || b.heardAt - a.heardAt || byCodePoint(a.key, b.key));
  return ranked.flatMap(({ key }) => printFact(plannedWorld, key));
}

/** Prints facts in the order of their keys, so that the text changes little from one call to the next. */
export const listFacts = (kept: readonly FactLine[], dropped: number): string[] => [
  ...kept.toSorted((a, b) => byCodePoint(a.key, b.key)).map(({ text }) => text),
  ...leftOut(dropped, "fact"),
];

export function renderView(plannedWorld: PlannedWorld, view: View, countTokens: CountTokens): Fitted {
  const budget = view.budgetTokens ?? Number.POSITIVE_INFINITY;
  return fit(factLines(plannedWorld, view), budget, countTokens, (kept, dropped) => asLines(listFacts(kept, dropped)));
}
