import type { Project, Scenario } from "../../model";
import { goalOf } from "../../world";
import type { Environment } from "./environment";
import type { Failure, PlacedFailure, RunEnding, RunLimit } from "./failure";
import { decisiveObstacle, type FinalFailures } from "./obstacles";

/** How a run ended. */
export interface RunOutcome {
  /** When the agent last came to believe that it had reached the goal, if it still does. */
  reachedSeq: number | undefined;
  limit: RunLimit | undefined;
  /** Whether the limit came while the agent was at work, or before the end of the script. */
  isCutShort: boolean;
  failures: FinalFailures;
}

/** Whether a scenario would pass whatever the agent did. */
export const asksNothing = (project: Project, { goal = project.goal, events, expectations }: Scenario): boolean =>
  goal.length === 0 &&
  events.every((event) => event.type !== "goal" || !event.conditions?.length) &&
  expectations.every(({ kind }) => kind === "goal" || kind === "success-rate");

export function endingOf({ project, world }: Environment, { reachedSeq, limit }: RunOutcome): RunEnding {
  return limit ?? (reachedSeq !== undefined ? "goal-reached" : goalOf(project, world).length > 0 ? "gave-up" : "idle");
}

/** Why the goal was missed, if it was. It counts as reached only when it is both believed and true. */
function whyNotReached(environment: Environment, outcome: RunOutcome): Omit<PlacedFailure, "line"> | undefined {
  const { reachedSeq, limit } = outcome;
  const goal = goalOf(environment.project, environment.world);
  if (goal.length === 0) return undefined;
  if (reachedSeq !== undefined) {
    const condition = goal.find((wanted) => !environment.holds(wanted, "truth"));
    if (!condition) return undefined;
    const facts = environment.factsRead([condition], "truth");
    const seq = Math.max(reachedSeq, ...facts.map(({ key }) => environment.writtenBy.truth.get(key) ?? 0));
    return { failure: { kind: "untrue-goal", condition, facts }, seq };
  }
  const obstacle = decisiveObstacle(environment, goal, outcome.failures, limit === undefined);
  if (obstacle && !(outcome.isCutShort && obstacle.seq === undefined))
    return { failure: obstacle.failure, seq: obstacle.seq ?? environment.mark() };
  const missing = goal.filter((condition) => !environment.holds(condition, "belief"));
  return {
    failure: { kind: "unfinished", missing: missing.length > 0 ? missing : goal, limit },
    seq: environment.mark(),
  };
}

/** What the end of a run breaks: a missed goal, or else a pass that would prove nothing. */
export function judgeEnding(environment: Environment, scenario: Scenario, outcome: RunOutcome): PlacedFailure[] {
  const stated = scenario.expectations.find((expectation) => expectation.kind === "goal");
  const missed = stated?.isReached === false ? undefined : whyNotReached(environment, outcome);
  if (missed) return [{ ...missed, line: stated?.line ?? scenario.place.line }];
  const unproved = (failure: Failure): PlacedFailure[] => [
    { failure, seq: environment.mark(), line: scenario.place.line },
  ];
  if (asksNothing(environment.project, scenario)) return unproved({ kind: "asks-nothing" });
  return outcome.isCutShort ? unproved({ kind: "cut-short", ending: endingOf(environment, outcome) }) : [];
}
