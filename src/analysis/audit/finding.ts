import type { AuditCheck, Instant, RawSpan } from "../../model";
import type { CheckCode } from "../../world";

/** Where in the log something happened. */
export interface Moment {
  seq: number;
  at: Instant;
  raw: RawSpan | undefined;
}

/** One event in the story of a finding. */
export interface ChainLink extends Moment {
  /** Its part in the story, such as "run-tests failed". */
  role: string;
  /** What the recording says there: a command, a path or a line of output. */
  quote: string;
  /** Where the world shows what it did: for a call that changed something, just after its result. */
  position: number;
}

export interface Finding extends Moment {
  code: CheckCode | AuditCheck;
  /** Only a false condition is an error, and not that if its `level` is `warning`. */
  severity: "error" | "warning" | "info";
  skill: string | undefined;
  /** The name of the rule. Undefined for a skill's unnamed conditions, and for a finding about no condition. */
  rule: string | undefined;
  /** The facts that it is about. */
  keys: string[];
  message: string;
  /** Set for a near miss: why the rule held, although the call was made without a fact that it needs. */
  nearMiss?: string;
  /** In the order of the log, with the finding's own event. */
  chain: ChainLink[];
  /** Each names a fact and the write that gave it its value. Findings that share one have the same cause. */
  causes: string[];
  /** The other findings of its cause, in the order of the log, if the project groups them. */
  occurrences: Finding[];
}

export const withOccurrences = (finding: Finding): Finding[] => [finding, ...finding.occurrences];

export const FINDING_LABELS: Record<Finding["code"], string> = {
  "precondition-false": "broke a rule",
  "precondition-unknown": "no evidence",
  "postcondition-false": "wrong result",
  "postcondition-unknown": "unchecked result",
  repeated: "ran again",
  "hidden-failure": "hidden failure",
  "repeated-failure": "stuck",
  "repeated-refusal": "refused again",
  "goal-unmet": "unfinished",
};

/** A recorded call, or any other event that wrote a fact. */
export interface QuotedEvent extends Moment {
  quote: string;
}

/** A call as one skill, once its result has come, or a message as one skill. */
export interface SkillRun {
  call: QuotedEvent;
  /** The event at which it took effect. */
  endSeq: number;
  /** Undefined for an event that is no call. */
  skill: string | undefined;
  hasFailed: boolean;
  /** The recording does not show how it ended. */
  isUnsettled?: boolean;
  /** Its skill set the fact to `null`, to say that the recording no longer settles it. */
  castsDoubt?: boolean;
  isMessage?: boolean;
  /** The result, when a line of it showed the failure. */
  evidence: QuotedEvent | undefined;
  /** Set where it stands for runs that a chain leaves out: "first of 85". */
  among?: string;
}

/** A fact that a rule lacked, and how the session shows it: by its `next` report, or else by its expired value. */
export interface ShownFact {
  key: string;
  next: SkillRun | undefined;
}

/** How a fact came to have its value. */
export interface Provenance {
  /** The last write of another value. */
  before: SkillRun | undefined;
  /** The first and the latest write of this value, and how many there were. */
  first: SkillRun;
  latest: SkillRun;
  count: number;
}

export const linkTo = ({ seq, at, raw, quote }: QuotedEvent, role: string, position = seq): ChainLink => ({
  seq,
  at,
  raw,
  quote,
  role,
  position,
});

export const momentOf = ({ seq, at, raw }: Moment): Moment => ({ seq, at, raw });

/** Of a long row of writes, only the ends are told. */
export function runsOf(provenance: Provenance | undefined): (SkillRun | undefined)[] {
  if (!provenance) return [];
  const { before, first, latest, count } = provenance;
  if (count <= 2) return [before, first, latest];
  return [before, { ...first, among: `first of ${count}` }, { ...latest, among: `last of ${count}` }];
}

function linksOf({ call, endSeq, skill, hasFailed, isUnsettled, isMessage, evidence, among }: SkillRun): ChainLink[] {
  const verb = isMessage ? "matched" : isUnsettled ? "showed no outcome" : hasFailed ? "failed" : "succeeded";
  const role = skill === undefined ? "reported" : `${skill} ${verb}`;
  return [
    linkTo(call, among ? `${role}, ${among}` : role, endSeq),
    ...(evidence ? [linkTo(evidence, "its output")] : []),
  ];
}

export function chainOf(runs: readonly (SkillRun | undefined)[], ...others: ChainLink[]): ChainLink[] {
  const distinct = new Map(runs.flatMap((run) => (run ? [[`${run.call.seq} ${run.skill}`, run] as const] : [])));
  const links = [...distinct.values()].flatMap(linksOf);
  return [...links, ...others].sort((a, b) => a.seq - b.seq);
}

const SEVERITIES = ["error", "warning", "info"];
const CODES = [
  "goal-unmet",
  "precondition-unknown",
  "postcondition-unknown",
  "repeated",
  "hidden-failure",
  "repeated-failure",
  "repeated-refusal",
];

export const bySeverity = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

/** Worst first. Equals stay in the order that they came in. */
export const byRank = (a: Finding, b: Finding): number =>
  bySeverity(a, b) || CODES.indexOf(a.code) - CODES.indexOf(b.code);
