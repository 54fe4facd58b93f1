import { type Action, type Condition, isAuditOnly, labelOf, namedAction, type Project } from "../model";
import {
  describeLimit,
  describeNoPlan,
  findPlan,
  nearestAction,
  type PlanResult,
  type Recommendation,
  recommend,
  selectCandidates,
} from "../planner";
import { check, goalOf, isUnmet, type Reason, type World } from "../world";
import type { Next } from "./api";

const BUDGET_MS = 10_000;

interface Advice {
  next: Next;
  plan: PlanResult | undefined;
  recommendation: Recommendation;
  candidates: readonly Action[];
  waiting: { action: Action; reasons: readonly Reason[] }[];
}

export function whyNoPlan(plan: PlanResult | undefined): string {
  if (!plan) return "There is no goal.";
  if (plan.cause) return describeNoPlan(plan.cause);
  return plan.limit ? describeLimit(plan.limit) : "No plan was found in time.";
}

/** The next step, and why other skills must wait: for `worldbench next` and for a live session. */
export function adviceOn(project: Project, world: World, goal: readonly Condition[] = goalOf(project, world)): Advice {
  const budget = { ms: BUDGET_MS, now: () => performance.now() };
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
  const next = {
    recommended: recommendation.skill ?? null,
    args: recommendation.args ?? {},
    wait_ms: recommendation.waitMs ?? 0,
    candidates: [...ready],
    actions: candidates.map((action) => ({ args: {}, ...namedAction(action) })),
    blocked,
  };
  return { next, plan, recommendation, candidates, waiting };
}
