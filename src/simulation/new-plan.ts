import { type Action, actionKey, formatAction, formatNamedAction, type PlanEvent, type Project } from "../model";
import { forcedAction, type Objective, planEvent } from "../planner";
import { check, type FollowedPlan, findAction, isAction, lapsesAhead, livePlan, type World } from "../world";
import type { ReplanCause } from "./causes";
import type { Decision } from "./deliberation";
import { describeReplanCauses } from "./wording";

const invalidationsOf = (plan: FollowedPlan | undefined): ReplanCause[] =>
  plan?.invalidation ? [plan.invalidation, ...plan.laterCauses] : [];

/** Why a plan that nothing has invalidated cannot go on, when no fact is about to lapse. */
function whyUnworkable(project: Project, world: World, { event, stepsDone, isStepRunning }: FollowedPlan): ReplanCause {
  const rest = event.steps.slice(stepsDone);
  const gone = rest.find((step) => !isAction(findAction(project, step)));
  if (gone) return { kind: "skill-removed", skill: formatNamedAction(project, gone) };
  const [step] = rest;
  const next = step && (findAction(project, step) as Action);
  const [reason] = next && !isStepRunning ? check(project, world, next).reasons : [];
  if (next && reason) return { kind: "gate-closed", skill: formatAction(next), reason };
  const forced = forcedAction(project, world);
  return forced && actionKey(forced) !== (next && actionKey(next))
    ? { kind: "forced-can-run", skill: formatAction(forced) }
    : { kind: "unworkable" };
}

/** Every reason why the logged plan is being given up. Empty if there is none, or it simply ran to its end. */
export function replanCauses(project: Project, world: World, objective: Objective): ReplanCause[] {
  const live = livePlan(world);
  if (!live) return invalidationsOf(world.plan);
  if ((live.event.objective ?? "cost") !== objective) return [{ kind: "objective-changed", objective }];
  const lapses = lapsesAhead(project, world, live);
  return lapses.length > 0 ? lapses : [whyUnworkable(project, world, live)];
}

/** Why the previous plan gave way to the logged one. */
export function loggedReplanCauses({ plan, previousPlan }: World): ReplanCause[] {
  if (!previousPlan) return [];
  const { invalidation, laterCauses, stepsDone, event } = previousPlan;
  if (invalidation) return invalidationsOf(previousPlan);
  const text = plan?.event.cause;
  if (text === undefined || stepsDone >= event.steps.length) return [];
  // Lapses were ahead of it, but the user may have replaced it for a reason of their own.
  return describeReplanCauses(laterCauses) === text ? [...laterCauses] : [{ kind: "logged", text }];
}

/** The event that logs a decision's plan, unless it has none or the log has it already. */
export function newPlanEvent(project: Project, world: World, decision: Decision): PlanEvent | undefined {
  const { plan, policy, goal, isLogged } = decision;
  if (isLogged || policy === "greedy" || !plan?.steps.length) return undefined;
  const causes = replanCauses(project, world, policy);
  const cause = describeReplanCauses(causes.length > 0 ? causes : [{ kind: "no-plan" }]);
  return planEvent(plan, { at: world.clock, goal, objective: policy, cause });
}
