import { formatCondition, type Project, suppliersOf, type WorldEvent } from "../../model";
import type { Objective, PlanResult } from "../../planner";
import type { Decision } from "../../simulation";
import { deliberate } from "../../workers/planner/planner-client";
import { goalOf, initialWorld, loggedCondition, supposing, type World } from "../../world";
import { type App, perApp } from "../app";
import { appStore } from "../app-store";
import { currentBench } from "../session/workbench";
import { describeError } from "../shell/notices";
import { objectiveOf, useNavigatorSettings } from "./navigator-settings";

/** The route from the project's start, whatever the session has done. */
interface MapAnswer {
  /** Undefined with no goal. */
  plan: PlanResult | undefined;
  /** Conditions that no skill supplies, which the route takes for granted. */
  given: string[];
}

export const useMapAdvice = appStore<{ answer?: MapAnswer; failure?: string; isSearching: boolean }>(() => ({
  isSearching: false,
}));

const laneOf = perApp((app) => app.workers.newPlannerLane());

const stateOf = perApp(() => ({
  asked: undefined as { project: Project; terms: string; controller: AbortController } | undefined,
}));

/** Ends the search, and keeps the best that it has found. */
export const stopMapSearch = (app: App): void => useMapAdvice.of(app).setState({ isSearching: false });

/** Plans from the start, and again with the root conditions given if they stand in the way. */
async function chart(
  project: Project,
  goal: string[],
  planFrom: (world: World, given: string[]) => Promise<MapAnswer>,
): Promise<MapAnswer> {
  const start = supposing(project, initialWorld(project, 0), [{ at: 0, type: "goal", conditions: goal }]);
  const unaided = await planFrom(start, []);
  const roots = (unaided.plan?.repair ?? []).flatMap((fix) =>
    fix.kind === "inject" && suppliersOf(project, [loggedCondition(fix.condition)]).length === 0 ? fix : [],
  );
  if (roots.length === 0) return unaided;
  const reports = roots.map(({ key, value, source }): WorldEvent => ({ at: 0, type: "observe", key, value, source }));
  const given = roots.map(({ condition }) => condition);
  const aided = await planFrom(supposing(project, start, reports), given);
  // Taking the goal itself for granted is no route to it.
  return aided.plan?.status === "solved" && aided.plan.steps.length === 0 && aided.plan.finalWaitMs === 0
    ? unaided
    : aided;
}

function ask(
  app: App,
  project: Project,
  goal: string[],
  policy: Objective,
  budgetMs: number,
  signal: AbortSignal,
): void {
  const isWanted = (): boolean => !signal.aborted && useMapAdvice.of(app).getState().isSearching;
  useMapAdvice.of(app).setState({ answer: undefined, failure: undefined, isSearching: true });
  laneOf(app)
    .run(project, signal, (host) =>
      chart(project, goal, async (world, given) => {
        const onProgress = ({ plan }: Decision): void => {
          if (isWanted() && plan?.status === "solved") useMapAdvice.of(app).setState({ answer: { plan, given } });
        };
        return { plan: (await deliberate(host, { world, policy, budgetMs, isWanted, onProgress })).plan, given };
      }),
    )
    .then(
      (answer) => signal.aborted || useMapAdvice.of(app).setState({ answer, isSearching: false }),
      (error: unknown) =>
        signal.aborted || useMapAdvice.of(app).setState({ failure: describeError(error), isSearching: false }),
    );
}

/** The Map's answer depends on the project, the goal and the settings alone. */
export function keepMapCurrent(app: App): void {
  const state = stateOf(app);
  const { project, world } = currentBench(app);
  const { policy, budgetMs } = useNavigatorSettings.of(app).getState();
  const goal = goalOf(project, world).map(formatCondition);
  const terms = JSON.stringify([goal, objectiveOf(policy), budgetMs]);
  if (state.asked?.project === project && state.asked.terms === terms) return;
  state.asked?.controller.abort();
  state.asked = { project, terms, controller: new AbortController() };
  ask(app, project, goal, objectiveOf(policy), budgetMs, state.asked.controller.signal);
}
