import { create } from "zustand";
import { formatCondition, type Project, producersOf, type WorldEvent } from "../model";
import type { Objective, PlanResult } from "../planner";
import { deliberate, PlannerLane } from "../workers/planner-client";
import { goalOf, initialWorld, loggedCondition, reduce, type World } from "../world";
import { objectiveOf, useNavigatorSettings } from "./navigator-settings";
import { describeError } from "./notices";
import { currentBench } from "./workbench";

/** The route from the project's start, whatever the session has done. */
export interface MapAnswer {
  /** Undefined with no goal. */
  plan: PlanResult | undefined;
  /** Conditions that no skill supplies, which the route takes for granted. */
  given: string[];
}

export const useMapAdvice = create<{ answer?: MapAnswer; failure?: string }>(() => ({}));

const lane = new PlannerLane();
let asked: { project: Project; terms: string; controller: AbortController } | undefined;

async function chart(
  project: Project,
  goal: string[],
  planFrom: (world: World) => Promise<PlanResult | undefined>,
): Promise<MapAnswer> {
  const start = reduce(project, initialWorld(project, 0), [{ at: 0, type: "goal", conditions: goal }]);
  const plan = await planFrom(start);
  const roots = (plan?.repair ?? []).flatMap((fix) =>
    fix.kind === "inject" && producersOf(project, loggedCondition(fix.condition)).length === 0 ? fix : [],
  );
  if (roots.length === 0) return { plan, given: [] };
  const reports = roots.map(({ key, value, source }): WorldEvent => ({ at: 0, type: "observe", key, value, source }));
  return { plan: await planFrom(reduce(project, start, reports)), given: roots.map(({ condition }) => condition) };
}

function ask(project: Project, goal: string[], policy: Objective, budgetMs: number, signal: AbortSignal): void {
  const isWanted = (): boolean => !signal.aborted;
  useMapAdvice.setState({ answer: undefined, failure: undefined });
  lane
    .run(project, signal, (host) =>
      chart(project, goal, async (world) => (await deliberate(host, { world, policy, budgetMs, isWanted })).plan),
    )
    .then(
      (answer) => isWanted() && useMapAdvice.setState({ answer }),
      (error: unknown) => isWanted() && useMapAdvice.setState({ failure: describeError(error) }),
    );
}

/** The Map's answer depends on the project, the goal and the settings alone. */
export function keepMapCurrent(): void {
  const { project, world } = currentBench();
  const { policy, budgetMs } = useNavigatorSettings.getState();
  const goal = goalOf(project, world).map(formatCondition);
  const terms = JSON.stringify([goal, objectiveOf(policy), budgetMs]);
  if (asked?.project === project && asked.terms === terms) return;
  asked?.controller.abort();
  asked = { project, terms, controller: new AbortController() };
  ask(project, goal, objectiveOf(policy), budgetMs, asked.controller.signal);
}
