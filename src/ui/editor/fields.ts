import { COST_WORDS, FUSIONS, LAYERS } from "../../model";

/** What a field's values are drawn from: fixed words, or something that the project holds. */
export type Vocabulary =
  | readonly string[]
  | "condition"
  | "trigger-condition"
  | "effect"
  | "key"
  | "skill"
  | "node"
  | "source"
  | "signal"
  | "module";

/** One field of a project file, as the forms show it and the text editor completes it. */
export interface Field {
  label: string;
  meaning: string;
  /** What holds when the field is left out. */
  fallback?: string;
  /** A `list` is changed item by item; `words` is a list that only makes sense whole. One line of text otherwise. */
  shape?: "list" | "words" | "choice" | "paragraph";
  vocabulary?: Vocabulary;
  /** A form reads it as people type one, such as `30 sec`. */
  isDuration?: boolean;
}

/** By the name that world.yaml gives them. A dot reaches into a map. */
export type Fields = Readonly<Record<string, Field>>;

const DURATIONS = ["1s", "5s", "30s", "2m", "1h"];
export const list = (label: string, meaning: string, vocabulary?: Vocabulary): Field => ({
  label,
  meaning,
  shape: "list",
  vocabulary,
});
export const choice = (label: string, meaning: string, vocabulary: readonly string[], fallback: string): Field => ({
  label,
  meaning,
  shape: "choice",
  vocabulary,
  fallback,
});
export const duration = (label: string, meaning: string, fallback: string): Field => ({
  label,
  meaning,
  fallback,
  vocabulary: DURATIONS,
  isDuration: true,
});

export const SKILL_FIELDS: Fields = {
  preconditions: list("Preconditions", "All must be true before it may run.", "condition"),
  postconditions: list("Postconditions", "What a success makes true.", "effect"),
  description: { label: "Description", meaning: "What it does, and when to use it.", shape: "paragraph" },
  cost: {
    label: "Cost",
    meaning: "low is 1, medium 2, high 3; or any number.",
    fallback: "medium",
    vocabulary: Object.keys(COST_WORDS),
  },
  idempotent: choice("Idempotent", "May run again after it has completed.", ["true", "false"], "false"),
  observes: list("Observes", "Facts whose value it finds out.", "key"),
  confidence: { label: "Confidence", meaning: "How sure its effects are, from 0 to 1.", fallback: "1" },
  duration: duration("Duration", "How long a simulated run takes.", "1s"),
  timeout: duration("Timeout", "After this, a run counts as failed.", "none"),
  related_skills: list("Related skills", "Worth knowing about, but not required.", "skill"),
  related_nodes: list("Related nodes", "CtxFST entities that it is about.", "node"),
  "match.tool": { label: "Tools", meaning: "Recorded calls that it stands for.", fallback: "none", shape: "words" },
  "match.args": list("Arguments", "Narrows the calls, as name: regular expression."),
  "match.runs": { label: "Runs", meaning: "Regular expression for one command of a shell script.", fallback: "any" },
  "match.fails_if": { label: "Fails if", meaning: "Regular expression for a failed call's output.", fallback: "none" },
  on_failure: list("On failure", "What a failed call makes true.", "effect"),
};

export const FACT_FIELDS: Fields = {
  description: { label: "Description", meaning: "What it says about the world.", shape: "paragraph" },
  type: choice("Type", "The kind of value that it takes.", ["boolean", "number", "text"], "boolean"),
  values: { label: "Values", meaning: "Two or more, in place of a type.", fallback: "none", shape: "words" },
  initial: { label: "Initial value", meaning: "Known for certain at the start.", fallback: "unknown" },
  layer: choice("Layer", "Its group. A memory never goes stale.", LAYERS, "task"),
  valid_for: duration("Valid for", "After this, a report is stale.", "for ever"),
  half_life: duration("Half-life", "A report's freshness halves in this time.", "never fades"),
  stale_below: { label: "Stale below", meaning: "The freshness, from 0 to 1, where it goes stale.", fallback: "0.25" },
  min_confidence: { label: "Least confidence", meaning: "Below this, no skill relies on it.", fallback: "0.7" },
  fusion: choice("Fusion", "Keep the latest report, pool the sources, or filter every report.", FUSIONS, "pool"),
  owners: list("Owners", "Only these may write it. With none, anyone may.", "source"),
  accepts_inference: choice(
    "Accepts inference",
    "Whether a model's guess counts. Only a trusted one is enough alone.",
    ["false", "true", "trusted"],
    "false",
  ),
};

export const TRIGGER_FIELDS: Fields = {
  when: list("When", "Fires as all of these become true.", "trigger-condition"),
  on: {
    label: "On signal",
    meaning: "Fires on this signal instead, if When holds.",
    fallback: "none",
    vocabulary: "signal",
  },
  wake: { label: "Wakes", meaning: "The module that is woken. Required.", vocabulary: "module" },
  cooldown: duration("Cooldown", "After firing, it rests for this long.", "none"),
  goal: list("Goal", "Pursued first, until it is reached.", "condition"),
};

export const VIEW_FIELDS: Fields = {
  keys: list("Keys", "Facts that it shows. A * stands for any text.", "key"),
  layers: list("Layers", "Whole groups of facts that it shows.", LAYERS),
  relevant_to: choice("Relevant to", "Shows what the goal and its plan depend on.", ["goal"], "nothing"),
  budget: { label: "Budget", meaning: "In tokens. The least relevant facts go first.", fallback: "no limit" },
};

export const WORLD_FIELDS: Fields = {
  goal: list("Goal", "All must hold. A goal picked in a session comes first.", "condition"),
  initial: list("Initial flags", "True at the start. Other flags start false.", "key"),
};
