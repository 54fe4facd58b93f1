import { type Breach, formatCondition, type Project, type Scenario } from "../../model";
import { goalOf } from "../../world";
import type { Environment } from "./environment";
import { listConditions } from "./expectation-checker";
import { decisiveObstacle, type FinalFailures, NO_WAY } from "./obstacles";

/** How a run ended. */
export interface RunOutcome {
  /** When the agent last came to believe that it had reached the goal, if it still does. */
  reachedSeq: number | undefined;
  /** Completes "stopped at the limit of …". */
  limit: string | undefined;
  /** Whether the limit came while the agent was at work, or before the end of the script. */
  isCutShort: boolean;
  failures: FinalFailures;
}

/** Nothing that the agent does could fail such a scenario. */
export const asksNothing = (project: Project, { goal = project.goal, events, expectations }: Scenario): boolean =>
  goal.length === 0 &&
  events.every((event) => event.type !== "goal" || !event.conditions?.length) &&
  expectations.every(({ kind }) => kind === "goal" || kind === "success-rate");

export function describeEnding(environment: Environment, { reachedSeq, limit }: RunOutcome): string {
  if (limit !== undefined) return `stopped at the limit of ${limit}`;
  if (reachedSeq !== undefined) return "the agent reached its goal, as far as it knew";
  return goalOf(environment.project, environment.world).length > 0
    ? "the agent gave up"
    : "the agent had nothing more to do";
}

/** The goal counts as reached only when it is both believed and true. */
function whyNotReached(environment: Environment, outcome: RunOutcome): Omit<Breach, "line"> | undefined {
  const goal = goalOf(environment.project, environment.world);
  if (goal.length === 0) return undefined;
  if (outcome.reachedSeq !== undefined) {
    const untrue = goal.find((condition) => !environment.holds(condition, "truth"));
    if (!untrue) return undefined;
    const cause = `the agent wrongly believed its goal: ${formatCondition(untrue)}`;
    const seq = Math.max(outcome.reachedSeq, environment.writtenBy.truth.get(untrue.key) ?? 0);
    return { cause, detail: environment.describe(untrue.key, "truth"), seq };
  }
  const obstacle = decisiveObstacle(environment, goal, outcome.failures, outcome.limit === undefined);
  if (obstacle && !(outcome.isCutShort && obstacle.seq === undefined))
    return { cause: obstacle.cause, detail: obstacle.detail, seq: obstacle.seq ?? environment.mark() };
  const missing = listConditions(goal.filter((condition) => !environment.holds(condition, "belief")));
  const cause = outcome.limit === undefined ? NO_WAY : describeEnding(environment, outcome);
  return { cause, detail: `it still needed ${missing || listConditions(goal)}`, seq: environment.mark() };
}

/** What the end of a run breaks: a missed goal, or else a pass that would prove nothing. */
export function judgeEnding(environment: Environment, scenario: Scenario, outcome: RunOutcome): Breach[] {
  const stated = scenario.expectations.find((expectation) => expectation.kind === "goal");
  const missed = stated?.isReached === false ? undefined : whyNotReached(environment, outcome);
  if (missed) return [{ ...missed, line: stated?.line ?? scenario.place.line }];
  const unproved = (cause: string, detail: string): Breach[] => [
    { cause, detail, seq: environment.mark(), line: scenario.place.line },
  ];
  if (asksNothing(environment.project, scenario))
    return unproved("the scenario expects nothing", "a pass would prove nothing, so give it a goal or an expectation");
  return outcome.isCutShort
    ? unproved(describeEnding(environment, outcome), "the run was not over, so its expectations are not proved")
    : [];
}
