import type { Condition } from "./condition";
import type { Place } from "./diagnostic";
import type { Effect } from "./effect";
import { doneKey, hasPlaceholder } from "./key";

export const COST_WORDS = { low: 1, medium: 2, high: 3 } as const;
export type Cost = keyof typeof COST_WORDS | number;

/** Which recorded tool calls a skill stands for. `args`, `runs` and `failsIf` are regular expressions. */
export interface CallPattern {
  tools: readonly string[];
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
  preconditions: readonly Condition[];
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
  skill.preconditions.length + skill.postconditions.length + skill.observes.length > 0;

/** A skill with `{argument}` in a key takes part in audits only. */
export const isAuditOnly = (skill: Skill): boolean =>
  skill.match !== undefined &&
  [...skill.preconditions, ...skill.postconditions, ...skill.onFailure].some(({ key }) => hasPlaceholder(key));

/** Everything that a success writes: the postconditions, then the skill's own `done:` flag. */
export const successEffects = (skill: Skill): Effect[] => [
  ...skill.postconditions,
  { key: doneKey(skill.name), op: "set", value: true },
];
