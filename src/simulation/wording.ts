// The words for why a run replans, pauses or fails. The page calls these, and so does whoever logs an event with text.

import {
  type Breach,
  type Condition,
  type Expectation,
  figure,
  formatAge,
  formatDuration,
  formatValue,
  inWords,
  isRule,
  labelOf,
} from "../model";
import { describeBelief, describeInvalidation, describeReason, excerptOf, unmarked } from "../world";
import type { BreakpointHit, ReplanCause } from "./causes";
import type { Counterexample, FactState, Failure, RunEnding, SkillFailure } from "./scenario/failure";

const LONGEST_VALUE = 200;

/** Completes "the plan was made again, because …". */
export function describeReplanCause(cause: ReplanCause, mark = unmarked): string {
  switch (cause.kind) {
    case "skill-removed":
      return `${cause.skill} is no longer in the project`;
    case "forced-can-run":
      return `${cause.skill} was forced to run next, and now can`;
    case "gate-closed":
      return `${cause.skill} ${describeReason(cause.reason, mark)}`;
    case "objective-changed":
      return `the ${cause.objective === "cost" ? "cheapest" : "shortest"} plan was asked for`;
    case "unworkable":
      return "the rest of the plan would no longer work as it stood";
    case "no-plan":
      return "the goal had no plan";
    case "logged":
      return cause.text;
    default:
      return describeInvalidation(cause, mark);
  }
}

export const describeReplanCauses = (causes: readonly ReplanCause[], mark = unmarked): string =>
  inWords(causes.map((cause) => describeReplanCause(cause, mark)));

export function describeBreakpoint(hit: BreakpointHit, mark = unmarked): string {
  if (hit.kind === "skill") return `${hit.skill} is about to run`;
  if (hit.kind === "replan") return `the plan was made again, because ${describeReplanCauses(hit.causes, mark)}`;
  return `${hit.key} went from ${describeBelief(hit.was, mark)} to ${describeBelief(hit.is, mark)}`;
}

export const listConditions = (conditions: readonly Condition[]): string => conditions.map(labelOf).join(", ");

/** Completes "expected …". */
export function describeExpectation(expectation: Expectation): string {
  if (expectation.kind === "order") return `${expectation.first} before ${expectation.second}`;
  if (expectation.kind === "cost") return `a total cost of at most ${expectation.most}`;
  if (expectation.kind === "goal")
    return expectation.isReached ? "the goal to be reached" : "the goal not to be reached";
  if (expectation.kind === "success-rate")
    return `a success rate of at least ${Number((expectation.least * 100).toPrecision(10))}%`;
  const claim = `${expectation.of === "belief" ? "the belief " : ""}${listConditions(expectation.conditions)}`;
  if (expectation.kind === "at") return `${claim} at ${formatDuration(expectation.atMs)}`;
  if (expectation.kind !== "eventually") return `${expectation.kind} ${claim}`;
  return expectation.withinMs === undefined
    ? `eventually ${claim}`
    : `${claim} within ${formatDuration(expectation.withinMs)}`;
}

export function describeEnding(ending: RunEnding): string {
  if (ending === "goal-reached") return "the agent reached its goal, as far as it knew";
  if (ending === "gave-up") return "the agent gave up";
  if (ending === "idle") return "the agent had nothing more to do";
  const { unit, most } = ending;
  return `stopped at the limit of ${unit === "ms" ? formatDuration(most) : `${figure(most)} ${unit}`}`;
}

const describeFact = (fact: FactState): string =>
  "truth" in fact
    ? `${fact.key} was ${excerptOf(formatValue(fact.truth), LONGEST_VALUE)}`
    : `the agent had ${fact.key} as ${describeBelief(fact.belief)}`;

/** A condition that reads no fact can only turn on the time. */
const describeFacts = (facts: readonly FactState[]): string =>
  facts.map(describeFact).join(" and ") || "it was otherwise at that time";

/** The summary of a failed skill's result. */
export function describeSkillFailure(failure: SkillFailure): string {
  if (failure.kind === "chance") return "bad luck";
  if (failure.kind === "timeout") return `timed out after ${formatDuration(failure.timeoutMs)}`;
  return `the agent believed ${labelOf(failure.condition)}, but ${describeFacts(failure.facts)}`;
}

function describeCounterexample(found: Counterexample): string {
  if (found.kind === "stopped-early") return "the run stopped before then";
  if (found.kind === "goal") return `${listConditions(found.conditions)} came true`;
  if (found.kind === "cost") return `${found.skill} brought it to ${found.cost}`;
  if (found.kind === "order") return `${found.second} started before ${found.first} had succeeded`;
  return `${found.kind === "facts-at-end" ? "the run ended, and " : ""}${describeFacts(found.facts)}`;
}

type BreachText = Pick<Breach, "cause" | "detail">;

const NO_WAY = "the agent found no way to its goal";

function describeFailedSkill({ skill, failure }: Failure & { kind: "skill" }): BreachText {
  if (!failure) return { cause: `${skill} failed`, detail: "the scenario's events say so" };
  const how =
    failure.kind === "wrong-belief"
      ? `ran on a wrong belief: ${labelOf(failure.condition)}`
      : { timeout: "timed out", chance: "failed by chance" }[failure.kind];
  return { cause: `${skill} ${how}`, detail: `${describeSkillFailure(failure)}, and it had no retries left` };
}

function describeUnmetNeed(need: Failure & { kind: "untrue-need" | "unbelieved-need" }): BreachText {
  const { condition, neededBy } = need;
  const text = labelOf(condition);
  const so = neededBy === undefined ? "so the goal was out of reach" : `so ${neededBy} could not run`;
  const needed = `${neededBy ?? "the goal"} needs ${text}`;
  if (need.kind === "untrue-need") {
    const found = describeFacts(need.facts);
    // A number differs from run to run, and a cause must not.
    const varies = isRule(condition) || need.facts.some((fact) => "truth" in fact && typeof fact.truth === "number");
    const state = varies ? `${text} was false` : found;
    return { cause: need.isGap ? NO_WAY : `${state}, ${so}`, detail: `${needed}, but ${found}` };
  }
  const { key } = need;
  const trouble = {
    known: `the agent was wrong about ${key}`,
    uncertain: `the agent was unsure of ${key}`,
    stale: `${key} went stale`,
    unknown: `the agent had no reading of ${key}`,
  }[need.belief.status];
  return { cause: `${trouble}, ${so}`, detail: `${needed}, which was true, but ${describeFact(need)}` };
}

/** `cause` has nothing of the one run in it, so that runs can be grouped by it. */
export function describeFailure(failure: Failure): BreachText {
  switch (failure.kind) {
    case "expectation":
      return {
        cause: `expected ${describeExpectation(failure.expectation)}`,
        detail: `after ${formatAge(failure.afterMs)}, ${describeCounterexample(failure.found)}`,
      };
    case "skill":
      return describeFailedSkill(failure);
    case "untrue-need":
    case "unbelieved-need":
      return describeUnmetNeed(failure);
    case "untrue-goal":
      return {
        cause: `the agent wrongly believed its goal: ${labelOf(failure.condition)}`,
        detail: describeFacts(failure.facts),
      };
    case "unfinished":
      return {
        cause: failure.limit ? describeEnding(failure.limit) : NO_WAY,
        detail: `it still needed ${listConditions(failure.missing)}`,
      };
    case "cut-short":
      return {
        cause: describeEnding(failure.ending),
        detail: "the run was not over, so its expectations are not proved",
      };
    case "asks-nothing":
      return {
        cause: "the scenario expects nothing",
        detail: "a pass would prove nothing, so give it a goal or an expectation",
      };
  }
}
