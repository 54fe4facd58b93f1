import type { Subject } from "../edit";
import { type FactSpec, FUSIONS, LAYERS } from "../fact";
import type { MachineTransition } from "../machine";
import type { Project, Trigger, View } from "../project";
import { COST_WORDS, type Skill } from "../skill";
import { choice, duration, type FieldSpec, type FieldSpecs, field, list, literal, paragraph } from "./field-spec";

export interface SkillFieldSpec extends FieldSpec<Skill> {
  property: keyof Skill;
  /** What the skill is to the keys in this list. Without it they only count as mentioned. */
  role?: "neededBy" | "madeBy" | "observedBy";
  /** How "find uses" words an item: "NAME needs x". */
  verb?: string;
  /** An error in it leaves the skill in use, since at its default the skill neither runs nor claims more than allowed. */
  isHarmless?: boolean;
  /** Whether CtxFST's scripts know it. Convert and export report any other field as lost. */
  inCtxfst?: boolean;
  /** What an export calls that loss, if not by its label. */
  lostAs?: string;
}

export const SKILL_FIELDS = {
  preconditions: {
    ...list("condition", "Preconditions", "All must be true before it may run."),
    property: "preconditions",
    role: "neededBy",
    verb: "needs",
    inCtxfst: true,
  },
  postconditions: {
    ...list("effect", "Postconditions", "What a success makes true."),
    property: "postconditions",
    role: "madeBy",
    verb: "makes",
    inCtxfst: true,
  },
  description: {
    ...paragraph("Description", "What it does, and when to use it."),
    property: "description",
    inCtxfst: true,
  },
  cost: {
    ...literal("cost", "Cost", "A number, or low (1), medium (2) or high (3).", "medium", Object.keys(COST_WORDS)),
    property: "cost",
    isHarmless: true,
    inCtxfst: true,
  },
  for: {
    ...field("parameters", "Parameters", "Each has a kind of object, or a list of values."),
    property: "parameters",
    lostAs: "parameters",
  },
  idempotent: {
    ...literal("truth", "Idempotent", "May run again after it has completed.", "false", ["true", "false"]),
    shape: "choice",
    property: "idempotent",
    inCtxfst: true,
  },
  observes: {
    ...list("key", "Observes", "Facts whose value it finds out."),
    property: "observes",
    role: "observedBy",
    verb: "senses",
    lostAs: "what skills observe",
  },
  confidence: {
    ...literal("probability", "Confidence", "How sure its effects are, from 0 to 1.", "1"),
    property: "confidence",
  },
  duration: {
    ...duration("duration", "Duration", "How long a simulated run takes.", "1s"),
    property: "durationMs",
    isHarmless: true,
    lostAs: "durations and timeouts",
  },
  timeout: {
    ...duration("duration", "Timeout", "After this, a run counts as failed.", "none"),
    property: "timeoutMs",
    isHarmless: true,
    lostAs: "durations and timeouts",
  },
  related_skills: {
    ...list("skill", "Related skills", "Worth knowing about, but not required."),
    property: "relatedSkills",
    verb: "names it as related",
    isHarmless: true,
    inCtxfst: true,
  },
  related_nodes: {
    ...list("node", "Related nodes", "CtxFST entities that it is about."),
    property: "relatedNodes",
    verb: "names it as related",
    isHarmless: true,
    inCtxfst: true,
  },
  match: {
    ...field("match", "Match", "Recorded calls that it stands for."),
    property: "match",
    lostAs: "matches of tool calls",
    fields: {
      tool: { label: "Tools", meaning: "Recorded calls that it stands for.", fallback: "none", shape: "words" },
      args: { label: "Arguments", meaning: "Narrows the calls, as name: regular expression.", shape: "list" },
      runs: { label: "Runs", meaning: "Regular expression for one command of a shell script.", fallback: "any" },
      prints: { label: "Prints", meaning: "Regular expression for output that proves it ran.", fallback: "none" },
      void_if: {
        label: "Void if",
        meaning: "Regular expression for output that says it did nothing.",
        fallback: "none",
      },
      fails_if: { label: "Fails if", meaning: "Regular expression for a failed call's output.", fallback: "none" },
      message: {
        label: "Message",
        meaning: "In place of tools: what this side says.",
        fallback: "none",
        shape: "choice",
        vocabulary: ["user", "assistant"],
      },
      text: { label: "Text", meaning: "Regular expression for the message.", fallback: "any" },
    },
  },
  let: {
    ...field("lets", "Let", "Names for its own expressions. Each may use those above it."),
    property: "lets",
    lostAs: "expressions",
  },
  ensures: {
    ...list("condition", "Ensures", "Must be true of a successful call's result."),
    property: "ensures",
    role: "neededBy",
    verb: "ensures",
    lostAs: "what calls ensure",
  },
  serious_if: {
    ...list("condition", "Serious if", "Unless all are true, an audit reports a broken rule only as an info."),
    property: "seriousIf",
    role: "neededBy",
    verb: "weighs its findings by",
    lostAs: "when findings are serious",
  },
  on_failure: {
    ...list("effect", "On failure", "What a failed call makes true."),
    property: "onFailure",
    role: "madeBy",
    verb: "on failure makes",
    lostAs: "effects of failure",
  },
} satisfies Record<string, SkillFieldSpec>;

export const SKILL_FIELD_LIST: readonly [name: string, spec: SkillFieldSpec][] = Object.entries(SKILL_FIELDS);

export const FACT_FIELDS = {
  description: { ...paragraph("Description", "What it says about the world."), property: "description" },
  type: {
    ...choice("Type", "The kind of value that it takes.", ["boolean", "number", "text", "record"], "boolean"),
    property: "type",
  },
  values: {
    ...field("values", "Values", "Two or more, or a kind of object, in place of a type.", "none"),
    shape: "words",
    property: "values",
  },
  initial: { ...literal("value", "Initial value", "Known for certain at the start.", "unknown"), property: "initial" },
  layer: { ...choice("Layer", "Its group. A memory never goes stale.", LAYERS, "task"), property: "layer" },
  valid_for: {
    ...duration("lifetime", "Valid for", "After this, a report is stale.", "for ever"),
    property: "validForMs",
  },
  half_life: {
    ...duration("lifetime", "Half-life", "A report's freshness halves in this time.", "never fades"),
    property: "halfLifeMs",
  },
  stale_below: {
    ...literal("probability", "Stale below", "The freshness, from 0 to 1, where it goes stale.", "0.25"),
    property: "staleBelow",
  },
  min_confidence: {
    ...literal("probability", "Least confidence", "Below this, no skill relies on it.", "0.7"),
    property: "minConfidence",
  },
  fusion: {
    ...choice("Fusion", "Keep the latest report, pool the sources, or filter every report.", FUSIONS, "pool"),
    property: "fusion",
  },
  owners: { ...list("source", "Owners", "Only these may write it. With none, anyone may."), property: "owners" },
  accepts_inference: {
    ...literal("inference", "Accepts inference", "Whether a model's guess counts. Only a trusted one is enough alone."),
    fallback: "false",
    shape: "choice",
    vocabulary: ["false", "true", "trusted"],
    property: "acceptsInference",
  },
} satisfies FieldSpecs<FactSpec>;

export const TRIGGER_FIELDS = {
  when: { ...list("trigger-condition", "When", "Fires as all of these become true."), property: "when" },
  on: {
    ...field("name", "On signal", "Fires on this signal instead, if When holds.", "none", "signal"),
    property: "on",
  },
  wake: { ...field("name", "Wakes", "The module that is woken. Required.", undefined, "module"), property: "wake" },
  cooldown: {
    ...duration("duration", "Cooldown", "After firing, it rests for this long.", "none"),
    property: "cooldownMs",
  },
  goal: { ...list("condition", "Goal", "Pursued first, until it is reached."), property: "goal" },
} satisfies FieldSpecs<Trigger>;

export const TRANSITION_FIELDS = {
  target: { ...field("name", "Target", "A sibling, .child, or a path from the top such as a.b."), property: "target" },
  when: { ...list("trigger-condition", "When", "All must be true."), property: "when" },
} satisfies FieldSpecs<MachineTransition>;

export const VIEW_FIELDS = {
  keys: { ...list("key", "Keys", "Facts that it shows. A * stands for any text."), property: "keys" },
  layers: {
    ...field("layers", "Layers", "Whole groups of facts that it shows.", undefined, LAYERS),
    shape: "list",
    property: "layers",
  },
  relevant_to: choice("Relevant to", "Shows what the goal and its plan depend on.", ["goal"], "nothing"),
  budget: {
    ...literal("positive-integer", "Budget", "In tokens. The least relevant facts go first.", "no limit"),
    property: "budgetTokens",
  },
} satisfies FieldSpecs<View>;

export const WORLD_FIELDS = {
  goal: { ...list("condition", "Goal", "All must hold. A goal picked in a session comes first."), property: "goal" },
  initial: {
    ...list("key", "Initial flags", "True at the start, or key = value. Other flags start false."),
    property: "initial",
  },
} satisfies FieldSpecs<Project>;

export const SUBJECT_FIELDS: Record<Subject["kind"], FieldSpecs> = {
  skill: SKILL_FIELDS,
  fact: FACT_FIELDS,
  trigger: TRIGGER_FIELDS,
  view: VIEW_FIELDS,
  world: WORLD_FIELDS,
};
