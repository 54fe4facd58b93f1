// What time may do, added to a task as free moves. They may come at any point, so the task has every real plan, and
// some that the clock rules out.

import {
  type Action,
  type Condition,
  declareSkill,
  keysOf,
  leavesOf,
  type Project,
  type Skill,
  specOf,
  stepOf,
} from "../model";
import { loggedCondition, type World } from "../world";
import { type GroundTask, ground, type Move } from "./grounding";
import { reporterOf } from "./imagine";
import { machinesBehind, transitionsOf } from "./machines";
import { observedKeysOf } from "./needs";
import type { Objective, Route } from "./plan";
import { type Problem, poseProblem, widened } from "./problem";
import type { Operator } from "./search/task";
import { isTimedCondition, mayLapse } from "./timed";

type Wait = Move & { waits: number };

export interface ForeseenTask extends GroundTask {
  /** Whether it rests on a machine or on the clock, so that a plan for it may not work. */
  isTimed: boolean;
  /** What it charges for outwaiting a known fact, so that a plan does that as seldom as it can. */
  lapsePrice: number;
}

/** As a multiple of the dearest action. */
const LAST_RESORT = 1000;

export const isLapse = (move: Move): boolean => "waits" in move && move.until.op === "stale";

/** The facts that will lapse and can then be looked at, in the hope of another value. */
export function rereadableKeysOf(problem: Problem): string[] {
  const { project, actions } = problem;
  // Such an effect builds on the belief that it finds, which the planner follows only while nothing else moves it.
  const isBuiltUp = (key: string): boolean =>
    specOf(project, key).fusion === "filter" &&
    actions.some(({ skill }) => skill.confidence < 1 && skill.postconditions.some((effect) => effect.key === key));
  return [...new Set(actions.flatMap(({ skill }) => observedKeysOf(skill)))].filter(
    (key) =>
      !["flag", "machine", "scratch"].includes(specOf(project, key).kind) && mayLapse(problem, key) && !isBuiltUp(key),
  );
}

/** The problem in which a plan may outwait a known fact. Other values may bring more actions within reach. */
export const hopingAgain = (problem: Problem): Problem => ({ ...widened(problem), hopesAgain: true });

/** The problem that a plan is the answer to. */
export function problemBehind(
  project: Project,
  world: World,
  plan: Route,
  goal: readonly Condition[],
  objective: Objective,
): Problem {
  const problem = poseProblem(project, world, goal, objective);
  const outwaits = plan.steps.some(({ awaits }) => awaits.some((text) => loggedCondition(text).op === "stale"));
  return outwaits ? hopingAgain(problem) : problem;
}

/** Whether a guard can change between steps or within one. A task takes such a guard to hold. */
const isFleeting = (problem: Problem, guard: Condition): boolean =>
  leavesOf([guard]).some((leaf) => leaf.op === "stale" || isTimedCondition(problem, leaf, undefined)) ||
  keysOf([guard]).some((key) => key.startsWith("running:") || key.startsWith("*"));

function waitsOf(problem: Problem): Map<Action, Wait> {
  const { project, hopesAgain } = problem;
  const waits = new Map<Action, Wait>();
  for (const { skill, delayMs, until } of project.machines.flatMap(transitionsOf)) {
    const preconditions = skill.preconditions.filter((guard) => !isFleeting(problem, guard));
    waits.set(stepOf({ ...skill, preconditions }), { waits: delayMs, until });
  }
  for (const key of hopesAgain ? rereadableKeysOf(problem) : []) {
    const { validForMs, halfLifeMs = 0 } = specOf(project, key);
    const fields: Partial<Skill> = { postconditions: [{ key, op: "forget" }], idempotent: true };
    const lapse = stepOf(declareSkill(reporterOf(specOf(project, key)), fields));
    waits.set(lapse, { waits: validForMs ?? halfLifeMs, until: { key, op: "stale" } });
  }
  return waits;
}

/** A problem as a task in which machines move, and rules on the time come true, for nothing. */
export function foresee(problem: Problem): ForeseenTask {
  const { project, actions, priceOf, hopesAgain } = problem;
  const waits = waitsOf(problem);
  const task = ground(
    waits.size === 0
      ? problem
      : {
          ...problem,
          actions: [...actions, ...waits.keys()],
          priceOf: (each, cost) => (waits.has(each) ? 0 : priceOf(each, cost)),
        },
  );
  if (task.isPlain && project.machines.length === 0 && !hopesAgain) return { ...task, isTimed: false, lapsePrice: 0 };
  const lapsePrice = hopesAgain ? LAST_RESORT * task.operators.reduce((most, { cost }) => Math.max(most, cost), 1) : 0;
  const operators = task.operators.map((operator): Operator<Move> => {
    const label = "action" in operator.label ? waits.get(operator.label.action) : undefined;
    return label ? { ...operator, label, cost: isLapse(label) ? lapsePrice : 0 } : operator;
  });
  task.conditions.forEach((until, atom) => {
    if (until?.op === "rule" && isTimedCondition(problem, until, undefined))
      operators.push({ needs: [], adds: [atom], deletes: [], cost: 0, once: undefined, label: { waits: 0, until } });
  });
  const keys = project.machines.length > 0 ? keysOf(task.conditions.filter((each) => each !== undefined)) : [];
  const isTimed = operators.some(({ label }) => "waits" in label) || machinesBehind(project, keys).length > 0;
  return { ...task, operators, isTimed, lapsePrice };
}
