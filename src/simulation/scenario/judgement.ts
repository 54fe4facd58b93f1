import { type Breach, formatCondition, type Scenario } from "../../model";
import { goalOf } from "../../world";
import type { Mishap } from "./performer";
import { listConditions } from "./referee";
import type { Stage } from "./stage";

/** How a run ended. */
export interface Finale {
  /** When the agent last came to believe that it had reached the goal, if it still does. */
  reachedSeq: number | undefined;
  /** Completes "stopped at the limit of …". */
  limit: string | undefined;
  /** The failures after which a skill had no retries left. */
  lastStraws: ReadonlyMap<string, Mishap & { seq: number }>;
}

export function describeEnding(stage: Stage, { reachedSeq, limit }: Finale): string {
  if (limit !== undefined) return `stopped at the limit of ${limit}`;
  if (reachedSeq !== undefined) return "the agent reached its goal, as far as it knew";
  return goalOf(stage.project, stage.world).length > 0 ? "the agent gave up" : "the agent had nothing more to do";
}

function whyNotReached(stage: Stage, finale: Finale): Omit<Breach, "line"> | undefined {
  const goal = goalOf(stage.project, stage.world);
  const untrue = goal.find((condition) => !stage.holds(condition, "truth"));
  if (finale.reachedSeq !== undefined) {
    if (!untrue) return undefined;
    const cause = `the agent wrongly believed its goal: ${formatCondition(untrue)}`;
    return { cause, detail: stage.describe(untrue.key, "truth"), seq: finale.reachedSeq };
  }
  const [straw] = [...finale.lastStraws]
    .filter(([skill]) => stage.world.blocked.has(skill))
    .map(([, mishap]) => mishap);
  if (straw) return { cause: straw.cause, detail: `${straw.summary}, and it had no retries left`, seq: straw.seq };
  const missing = listConditions(goal.filter((condition) => !stage.holds(condition, "belief")));
  const cause = finale.limit === undefined ? "the agent found no way to its goal" : describeEnding(stage, finale);
  return { cause, detail: `it still needed ${missing || listConditions(goal)}`, seq: stage.mark() };
}

/** Holds the end of a run against the goal, which counts as reached only when it is both believed and true. */
export function judgeGoal(stage: Stage, scenario: Scenario, finale: Finale): Breach[] {
  const stated = scenario.expectations.find((expectation) => expectation.kind === "goal");
  const line = stated?.line ?? scenario.place.line;
  const goal = goalOf(stage.project, stage.world);
  if (goal.length === 0) return [];
  const why = whyNotReached(stage, finale);
  if (stated?.isReached !== false) return why ? [{ ...why, line }] : [];
  if (!stage.allHold(goal, "truth")) return [];
  const seq = Math.max(
    1,
    ...goal.map(({ key }) => stage.writtenBy.truth.get(key) ?? stage.writtenBy.belief.get(key) ?? 0),
  );
  return [{ cause: "expected the goal not to be reached", detail: `${listConditions(goal)} came true`, seq, line }];
}
