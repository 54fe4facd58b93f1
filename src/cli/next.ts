import {
  type Action,
  type Condition,
  costExpressionOf,
  formatAction,
  formatCost,
  formatNamedAction,
  isAuditOnly,
  labelOf,
  namedAction,
  type Project,
} from "../model";
import {
  describeLimit,
  describeNoPlan,
  describeWait,
  findPlan,
  nearestAction,
  type PlanResult,
  type Recommendation,
  recommend,
  selectCandidates,
} from "../planner";
import { actionCost, check, describeReason, isUnmet } from "../world";
import { chosenGoal } from "./goal";
import { type Answer, paragraphs, plural, section, table } from "./output";
import { DEFAULT_BUDGET_MS } from "./plan";
import type { Situation } from "./situation";

function whyNoPlan(plan: PlanResult | undefined): string {
  if (!plan) return "There is no goal.";
  if (plan.cause) return describeNoPlan(plan.cause);
  return plan.limit ? describeLimit(plan.limit) : "No plan was found in time.";
}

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
  const budget = { ms: DEFAULT_BUDGET_MS, now: () => performance.now() };
  const plan = goal.length > 0 ? findPlan(project, world, { goal, objective: "cost", budget }) : undefined;
  const recommendation = recommend(project, world, goal, plan);
  const candidates = selectCandidates(project, world, goal);
  const ready = new Set(candidates.map(({ skill }) => skill.name));
  const waiting = [...project.skills.values()]
    .filter((skill) => !isAuditOnly(skill) && !ready.has(skill.name))
    .map((skill) => nearestAction(project, world, skill))
    .map((action) => ({ action, reasons: check(project, world, action).reasons }));
  const blocked = waiting.map(({ action, reasons }) => ({
    ...namedAction(action),
    missing: reasons.filter(isUnmet).map(({ condition }) => labelOf(condition)),
    say: reasons.filter(isUnmet).flatMap(({ say }) => say ?? []),
  }));
  const reasonRows = (): string[][] =>
    waiting.flatMap(({ action, reasons }) =>
      reasons.map((reason, index) => [index === 0 ? formatAction(action) : "", describeReason(reason)]),
    );
  const costText = (action: Action): string | number =>
    costExpressionOf(action.skill) ? (actionCost(project, world, action) ?? "unknown") : formatCost(action.skill);
  return {
    isFinding: false,
    asides,
    json: {
      recommended: recommendation.skill ?? null,
      args: recommendation.args ?? {},
      wait_ms: recommendation.waitMs ?? 0,
      candidates: [...ready],
      actions: candidates.map((action) => ({ args: {}, ...namedAction(action) })),
      blocked,
    },
    lines: () =>
      paragraphs(
        headline(project, recommendation, plan),
        section("May run", table(candidates.map((action) => [formatAction(action), `cost ${costText(action)}`]))),
        section("May not run", table(reasonRows())),
      ),
  };
}
