import { type Condition, isRule, leavesOf } from "./condition";
import type { Place } from "./diagnostic";
import { type Effect, isOpenEnded } from "./effect";
import { doneKey } from "./key";
import { hasPlaceholder, placeholdersOf, rootOf } from "./placeholder";
import { type Lets, readsOfConditions, readsOfEffects } from "./reads";

export const COST_WORDS = { low: 1, medium: 2, high: 3 } as const;
export type Cost = keyof typeof COST_WORDS | number;

/** Which recorded calls or messages a skill stands for. `args`, `runs`, `failsIf` and `text` are regular expressions. */
export interface CallPattern {
  /** Names, which may hold `*`. Empty for a message. */
  tools: readonly string[];
  message?: "user" | "assistant";
  text?: string;
  args: Readonly<Record<string, string>>;
  /** Searched in each command of the shell script under `command`. */
  runs?: string;
  failsIf: string | undefined;
}

/** How a skill is written: a SKILL.md in either form or with no contract, an item of world.yaml, a CtxFST entity. */
export type SkillForm = "ctxfst" | "portable" | "plain" | "inline" | "entity";

export interface Skill {
  name: string;
  /** What the graph shows: an entity's `name`, else the skill's. */
  label: string;
  description: string;
  /** Its own expressions, by name. Each may use those before it. */
  lets: Lets | undefined;
  preconditions: readonly Condition[];
  /** Conditions on a call's successful result, judged against the world before its effects. */
  ensures: readonly Condition[];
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

export function declareSkill(name: string, fields: Partial<Skill> = {}): Skill {
  const observes = fields.observes ?? [];
  return {
    name,
    label: fields.label ?? name,
    description: fields.description ?? "",
    lets: fields.lets,
    ensures: fields.ensures ?? [],
    preconditions: fields.preconditions ?? [],
    postconditions: fields.postconditions ?? [],
    onFailure: fields.onFailure ?? [],
    cost: fields.cost ?? "medium",
    idempotent: fields.idempotent ?? (observes.length > 0 || fields.match !== undefined),
    statesIdempotent: fields.idempotent !== undefined,
    observes,
    confidence: fields.confidence ?? 1,
    durationMs: fields.durationMs ?? 1000,
    timeoutMs: fields.timeoutMs,
    match: fields.match,
    relatedSkills: fields.relatedSkills ?? [],
    relatedNodes: fields.relatedNodes ?? [],
    body: fields.body ?? "",
    form: fields.form ?? "inline",
    place: fields.place ?? { file: "world.yaml", line: 1 },
    lines: fields.lines ?? {},
  };
}

export const costOf = (skill: Skill): number => (typeof skill.cost === "number" ? skill.cost : COST_WORDS[skill.cost]);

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

/** Which of `args`, `output`, `text`, `item` and `now` a skill's contract reads, before its call and after it. */
const variablesOf = perSkill(({ preconditions, ensures, postconditions, onFailure, lets }) => ({
  before: readsOfConditions(preconditions, lets).variables,
  ensures: readsOfConditions(ensures, lets).variables,
  effects: readsOfEffects([...postconditions, ...onFailure], lets).variables,
}));

const isPlainCondition = (condition: Condition): boolean =>
  !isRule(condition) && !hasPlaceholder(condition.key) && !("placeholder" in condition);
const isPlainEffect = (effect: Effect): boolean => !isOpenEnded(effect) && !hasPlaceholder(effect.key);

/** Whether its contract is all one-line conditions and constant effects on fixed keys. */
export const isPlainSkill = ({ preconditions, postconditions, onFailure }: Skill): boolean =>
  preconditions.every(isPlainCondition) && postconditions.every(isPlainEffect) && onFailure.every(isPlainEffect);

/** A skill that needs a call's arguments, or stands for a message, takes part in audits only. */
export function isAuditOnly(skill: Skill): boolean {
  if (skill.match?.message !== undefined) return true;
  if (isPlainSkill(skill)) return false;
  const { before, effects } = variablesOf(skill);
  return before.has("args") || effects.has("args");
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
