import { formatAge, formatNamedAction, type NamedAction, type PlanEvent, type Project, plural } from "../../model";
import type { PlanResult, PlanStep, Policy, Route } from "../../planner";

export const POLICIES: readonly Policy[] = ["cost", "steps", "greedy"];
export const POLICY_NAMES: Record<Policy, string> = {
  cost: "cheapest plan",
  steps: "shortest plan",
  greedy: "greedy selector",
};

/** As much of a route as a line shows. */
export interface Outline {
  steps: readonly (NamedAction & { waitMs?: number | undefined })[];
  finalWaitMs?: number | undefined;
}

/** A logged plan, from one of its steps on. */
export const outlineOf = ({ steps, final_wait_ms }: PlanEvent, first = 0): Outline => ({
  steps: steps.slice(first).map((step) => ({ ...step, waitMs: step.wait_ms })),
  finalWaitMs: final_wait_ms,
});

export const sizeOf = ({ steps, cost }: Route): string => `${plural(steps.length, "step")}, cost ${cost}`;

export const namesOf = (project: Project, { steps }: Outline): string[] =>
  steps.map((step) => formatNamedAction(project, step));

/** The looks that must find what is not yet believed. A refresh only expects to find the same again. */
export const hopesOf = ({ steps }: Route): { step: PlanStep; index: number }[] =>
  steps.flatMap((step, index) => (step.assumes.length > 0 && step.refreshes.length === 0 ? { step, index } : []));

/** How a search came out, in a few words. */
export function describeOutcome(plan: PlanResult): string {
  if (plan.status === "unreachable") return "no way to the goal";
  if (plan.status === "budget") return plan.limit ? "no plan found" : "no plan found yet";
  if (plan.steps.length > 0) return sizeOf(plan);
  return plan.finalWaitMs > 0 ? `a wait of ${formatAge(plan.finalWaitMs)}` : "the goal holds";
}

export function proofOf(plan: PlanResult, policy: Policy): string {
  const best = policy === "steps" ? "shortest" : "cheapest";
  if (plan.optimal) return hopesOf(plan).length > 0 ? `${best} if as hoped` : `proved ${best}`;
  return plan.steps.some(({ refreshes }) => refreshes.length > 0) ? "with refreshes" : `not proved ${best}`;
}
