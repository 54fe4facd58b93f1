import { adviceOn, whyNoPlan } from "../library/next";
import {
  type Action,
  type Condition,
  costExpressionOf,
  formatAction,
  formatCost,
  formatNamedAction,
  type Project,
  plural,
} from "../model";
import { describeWait, type PlanResult, type Recommendation } from "../planner";
import { actionCost, describeReason } from "../world";
import { chosenGoal } from "./goal";
import { type Answer, paragraphs, section, table } from "./output";
import type { Situation } from "./situation";

function headline(project: Project, recommendation: Recommendation, plan: PlanResult | undefined): string[] {
  const { skill = "", args, waitMs = 0, basis } = recommendation;
  const action = formatNamedAction(project, { skill, args });
  const wait = describeWait(waitMs, plan?.steps[0]?.awaits ?? plan?.finalAwaits ?? []);
  if (basis === "goal-reached") return ["Nothing to do: the goal holds."];
  if (basis === "forced") return [`Next: ${action}, which the session forces.`];
  if (basis === "wait") return [`Next: ${wait}. The goal then holds.`];
  if (basis === "plan") {
    const steps = plural(plan?.steps.length ?? 0, "step");
    return [`Next: ${waitMs > 0 ? `${wait}. Then ` : ""}${action}, the first of ${steps} to the goal.`];
  }
  if (basis === "nothing") return ["Nothing to do: no skill that may run would change anything.", whyNoPlan(plan)];
  return [`Next: ${action}, the selector's choice. It is not known to lead to a goal.`, whyNoPlan(plan)];
}

export function next({ project, world, asides }: Situation, options: { goal?: Condition[] }): Answer {
  const goal = chosenGoal(project, world, options.goal);
  const { next: json, plan, recommendation, candidates, waiting } = adviceOn(project, world, goal);
  const reasonRows = (): string[][] =>
    waiting.flatMap(({ action, reasons }) =>
      reasons.map((reason, index) => [index === 0 ? formatAction(action) : "", describeReason(reason)]),
    );
  const costText = (action: Action): string | number =>
    costExpressionOf(action.skill) ? (actionCost(project, world, action) ?? "unknown") : formatCost(action.skill);
  return {
    isFinding: false,
    asides,
    json,
    lines: () =>
      paragraphs(
        headline(project, recommendation, plan),
        section("May run", table(candidates.map((action) => [formatAction(action), `cost ${costText(action)}`]))),
        section("May not run", table(reasonRows())),
      ),
  };
}
