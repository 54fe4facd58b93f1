import { type Condition, isAuditOnly, labelOf, stepOf } from "../model";
import {
  describeNoPlan,
  findPlan,
  type PlanResult,
  type Recommendation,
  recommend,
  selectCandidates,
} from "../planner";
import { check, describeReason, goalOf, isUnmet } from "../world";
import { type Answer, paragraphs, plural, section, table } from "./output";
import { DEFAULT_BUDGET_MS } from "./plan";
import type { Situation } from "./situation";

function headline({ skill, basis }: Recommendation, plan: PlanResult | undefined): string[] {
  if (basis === "goal-reached") return ["Nothing to do: the goal holds."];
  if (basis === "forced") return [`Next: ${skill}, which the session forces.`];
  if (basis === "plan") return [`Next: ${skill}, the first of ${plural(plan?.steps.length ?? 0, "step")} to the goal.`];
  const why =
    plan === undefined ? "There is no goal." : plan.cause ? describeNoPlan(plan.cause) : "No plan was found in time.";
  if (basis === "nothing") return ["Nothing to do: no skill that may run would change anything.", why];
  return [`Next: ${skill}, the selector's choice. It is not known to lead to a goal.`, why];
}

export function next({ project, world, asides }: Situation, options: { goal?: Condition[] }): Answer {
  const goal = options.goal ?? goalOf(project, world);
  const budget = { ms: DEFAULT_BUDGET_MS, now: () => performance.now() };
  const plan = goal.length > 0 ? findPlan(project, world, { goal, objective: "cost", budget }) : undefined;
  const recommendation = recommend(project, world, goal, plan);
  const candidates = selectCandidates(project, world, goal);
  const waiting = [...project.skills.values()]
    .filter((skill) => !isAuditOnly(skill))
    .map((skill) => ({ skill: skill.name, reasons: check(project, world, stepOf(skill)).reasons }))
    .filter(({ reasons }) => reasons.length > 0);
  const blocked = waiting.map(({ skill, reasons }) => ({
    skill,
    missing: reasons.filter(isUnmet).map(({ condition }) => labelOf(condition)),
    say: reasons.filter(isUnmet).flatMap(({ say }) => say ?? []),
  }));
  const reasonRows = (): string[][] =>
    waiting.flatMap(({ skill, reasons }) =>
      reasons.map((reason, index) => [index === 0 ? skill : "", describeReason(reason)]),
    );
  return {
    isFinding: false,
    asides,
    json: { recommended: recommendation.skill ?? null, candidates: candidates.map(({ name }) => name), blocked },
    lines: () =>
      paragraphs(
        headline(recommendation, plan),
        section("May run", table(candidates.map(({ name, cost }) => [name, `cost ${cost}`]))),
        section("May not run", table(reasonRows())),
      ),
  };
}
