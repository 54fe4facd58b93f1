// The words for beliefs, verdicts and notes. The engine passes data, and whoever shows it to a person or a model calls these.
import {
  builtInOf,
  type Cause,
  describeArgumentFault,
  describeValues,
  figure,
  formatBytes,
  formatCondition,
  formatDuration,
  formatValue,
  isRule,
  LIMITS,
  labelOf,
  type MachineTransition,
  nearestName,
} from "../model";
import { excerptOf } from "../model/short-text";
import type { Bar, Reason, Unmet } from "./actions/check";
import type { Belief } from "./belief/belief";
import type { Note, Rejection } from "./reduction";
import type { Invalidation } from "./world";

/** Wraps one of our own terms, such as "stale", so that the page can explain it. A user's text never passes through it. */
export type Mark = (term: string) => string;
export const unmarked: Mark = (term) => term;

const LONGEST_VALUE = 200;

/** Completes "door is …". */
export function describeBelief({ status, value, confidence }: Belief, mark = unmarked): string {
  if (value === undefined || status === "stale") return mark(status);
  if (status === "known") return excerptOf(formatValue(value), LONGEST_VALUE);
  return `${mark("uncertain")} (${formatValue(value)}, ${Math.round(confidence * 100)}%)`;
}

/** Why something is unknown, as a clause. */
export function describeCause(cause: Cause, mark = unmarked): string {
  switch (cause.kind) {
    case "fact":
      if (cause.status === "unknown") return `${cause.key} was never looked up`;
      return `${cause.key} is ${mark(cause.status)}`;
    case "missing":
      return `there is no ${cause.part}`;
    case "error":
      return `${cause.part} cannot be worked out: ${cause.problem}`;
    case "steps":
      return `it takes more than ${figure(LIMITS.expressionSteps)} steps to work out`;
    case "withheld":
      return "the call was exported without its text";
  }
}

/** Completes "the condition's fact is …", or for a rule "the rule is …". */
export function describeFound({ belief, cause, truth }: Unmet, mark = unmarked): string {
  if (belief) return describeBelief(belief, mark);
  return cause ? `${mark("unknown")}, as ${describeCause(cause, mark)}` : truth;
}

const BARS: Record<Bar["kind"], string> = {
  "audit-only": "takes part in audits only",
  blocked: "failed, and is blocked until it is unblocked",
  completed: "has already run, and runs only once",
};

/** Completes "the skill …". */
export function describeReason(reason: Reason, mark = unmarked): string {
  if (reason.kind !== "condition") return BARS[reason.kind];
  const { condition, truth, say } = reason;
  if (isRule(condition)) {
    return `needs ${labelOf(condition)}, which is ${describeFound(reason, mark)}${say === undefined ? "" : ` (${say})`}`;
  }
  const builtIn = builtInOf(condition.key);
  if (builtIn?.kind === "done" && condition.op === "is" && truth === "false") {
    return `needs ${builtIn.skill} to be done first`;
  }
  const subject = condition.op === "is" ? "which" : `but ${condition.key}`;
  return `needs ${formatCondition(condition)}, ${subject} is ${describeFound(reason, mark)}`;
}

export const describeReasons = (reasons: readonly Reason[], mark = unmarked): string =>
  reasons.map((reason) => describeReason(reason, mark)).join("; ");

const didYouMean = (near: string | undefined): string => (near === undefined ? "" : `. Did you mean ${near}?`);

export function describeRejection(rejection: Rejection, mark = unmarked): string {
  if (rejection.reason === "unknown-skill")
    return `the project has no skill named ${rejection.skill}${didYouMean(rejection.near)}`;
  if (rejection.reason === "bad-value" && rejection.problem === "argument") return describeArgumentFault(rejection);
  const { key } = rejection;
  if (rejection.reason === "inference-refused")
    return `${key} does not accept ${mark("inference")}: only an observation can set it`;
  if (rejection.reason === "not-owner") {
    const { source, spec } = rejection;
    const owners = spec.kind === "machine" ? "its state machine" : spec.owners?.join(" or ") || "nobody";
    return `${source} may not write ${key}: it belongs to ${owners}`;
  }
  switch (rejection.problem) {
    case "not-boolean":
      return `${key} is not a boolean`;
    case "not-a-number":
      return `${key} does not hold a number, so it cannot be shifted`;
    case "too-large":
      return `the value for ${key} is over the limit of ${formatBytes(LIMITS.recordCharacters)} for a record`;
    case "no-likelihood":
      return `${key} takes ${describeValues(rejection.spec)}, so it has no likelihood`;
    case "outside-values": {
      const { spec, value } = rejection;
      const near = typeof value === "string" ? nearestName(value, spec.values?.map(String) ?? []) : undefined;
      const hint = near === value ? "" : didYouMean(near);
      return `${key} takes ${describeValues(spec)}, not ${JSON.stringify(value)}${hint}`;
    }
  }
}

/** Completes "the plan was dropped because …". */
export function describeInvalidation(cause: Invalidation, mark = unmarked): string {
  switch (cause.kind) {
    case "lost":
      return `${cause.key} ${cause.status === "stale" ? "went" : "became"} ${mark(cause.status)}`;
    case "contradicted":
      return `${cause.key} turned out to be ${formatValue(cause.value)}`;
    case "lapsing": {
      const { key, neededBy = "the goal", status } = cause;
      return `${key}, which ${neededBy} needs, would ${status === "stale" ? "go" : "become"} ${mark(status)}`;
    }
    case "failed":
      return `${cause.skill} failed`;
    case "partial":
      return `${cause.skill} only partly succeeded`;
    case "out-of-turn":
      return `${cause.skill} ran out of turn`;
    case "skipped":
      return `${cause.skill} was skipped`;
    case "forced":
      return `${cause.skill} was forced to run next`;
    case "goal-pushed":
      return `${cause.trigger} set a new goal`;
    case "goal-popped":
      return `the goal that ${cause.trigger} set was reached`;
    case "goal-changed":
      return "the goal changed";
    case "critique-reset":
      return "skips and forced steps were withdrawn";
    case "skills-reset":
      return "the skills were reset";
    case "restored":
      return "a world state was imported";
  }
}

export function describeTransitionCause(cause: MachineTransition["cause"]): string {
  if (cause.kind === "signal") return `on ${cause.name}`;
  return cause.kind === "after" && cause.delayMs > 0 ? `after ${formatDuration(cause.delayMs)}` : "its conditions held";
}

export function describeMachineCycle({ machines, mostDelays }: Note & { kind: "cycle" }): string {
  const problem =
    mostDelays === undefined
      ? "would keep changing state for ever, so the cycle was cut"
      : `took over ${mostDelays} delayed transitions between two events, so the rest were skipped`;
  return `The ${machines.length > 1 ? "machines" : "machine"} ${machines.join(" and ")} ${problem}.`;
}
