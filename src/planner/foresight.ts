// What time may do, added to a task as free moves. They may come at any point, so the task has every real plan, and
// some that the clock rules out.

import {
  type Action,
  addTo,
  type Condition,
  declareSkill,
  familyOf,
  keysOf,
  leavesOf,
  type Project,
  perProject,
  readsOfEffects,
  type Skill,
  specOf,
  stepOf,
  successEffects,
  valueAfter,
} from "../model";
import { loggedCondition, type World } from "../world";
import type { GroundTask, Move } from "./ground-task";
import { ground } from "./grounding/grounding";
import { reporterOf } from "./imagine";
import { overlaps } from "./key-set";
import { machinesBehind, machinesBehindSkills, mayBeRunningKey, transitionsOf } from "./machines";
import { isComputed, isPlain, observedKeysOf } from "./needs";
import type { Objective, Route } from "./plan";
import { meets } from "./predicted-value";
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
  keysOf([guard]).some(mayBeRunningKey);

/** A flag that an action of this skill has run in the plan. No key in a project has a space. */
const ranKey = ({ name }: Skill): string => `having run ${name}`;

/** Whether an action may write a guard's fact so that the guard no longer holds. */
function maySpoil({ project }: Problem, { skill }: Action, guard: Condition): boolean {
  const keys = keysOf([guard]);
  return successEffects(skill).some((effect) => {
    if (!keys.some((key) => overlaps(key, familyOf(effect.key)))) return false;
    if (!isPlain(guard) || isComputed(effect) || skill.confidence < 1) return true;
    const spec = specOf(project, effect.key);
    return !meets(guard, valueAfter(effect, spec), spec);
  });
}

/**
 * The actions in the midst of which a machine may move as it could neither before nor after: it had to be where it was
 * for the gate, or it needs what the action sees, and the action's effects then close the way.
 */
function spanningActionsOf(problem: Problem, guards: readonly Condition[]): Action[] {
  const { project, actions, first } = problem;
  const guarded = keysOf(guards);
  const isHeldToItsTime = ({ skill }: Action): boolean =>
    machinesBehind(project, keysOf(skill.preconditions, skill.lets)).length > 0 ||
    skill.observes.some((seen) => guarded.some((key) => overlaps(key, seen)));
  return [...new Set([...actions.filter(isHeldToItsTime), ...(first ? [first] : [])])].filter((action) =>
    guards.some((guard) => maySpoil(problem, action, guard)),
  );
}

const machineMovesOf = perProject(({ machines }) => {
  const transitions = machines.flatMap(transitionsOf);
  return { transitions, guards: new Set(transitions.flatMap(({ skill }) => skill.preconditions.slice(1))) };
});

/** A machine that neither a skill nor the goal depends on has no bearing on a plan. */
const restsOnMachines = ({ project, goal, goalOwner }: Problem): boolean =>
  project.machines.length > 0 &&
  machinesBehindSkills(project).length + machinesBehind(project, keysOf(goal, goalOwner?.skill.lets)).length > 0;

/** Time's moves as actions, and for each spanning action the stand-in that also notes that it has run. */
function waitsOf(problem: Problem): { waits: Map<Action, Wait>; standIns: Map<Action, Action> } {
  const { project, hopesAgain } = problem;
  const waits = new Map<Action, Wait>();
  const { transitions, guards } = machineMovesOf(project);
  const spanning = guards.size > 0 ? spanningActionsOf(problem, [...guards]) : [];
  const bySkill = new Map<string, Action[]>();
  for (const action of spanning) addTo(bySkill, ranKey(action.skill), action);
  for (const { skill, delayMs, until } of transitions) {
    const add = (preconditions: Condition[]): unknown =>
      waits.set(stepOf({ ...skill, preconditions }), { waits: delayMs, until });
    const needs = skill.preconditions.filter((guard) => !isFleeting(problem, guard));
    add(needs);
    // A move that came in the midst of such an action is made up for afterwards, without the guards that it spoilt.
    for (const [key, group] of bySkill) {
      const kept = needs.filter(
        (need) => !guards.has(need) || !group.some((action) => maySpoil(problem, action, need)),
      );
      // An unsure effect would not make the flag known.
      const hasRun: Condition[] = group[0]?.skill.confidence === 1 ? [{ key, op: "is" }] : [];
      if (kept.length < needs.length) add([...kept, ...hasRun]);
    }
  }
  for (const key of hopesAgain ? rereadableKeysOf(problem) : []) {
    const { validForMs, halfLifeMs = 0 } = specOf(project, key);
    const fields: Partial<Skill> = { postconditions: [{ key, op: "forget" }], idempotent: true };
    const lapse = stepOf(declareSkill(reporterOf(specOf(project, key)), fields));
    waits.set(lapse, { waits: validForMs ?? halfLifeMs, until: { key, op: "stale" } });
  }
  const standIns = spanning.map((action): [Action, Action] => {
    const { skill } = action;
    const note = { key: ranKey(skill), op: "set", value: true } as const;
    return [action, { ...action, skill: { ...skill, postconditions: [...skill.postconditions, note] } }];
  });
  return { waits, standIns: new Map(standIns) };
}

const NO_WAITS: ReturnType<typeof waitsOf> = { waits: new Map(), standIns: new Map() };

/** A task works out effects where their gate is judged, but a machine that both read may move in between. */
function withLateReads({ project, actions, first }: Problem, { conditions, gap }: GroundTask): GroundTask["gap"] {
  const readsMachine = (keys: readonly string[]): boolean => machinesBehind(project, keys).length > 0;
  const mayReadLate = (action: Action): boolean => {
    const { preconditions, postconditions, lets } = action.skill;
    return (
      readsMachine(readsOfEffects(postconditions, lets).keys) &&
      (action === first || readsMachine(keysOf(preconditions, lets)))
    );
  };
  const late = project.machines.length > 0 ? [...actions, ...(first ? [first] : [])].filter(mayReadLate) : [];
  const written = late.flatMap(({ skill }) => skill.postconditions.map(({ key }) => familyOf(key)));
  const isWritten = (key: string): boolean => written.some((pattern) => overlaps(pattern, key));
  const atoms =
    late.length > 0 ? conditions.flatMap((each, atom) => (each && keysOf([each]).some(isWritten) ? atom : [])) : [];
  return atoms.length === 0
    ? gap
    : { limit: gap?.limit ?? { kind: "time" }, exactUpTo: 0, atoms: [...atoms, ...(gap?.atoms ?? [])] };
}

/** A problem as a task in which machines move, and rules on the time come true, for nothing. */
export function foresee(problem: Problem): ForeseenTask {
  const { project, actions, first, priceOf, hopesAgain } = problem;
  const isTimeless = !hopesAgain && !restsOnMachines(problem);
  const { waits, standIns } = isTimeless ? NO_WAITS : waitsOf(problem);
  const originals = new Map([...standIns].map(([action, standIn]) => [standIn, action]));
  const task = ground(
    waits.size === 0
      ? problem
      : {
          ...problem,
          actions: [...actions.map((action) => standIns.get(action) ?? action), ...waits.keys()],
          first: first && (standIns.get(first) ?? first),
          priceOf: (action, cost) => (waits.has(action) ? 0 : priceOf(originals.get(action) ?? action, cost)),
        },
  );
  if (task.isPlain && isTimeless) return { ...task, isTimed: false, lapsePrice: 0 };
  const lapsePrice = hopesAgain ? LAST_RESORT * task.operators.reduce((most, { cost }) => Math.max(most, cost), 1) : 0;
  const operators = task.operators.map((operator): Operator<Move> => {
    const { label } = operator;
    if (!("action" in label)) return operator;
    const wait = waits.get(label.action);
    if (wait) return { ...operator, label: wait, cost: isLapse(wait) ? lapsePrice : 0 };
    return { ...operator, label: { ...label, action: originals.get(label.action) ?? label.action } };
  });
  // The flags are the planner's own, and no cause or repair may name them.
  const flags = new Set([...standIns.keys()].map(({ skill }) => ranKey(skill)));
  const conditions = task.conditions.map((each) => (each && isPlain(each) && flags.has(each.key) ? undefined : each));
  task.conditions.forEach((until, atom) => {
    if (until?.op === "rule" && isTimedCondition(problem, until, undefined))
      operators.push({ needs: [], adds: [atom], deletes: [], cost: 0, once: undefined, label: { waits: 0, until } });
  });
  const keys = project.machines.length > 0 ? keysOf(task.conditions.filter((each) => each !== undefined)) : [];
  const isTimed = operators.some(({ label }) => "waits" in label) || machinesBehind(project, keys).length > 0;
  return { ...task, conditions, operators, isTimed, lapsePrice, gap: withLateReads(problem, task) };
}
