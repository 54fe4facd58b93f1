import type { PlanEvent } from "../model";
import { type Objective, planEvent } from "../planner";
import { livePlan, type World } from "../world";
import type { Decision } from "./deliberation";

/** Why the logged plan is being given up, as a clause. Undefined if there is none, or it ran to its end. */
export function replanCause(world: World, objective: Objective): string | undefined {
  const live = livePlan(world);
  if (!live) return world.plan?.invalidation?.text;
  if ((live.event.objective ?? "cost") === objective) return "the rest of the plan would no longer work as it stood";
  return `the ${objective === "cost" ? "cheapest" : "shortest"} plan was asked for`;
}

/** The event that logs a decision's plan, unless it has none or the log has it already. */
export function newPlanEvent(world: World, decision: Decision): PlanEvent | undefined {
  const { plan, policy, goal, isLogged } = decision;
  if (isLogged || policy === "greedy" || !plan?.steps.length) return undefined;
  const cause = replanCause(world, policy) ?? "the goal had no plan";
  return planEvent(plan, { at: world.clock, goal, objective: policy, cause });
}
