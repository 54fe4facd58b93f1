import { type Condition, isRule, leavesOf } from "./condition";
import type { Place } from "./diagnostic";
import { type Effect, isOpenEnded } from "./effect";
import type { Expression } from "./expression/expression";
import { doneKey } from "./key";
import { hasPlaceholder, placeholdersOf, rootOf } from "./placeholder";
import { type Lets, type Reads, readsOfConditions, readsOfEffects, readsOfExpression } from "./reads";
import type { Value } from "./value";

export const COST_WORDS = { low: 1, medium: 2, high: 3 } as const;
export type Cost = keyof typeof COST_WORDS | number | { of: Expression };

/** One name from `for`. */
export interface Parameter {
  name: string;
  /** Undefined when `for` lists the values itself. */
  kind: string | undefined;
  /** The objects that it may take. */
  values: readonly Value[];
  /** Where the file names the kind. */
  position?: { line: number; column?: number };
}

/** Which recorded calls or messages a skill stands for. All but `tools` and `message` are regular expressions. */
export interface CallPattern {
  /** Names, which may hold `*`. Empty for a message. */
  tools: readonly string[];
  message?: "user" | "assistant";
  text?: string;
  args: Readonly<Record<string, string>>;
  /** Searched in each command of the shell script under `command`. */
  runs?: string;
  failsIf: string | undefined;
  /** A line of output that proves that the skill ran, whatever command did it. */
  prints?: string | undefined;
  /** A line of output that says that it did nothing. */
  voidIf?: string | undefined;
}

/** How a skill is written: a SKILL.md in either form or with no contract, an item of world.yaml, a CtxFST entity. */
export type SkillForm = "ctxfst" | "portable" | "plain" | "inline" | "entity";

export interface Skill {
  name: string;
  /** What the graph shows: an entity's `name`, else the skill's. */
  label: string;
  description: string;
  /** Empty without `for`. */
  parameters: readonly Parameter[];
  /** Its own expressions, by name. Each may use those before it. */
  lets: Lets | undefined;
  preconditions: readonly Condition[];
  /** Conditions on a call's successful result, judged against the world before its effects. */
  ensures: readonly Condition[];
  /** Unless they all hold, an audit reports the skill's findings as infos. A gate ignores them. */
  seriousIf: readonly Condition[];
  postconditions: readonly Effect[];
  onFailure: readonly Effect[];
  cost: Cost;
  idempotent: boolean;
  /** Whether the file says `idempotent` in so many words. */
  statesIdempotent: boolean;
  observes: readonly string[];
  confidence: number;
  durationMs: number;
  timeoutMs: number | undefined;
  match: CallPattern | undefined;
  relatedSkills: readonly string[];
  relatedNodes: readonly string[];
  /** Markdown: the body of a SKILL.md, or an entity's chunks. */
  body: string;
  form: SkillForm;
  place: Place;
  /** The line of each field and list item, by paths such as `cost` and `preconditions.0`. */
  lines: Readonly<Record<string, number>>;
}

/** Shared, since most lists of most skills are empty. */
const NONE: readonly never[] = [];

export function declareSkill(name: string, fields: Partial<Skill> = {}): Skill {
  const { observes = NONE, parameters = NONE } = fields;
  return {
    name,
    label: fields.label ?? name,
    description: fields.description ?? "",
    parameters,
    lets: fields.lets,
    ensures: fields.ensures ?? NONE,
    seriousIf: fields.seriousIf ?? NONE,
    preconditions: fields.preconditions ?? NONE,
    postconditions: fields.postconditions ?? NONE,
    onFailure: fields.onFailure ?? NONE,
    cost: fields.cost ?? "medium",
    idempotent: fields.idempotent ?? (observes.length + parameters.length > 0 || fields.match !== undefined),
    statesIdempotent: fields.idempotent !== undefined,
    observes,
    confidence: fields.confidence ?? 1,
    durationMs: fields.durationMs ?? 1000,
    timeoutMs: fields.timeoutMs,
    match: fields.match,
    relatedSkills: fields.relatedSkills ?? NONE,
    relatedNodes: fields.relatedNodes ?? NONE,
    body: fields.body ?? "",
    form: fields.form ?? "inline",
    place: fields.place ?? { file: "world.yaml", line: 1 },
    lines: fields.lines ?? {},
  };
}

/** A skill's cost where no action is at hand, so a computed one counts as medium. `actionCost` works that out. */
export const costOf = ({ cost }: Skill): number =>
  typeof cost === "number" ? cost : COST_WORDS[typeof cost === "string" ? cost : "medium"];

export const costExpressionOf = ({ cost }: Skill): Expression | undefined =>
  typeof cost === "object" ? cost.of : undefined;

export const CONDITION_LISTS = ["preconditions", "ensures", "seriousIf"] as const;

export const conditionsOf = (skill: Skill): Condition[] => CONDITION_LISTS.flatMap((list) => skill[list]);

/** Whether this field, by its name in a file, is judged before there is a result or a message's text to read. */
export const isBeforeCall = ({ match }: Skill, field: string): boolean =>
  (field === "preconditions" || field === "serious_if") && match?.message === undefined;

/** What its gate, its effects on success and its cost read: all that a planner has to foresee for it. */
export function readsOfStep(skill: Skill): Reads[] {
  const { preconditions, postconditions, lets } = skill;
  const cost = costExpressionOf(skill);
  const priced = cost ? [readsOfExpression(cost, lets)] : [];
  return [readsOfConditions(preconditions, lets), readsOfEffects(postconditions, lets), ...priced];
}

/** As one line of a form or a card. */
export const formatCost = ({ cost }: Skill): string => (typeof cost === "object" ? cost.of.source : String(cost));

/** `for` as a file holds it. */
export const parametersData = ({ parameters }: Skill): Record<string, string | readonly Value[]> =>
  Object.fromEntries(parameters.map(({ name, kind, values }) => [name, kind ?? values]));

/** As a file holds it. */
export const costData = ({ cost }: Skill): string | number | { of: string } =>
  typeof cost === "object" ? { of: cost.of.source } : cost;

export const hasContract = (skill: Skill): boolean =>
  skill.preconditions.length + skill.postconditions.length + skill.observes.length + skill.ensures.length > 0;

/** Remembers one result for each skill, for as long as the skill lives. */
function perSkill<T>(derive: (skill: Skill) => T): (skill: Skill) => T {
  const results = new WeakMap<Skill, T>();
  return (skill) => {
    if (!results.has(skill)) results.set(skill, derive(skill));
    return results.get(skill) as T;
  };
}

/** Whether its preconditions, cost or effects read an argument that only a call can bring. */
const needsCall = perSkill(({ preconditions, postconditions, onFailure, cost, lets, parameters, match }): boolean => {
  if (parameters.length > 0 && !match) return false;
  const reads = [readsOfConditions(preconditions, lets), readsOfEffects([...postconditions, ...onFailure], lets)];
  if (typeof cost === "object") reads.push(readsOfExpression(cost.of, lets));
  return reads.some(({ args }) => [...args].some((read) => !parameters.some(({ name }) => name === read)));
});

const isPlainCondition = (condition: Condition): boolean =>
  !isRule(condition) && !hasPlaceholder(condition.key) && !("placeholder" in condition);
const isPlainEffect = (effect: Effect): boolean => !isOpenEnded(effect) && !hasPlaceholder(effect.key);

/** Whether it is one action, with a fixed cost, one-line conditions and constant effects on fixed keys. */
export const isPlainSkill = ({ parameters, cost, preconditions, postconditions, onFailure }: Skill): boolean =>
  parameters.length === 0 &&
  typeof cost !== "object" &&
  preconditions.every(isPlainCondition) &&
  postconditions.every(isPlainEffect) &&
  onFailure.every(isPlainEffect);

/** A skill that needs more of a call than its parameters, or stands for a message, takes part in audits only. */
export function isAuditOnly(skill: Skill): boolean {
  if (skill.match?.message !== undefined) return true;
  return !isPlainSkill(skill) && needsCall(skill);
}

/** The placeholders whose values tell one call of a skill from another: the arguments that its keys mention. */
export const identifyingPathsOf = perSkill(({ preconditions, postconditions, onFailure, lets }): string[] => {
  const leaves = leavesOf(preconditions);
  const keys = [...leaves, ...postconditions, ...onFailure].flatMap((clause) => ("key" in clause ? clause.key : []));
  const expressions = [...leaves.flatMap((leaf) => (isRule(leaf) ? leaf.expression : [])), ...(lets?.values() ?? [])];
  const paths = [
    ...keys.flatMap(placeholdersOf),
    ...expressions.flatMap(({ facts }) => facts.flatMap(({ paths }) => paths)),
  ];
  return [...new Set(paths)].filter((path) => !["output", "text", "item"].includes(rootOf(path)));
});

/** Everything that a success writes: the postconditions, then the skill's own `done:` flag. */
export const successEffects = (skill: Skill): Effect[] => [
  ...skill.postconditions,
  { key: doneKey(skill.name), op: "set", value: true },
];
