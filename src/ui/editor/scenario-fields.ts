import { SKILL_RESULTS } from "../../model";
import { choice, duration, type Field, type Fields, list, type Vocabulary } from "./fields";

/** A list or map of a scenario's file. */
export interface Part {
  title: string;
  meaning: string;
  /** Of each item. One that is a single value has the lone field `value`. */
  fields: Fields;
  /** Set for a map: what its keys are drawn from. */
  names?: Vocabulary;
}

const SHARES = ["5%", "20%", "50%", "80%", "95%", "100%"];
const share = (label: string, meaning: string, fallback: string): Field => ({
  label,
  meaning,
  fallback,
  vocabulary: SHARES,
});
const time = (label: string, meaning: string): Field => duration(label, meaning, "");
const named = (label: string, meaning: string, vocabulary: Vocabulary, fallback?: string): Field => ({
  label,
  meaning,
  vocabulary,
  fallback,
});

export const SCENARIO_FIELDS: Fields = {
  description: { label: "Description", meaning: "The question that it asks.", shape: "paragraph" },
  name: { label: "Name", meaning: "As reports show it.", fallback: "the file's" },
  runs: { label: "Runs", meaning: "1, or 100 with a success rate.", fallback: "1 or 100" },
  seed: { label: "Seed", meaning: "The same seed gives the same run.", fallback: "1" },
  policy: choice("Policy", "How the agent picks its next skill.", ["planner", "selector"], "planner"),
  retries: { label: "Retries", meaning: "Further tries of a failed skill.", fallback: "0" },
  patience: duration("Patience", "How long a stuck agent waits.", "1m"),
  limit: duration("Time limit", "A run is stopped here.", "1h"),
  goal: list("Goal", "In place of the project's.", "condition"),
};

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
      at: time("At", "Counted from the start."),
      about_every: time("About every", "The average gap."),
      ramp: named("Number", "The fact that changes.", "key"),
      by: { label: "By", meaning: "Added at each step." },
      per: duration("Every", "The time between steps.", "1s"),
      min: { label: "Down to", meaning: "Where a fall stops.", fallback: "no end" },
      max: { label: "Up to", meaning: "Where a rise stops.", fallback: "no end" },
      when: list("When", "Only while these are true.", "condition"),
      after: duration("After", "How long they must hold.", "0s"),
      set: list("Sets", "What becomes true.", "effect"),
      vary: list("Varies", "Facts that take another value.", "key"),
    },
  },
  sensors: {
    title: "Sensors",
    meaning: "What tells the agent about the hidden world.",
    names: [],
    fields: {
      fact: named("Fact", "What it reads.", "key", "its name"),
      source: named("Signed as", "The source of its reports.", "source", "its name"),
      period: duration("Period", "It reports this often.", "never"),
      skill: named("Answers", "When this skill succeeds.", "skill", "no skill"),
      accuracy: share("Accuracy", "How often a reading is right.", "100%"),
      confidence: share("Confidence", "What its reports claim.", "accuracy"),
      noise: { label: "Noise", meaning: "A number's usual error.", fallback: "0" },
      delay: duration("Delay", "Until a report arrives.", "none"),
      dropout: share("Dropout", "Readings that are lost.", "0%"),
    },
  },
  skills: {
    title: "Skills",
    meaning: "How they really go. One that is not listed never fails by chance.",
    names: "skill",
    fields: {
      failure_rate: share("Failure rate", "How often it fails by chance.", "0%"),
      retries: { label: "Retries", meaning: "For this skill alone.", fallback: "as set" },
      duration: duration("Duration", "How long it really takes.", "its own"),
      jitter: duration("Jitter", "Up to this much more or less.", "none"),
    },
  },
  lifetimes: {
    title: "Lifetimes",
    meaning: "In place of the project's. * is every fact that expires.",
    names: "key",
    fields: {
      value: { ...named("Lasts", "A duration, or never.", ["never", "5s", "30s", "2m", "1h"]), isDuration: true },
    },
  },
  events: {
    title: "Scripted events",
    meaning: "Sent to the agent. They do not change the hidden world.",
    fields: {
      at: duration("At", "Counted from the start.", "0s"),
      type: named("Type", "The kind of event.", [
        "observe",
        "infer",
        "retract",
        "signal",
        "goal",
        "skill",
        "unblock",
        "critique",
        "reset",
      ]),
      key: named("Fact", "What it is about.", "key"),
      value: { label: "Value", meaning: "What is reported.", fallback: "true" },
      confidence: { label: "Confidence", meaning: "From 0 to 1.", fallback: "1" },
      valid_for: duration("Valid for", "After this, it is stale.", "the fact's"),
      name: named("Signal", "Its name.", "signal"),
      skill: named("Skill", "Which one.", "skill"),
      result: named("Result", "How it ended.", SKILL_RESULTS),
      summary: { label: "Summary", meaning: "What happened, in words." },
      op: named("Action", "What is done.", ["set", "push", "pop", "accept", "skip", "force", "reset"]),
      source: named("From", "Who sends it.", "source", "user"),
      conditions: list("Conditions", "All must hold.", "condition"),
      effects: list("Effects", "What a partial result made true.", "effect"),
    },
  },
  expect: {
    title: "Expectations",
    meaning: "What a run must meet, besides reaching its goal.",
    fields: {
      at: time("At", "Counted from the start."),
      that: list("These hold", "All are true at that time.", "trigger-condition"),
      always: list("Always", "All are true throughout.", "trigger-condition"),
      never: list("Never", "They are never all true together.", "trigger-condition"),
      eventually: list("Eventually", "All are true at some moment.", "trigger-condition"),
      within: duration("Within", "Counted from the start.", "the run"),
      of: choice("About", "The hidden world, or the agent's belief.", ["truth", "belief"], "truth"),
      skill: named("First", "This must have succeeded.", "skill"),
      before: named("Before", "Only then may this start.", "skill"),
      cost_at_most: { label: "Cost at most", meaning: "Of all skills started." },
      reaches_goal: named("Reaches its goal", "False if it must not.", ["true", "false"]),
      success_rate: share("Success rate", "The least share of runs that pass.", ""),
    },
  },
} as const satisfies Record<string, Part>;

export type PartName = keyof typeof SCENARIO_PARTS;
