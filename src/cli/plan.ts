import {
  type Condition,
  formatCondition,
  formatDuration,
  formatNamedAction,
  formatValue,
  labelOf,
  type Project,
  plural,
} from "../model";
import { InputError } from "../node/input-error";
import {
  describeFix,
  describeLimit,
  describeNoPlan,
  describeWait,
  findPlan,
  type Objective,
  type PlanResult,
  type PlanStep,
} from "../planner";
import { loggedCondition } from "../world";
import { chosenGoal } from "./goal";
import { type Answer, isError, paragraphs, section, table } from "./output";
import type { Situation } from "./situation";

export const DEFAULT_BUDGET_MS = 10_000;

export interface PlanRequest {
  goal?: Condition[];
  objective: Objective;
  /** In milliseconds. */
  budget: number;
}

const labelOfLogged = (text: string): string => labelOf(loggedCondition(text));

function stepRow(project: Project, step: PlanStep, index: number): string[] {
  const { cost, assumes, refreshes, atRisk } = step;
  const remarks = Object.entries({ assumes, refreshes, "at risk:": atRisk })
    .filter(([, conditions]) => conditions.length > 0)
    .map(([label, conditions]) => `${label} ${conditions.map(labelOfLogged).join(", ")}`);
  return [`${index + 1}.`, formatNamedAction(project, step), `cost ${formatValue(cost)}`, remarks.join("; ")];
}

const waitRows = (waitMs: number, awaits: readonly string[]): string[] =>
  waitMs > 0 ? [`    ${describeWait(waitMs, awaits)}`] : [];

function describe(project: Project, result: PlanResult, { objective, budget }: PlanRequest): string[] {
  const { status, steps, cost, optimal, cause, missing, repair, limit, finalWaitMs, finalAwaits } = result;
  if (status === "budget" && limit) return [`No plan was found, but one may exist. ${describeLimit(limit)}`];
  if (status === "budget")
    return [`No plan was found within ${formatDuration(budget)}. One may exist: raise --budget.`];
  if (status === "unreachable") {
    const fixes = repair.map((fix) => describeFix(project, fix));
    return paragraphs(
      [`No plan exists. ${cause ? describeNoPlan(cause) : ""}`],
      section("Missing", missing.map(labelOfLogged)),
      section("For a plan to exist", fixes),
    );
  }
  if (steps.length === 0 && finalWaitMs === 0) return ["The goal already holds."];
  const best = objective === "cost" ? "cheapest" : "shortest";
  const total = `${plural(steps.length, "step")}, cost ${formatValue(cost)}, ${optimal ? "" : "not "}proved ${best}`;
  const hopes = [...new Set(steps.flatMap(({ assumes }) => assumes))];
  const proviso = hopes.length > 0 ? `, if its readings come out as hoped: ${hopes.join(", ")}` : "";
  const rows = table(steps.map((step, index) => stepRow(project, step, index)));
  const lines = steps.flatMap(({ waitMs, awaits }, index) => [...waitRows(waitMs, awaits), rows[index] ?? ""]);
  return paragraphs([...lines, ...waitRows(finalWaitMs, finalAwaits)], [`${total}${proviso}.`]);
}

export function plan({ project, world, asides }: Situation, request: PlanRequest): Answer {
  const goal = chosenGoal(project, world, request.goal);
  if (goal.length === 0) {
    const error = asides.find(isError);
    const hint = error ? `. The first error in the input is at ${error.file}:${error.line}: ${error.message}` : "";
    throw new InputError(`there is no goal: give --goal, or set goal in world.yaml${hint}`);
  }
  // `performance` takes milliseconds to load.
  const now = (): number => process.uptime() * 1000;
  const startedAt = now();
  const result = findPlan(project, world, { goal, objective: request.objective, budget: { ms: request.budget, now } });
  const searchMs = Number((now() - startedAt).toFixed(2));
  const { status, optimal, cost, missing, limit, expanded } = result;
  const steps = result.steps.map(({ skill, args = {}, waitMs, assumes, refreshes, atRisk }) => ({
    skill,
    args,
    wait_ms: waitMs,
    assumes,
    refreshes,
    at_risk: atRisk,
  }));
  return {
    isFinding: status !== "solved",
    asides,
    json: {
      status,
      optimal,
      cost: status === "solved" ? cost : null,
      steps,
      final_wait_ms: result.finalWaitMs,
      missing,
      limit: limit ? describeLimit(limit) : null,
      expanded,
      search_ms: searchMs,
    },
    lines: () => paragraphs([`Goal: ${goal.map(formatCondition).join(", ")}`], describe(project, result, request)),
  };
}
