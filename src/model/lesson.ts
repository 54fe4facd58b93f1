import type { Condition, FactCondition } from "./condition";

export const LANGUAGES = ["en", "zh-Hant", "zh-Hans"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The same words in one language or more. They may hold **bold** and `code`, and a blank line starts a paragraph. */
export type Wording = Partial<Record<Language, string>>;

const RIGHT_PANELS = ["navigator", "inspector", "context"] as const;
const BOTTOM_PANELS = ["timeline", "events", "findings", "triggers", "machines", "search", "problems"] as const;
/** The tabs of the Context sheet, which takes the graph's place. */
export const SHEET_PANELS = ["registers", "views", "tokens"] as const;
/** `project` is the list on the left. `clock` is the playhead's bar, which also comes with any bottom panel. */
export const PANELS = [
  "project",
  "graph",
  "conversation",
  "world",
  "clock",
  ...RIGHT_PANELS,
  ...BOTTOM_PANELS,
  ...SHEET_PANELS,
] as const;
export type Panel = (typeof PANELS)[number];

export const CONTROLS = [
  "step",
  "run",
  "phase",
  "outcome",
  "mode",
  "goal",
  "inject",
  "play",
  "+1s",
  "+10s",
  "+1m",
  "next-expiry",
  "playhead",
  "start",
  "previous-event",
  "next-event",
  "end",
  "fork",
  "model-step",
  "model-cycle",
  "model-run",
  "proposer",
] as const;
export type Control = (typeof CONTROLS)[number];

/** What a step points at. In a file: `step`, `events`, `fact door` or `skill deliver`. */
export type Target =
  { kind: "control"; id: Control } | { kind: "panel"; id: Panel } | { kind: "fact" | "skill"; id: string };

export const FACT_STATES = ["known", "uncertain", "stale", "unknown", "conflict"] as const;

/** Fields that an event or a note must have, as text. `times` is the least number of matches. */
export interface Pattern {
  fields: Record<string, string>;
  /** For the fields whose text is a number or a bound, such as `>= 0.7`: what a number there must meet. */
  bounds?: Record<string, FactCondition>;
  times: number;
}

/** Every part that is given must be true. */
export interface Check {
  /** True of the world at the playhead. */
  holds?: Condition[];
  status?: [key: string, state: (typeof FACT_STATES)[number]][];
  /** Events since the step began, such as `{type: skill, skill: deliver}`. */
  happened?: Pattern[];
  /** What the engine noted since the step began, such as `{kind: rejected}` or `{kind: fired, trigger: hot}`. */
  noted?: Pattern[];
  /** Exactly how often each trigger has fired, from the start of the log to the playhead. */
  fired?: [trigger: string, times: number][];
  /** Such as `fact door`, `skill deliver` or `event 12`. A kind alone is any of that kind. */
  selected?: string;
  mode?: "map" | "live";
  /** The panel whose tab is in front. */
  showing?: Panel;
  /** How many events lie behind the playhead. */
  position?: number;
  any?: Check[];
  not?: Check;
}

export interface Choice {
  text: Wording;
  isRight: boolean;
  /** Shown when it is chosen. */
  why: Wording | undefined;
}

/** A question has `choices`, an action has `until`, and a step with neither is only read. */
export interface LessonStep {
  say: Wording;
  /** Undefined shows everything. */
  show: Panel[] | undefined;
  point: Target | undefined;
  choices: Choice[];
  until: Check | undefined;
  /** The first whose `when` is true is shown. One without `when` is shown on request. */
  hints: { when: Check | undefined; say: Wording }[];
  /** Shown once the step is done. */
  why: Wording | undefined;
  isChallenge: boolean;
}

export interface Lesson {
  title: Wording;
  summary: Wording | undefined;
  translatedBy: string | undefined;
  /** A recording or an event log in the folder, which the lesson starts from. */
  session: string | undefined;
  /** Where the playhead starts in it; at the end when absent. */
  position: number | undefined;
  /** Where World and the Navigator stand. Below, they leave a wide graph the whole width. */
  panelsAt: "right" | "below";
  steps: LessonStep[];
}
