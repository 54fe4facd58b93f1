import type { PlanResult, Policy, Route } from "../../planner";
import { plural } from "../widgets/wording";

export const POLICIES: readonly Policy[] = ["cost", "steps", "greedy"];
export const POLICY_NAMES: Record<Policy, string> = {
  cost: "cheapest plan",
  steps: "shortest plan",
  greedy: "greedy selector",
};

export const sizeOf = ({ steps, cost }: Route): string => `${plural(steps.length, "step")}, cost ${cost}`;

export const namesOf = ({ steps }: { steps: readonly { skill: string }[] }): string[] =>
  steps.map(({ skill }) => skill);

export function proofOf({ optimal, steps }: PlanResult, policy: Policy): string {
  const best = policy === "steps" ? "shortest" : "cheapest";
  if (optimal) return `proved ${best}`;
  return steps.some(({ refreshes }) => refreshes.length > 0) ? "with refreshes" : `not proved ${best}`;
}
