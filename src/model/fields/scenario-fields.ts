import { SKILL_RESULTS } from "../event";
import { choice, duration, type FieldSpecs, field, list, paragraph, type Vocabulary } from "./field-spec";

/** A list or map of a scenario's file. */
export interface Part {
  title: string;
  meaning: string;
  /** Of each item. One that is a single value has the lone field `value`. */
  fields: FieldSpecs;
  /** Set for a map: what its keys are drawn from. */
  names?: Vocabulary;
}

const SHARES = ["5%", "20%", "50%", "80%", "95%", "100%"];

export const SCENARIO_FIELDS = {
  description: paragraph("Description", "The question that it asks."),
  name: field("name", "Name", "As reports show it.", "the file's"),
  runs: field("runs", "Runs", "1, or 100 with a success rate.", "1 or 100"),
  seed: field("count", "Seed", "The same seed gives the same run.", "1"),
  policy: choice("Policy", "How the agent picks its next skill.", ["planner", "selector"], "planner"),
  retries: field("count", "Retries", "Further tries of a failed skill.", "0"),
  patience: duration("time", "Patience", "How long a stuck agent waits.", "1m"),
  limit: duration("interval", "Time limit", "A run is stopped here.", "1h"),
  goal: list("condition", "Goal", "In place of the project's."),
} satisfies FieldSpecs;

export const SCENARIO_PARTS = {
  truth: {
    title: "Hidden world",
    meaning: "What is really so at the start. The agent sees only events.",
    names: "key",
    fields: { value: { label: "Starts as", meaning: "The same in every run." } },
  },
  changes: {
    title: "Changes",
    meaning: "How the hidden world changes by itself.",
    fields: {
      at: duration("time", "At", "Counted from the start.", ""),
      about_every: duration("interval", "About every", "The average gap.", ""),
      ramp: field("key", "Number", "The fact that changes.", undefined, "key"),
      by: field("number", "By", "Added at each step."),
      per: duration("interval", "Every", "The time between steps.", "1s"),
      min: field("number", "Down to", "Where a fall stops.", "no end"),
      max: field("number", "Up to", "Where a rise stops.", "no end"),
      when: list("condition", "When", "Only while these are true."),
      after: duration("time", "After", "How long they must hold.", "0s"),
      set: list("effect", "Sets", "What becomes true."),
      vary: list("key", "Varies", "Facts that take another value."),
    },
  },
  sensors: {
    title: "Sensors",
    meaning: "What tells the agent about the hidden world.",
    names: [],
    fields: {
      fact: field("family", "Fact", "What it reads: one fact, or a family such as at:{parcel}.", "its name", "key"),
      source: field("name", "Signed as", "The source of its reports.", "its name", "source"),
      period: duration("interval", "Period", "It reports this often.", "never"),
      skill: field("name", "Answers", "When this skill succeeds.", "no skill", "skill"),
      accuracy: field("share", "Accuracy", "How often a reading is right.", "100%", SHARES),
      confidence: field("share", "Confidence", "What its reports claim.", "accuracy", SHARES),
      noise: field("amount", "Noise", "A number's usual error.", "0"),
      delay: duration("time", "Delay", "Until a report arrives.", "none"),
      dropout: field("share", "Dropout", "Readings that are lost.", "0%", SHARES),
    },
  },
  skills: {
    title: "Skills",
    meaning: "How they really go. One that is not listed never fails by chance.",
    names: "skill",
    fields: {
      failure_rate: field("share", "Failure rate", "How often it fails by chance.", "0%", SHARES),
      retries: field("count", "Retries", "For this skill alone.", "as set"),
      duration: duration("time", "Duration", "How long it really takes.", "its own"),
      jitter: duration("time", "Jitter", "Up to this much more or less.", "none"),
    },
  },
  lifetimes: {
    title: "Lifetimes",
    meaning: "In place of the project's. * is every fact that expires.",
    names: "key",
    fields: {
      value: {
        label: "Lasts",
        meaning: "A duration, or never.",
        vocabulary: ["never", "5s", "30s", "2m", "1h"],
        isDuration: true,
      },
    },
  },
  events: {
    title: "Scripted events",
    meaning: "Sent to the agent. They do not change the hidden world.",
    fields: {
      at: duration("time", "At", "Counted from the start.", "0s"),
      type: {
        label: "Type",
        meaning: "The kind of event.",
        vocabulary: ["observe", "infer", "retract", "signal", "goal", "skill", "unblock", "critique", "reset"],
      },
      key: { label: "Fact", meaning: "What it is about.", vocabulary: "key" },
      value: { label: "Value", meaning: "What is reported.", fallback: "true" },
      confidence: { label: "Confidence", meaning: "From 0 to 1.", fallback: "1" },
      valid_for: duration("duration", "Valid for", "After this, it is stale.", "the fact's"),
      name: { label: "Signal", meaning: "Its name.", vocabulary: "signal" },
      skill: { label: "Skill", meaning: "Which one.", vocabulary: "skill" },
      args: {
        label: "Arguments",
        meaning: "An object for each parameter, as from: hall, to: study.",
        fallback: "none",
      },
      result: { label: "Result", meaning: "How it ended.", vocabulary: SKILL_RESULTS },
      summary: { label: "Summary", meaning: "What happened, in words." },
      op: {
        label: "Action",
        meaning: "What is done.",
        vocabulary: ["set", "push", "pop", "accept", "skip", "force", "reset"],
      },
      source: { label: "From", meaning: "Who sends it.", vocabulary: "source", fallback: "user" },
      conditions: list("condition", "Conditions", "All must hold."),
      effects: list("effect", "Effects", "What a partial result made true."),
    },
  },
  expect: {
    title: "Expectations",
    meaning: "What a run must meet, besides reaching its goal.",
    fields: {
      at: duration("time", "At", "Counted from the start.", ""),
      that: list("trigger-condition", "These hold", "All are true at that time."),
      always: list("trigger-condition", "Always", "All are true throughout."),
      never: list("trigger-condition", "Never", "They are never all true together."),
      eventually: list("trigger-condition", "Eventually", "All are true at some moment."),
      within: duration("time", "Within", "Counted from the start.", "the run"),
      of: choice("About", "The hidden world, or the agent's belief.", ["truth", "belief"], "truth"),
      skill: field("name", "First", "This must have succeeded.", undefined, "skill"),
      before: field("name", "Before", "Only then may this start.", undefined, "skill"),
      cost_at_most: field("amount", "Cost at most", "Of all skills started."),
      reaches_goal: field("truth", "Reaches its goal", "False if it must not.", undefined, ["true", "false"]),
      success_rate: field("share", "Success rate", "The least share of runs that pass.", "", SHARES),
    },
  },
} as const satisfies Record<string, Part>;

export type PartName = keyof typeof SCENARIO_PARTS;
