import { inWords, type PlanEvent, type Project, stepOf } from "../model";
import { type Objective, planEvent } from "../planner";
import {
  check,
  describeReason,
  type FollowedPlan,
  lapsesAhead,
  livePlan,
  type ReplanCause,
  type World,
} from "../world";
import type { Decision } from "./deliberation";

const joined = (causes: readonly ReplanCause[]): string => inWords(causes.map(({ text }) => text));

const invalidationsOf = (plan: FollowedPlan | undefined): ReplanCause[] =>
  plan?.invalidation ? [plan.invalidation, ...plan.laterCauses] : [];

/** Why a plan that nothing has invalidated cannot go on, when no fact is about to lapse. */
function whyUnworkable(project: Project, world: World, { event, stepsDone, isStepRunning }: FollowedPlan): string {
  const rest = event.steps.slice(stepsDone).map(({ skill }) => skill);
  const gone = rest.find((name) => !project.skills.has(name));
  if (gone !== undefined) return `${gone} is no longer in the project`;
  const next = project.skills.get(rest[0] ?? "");
  const [reason] = next && !isStepRunning ? check(project, world, stepOf(next)).reasons : [];
  if (reason) return `${rest[0]} ${describeReason(reason)}`;
  const forced = project.skills.get(world.critique.forced ?? "");
  if (forced && forced !== next && check(project, world, stepOf(forced)).allowed)
    return `${forced.name} was forced to run next, and now can`;
  return "the rest of the plan would no longer work as it stood";
}

/** Every reason why the logged plan is being given up. Empty if there is none, or it simply ran to its end. */
export function replanCauses(project: Project, world: World, objective: Objective): ReplanCause[] {
  const live = livePlan(world);
  if (!live) return invalidationsOf(world.plan);
  if ((live.event.objective ?? "cost") !== objective)
    return [{ text: `the ${objective === "cost" ? "cheapest" : "shortest"} plan was asked for` }];
  const lapses = lapsesAhead(project, world, live);
  return lapses.length > 0 ? lapses : [{ text: whyUnworkable(project, world, live) }];
}

/** The same as one clause, which is empty if there is none. */
export const replanCause = (project: Project, world: World, objective: Objective): string =>
  joined(replanCauses(project, world, objective));

/** Why the previous plan gave way to the logged one. */
export function loggedReplanCauses({ plan, previousPlan }: World): ReplanCause[] {
  if (!previousPlan) return [];
  const { invalidation, laterCauses, stepsDone, event } = previousPlan;
  if (invalidation) return invalidationsOf(previousPlan);
  const text = plan?.event.cause;
  if (text === undefined || stepsDone >= event.steps.length) return [];
  // Lapses were ahead of it, but the user may have replaced it for a reason of their own.
  return joined(laterCauses) === text ? [...laterCauses] : [{ text }];
}

/** The event that logs a decision's plan, unless it has none or the log has it already. */
export function newPlanEvent(project: Project, world: World, decision: Decision): PlanEvent | undefined {
  const { plan, policy, goal, isLogged } = decision;
  if (isLogged || policy === "greedy" || !plan?.steps.length) return undefined;
  const cause = replanCause(project, world, policy) || "the goal had no plan";
  return planEvent(plan, { at: world.clock, goal, objective: policy, cause });
}
