import { type Action, actionKey, argsOf, formatCondition, type NamedAction, type Project } from "../model";
import { check, findAction, isAction, isUnmet, loggedActionKey, type Reason, Scope, type World } from "../world";
import { bindAction } from "./bind";
import { Allowance, type Budget } from "./budget";
import { foresee, problemBehind } from "./foresight";
import type { GroundTask, Move } from "./ground-task";
import { standalone } from "./needs";
import { measureOf, type NoPlanCause, type Objective, type PlanBar, type PlanResult } from "./plan";
import type { PlanOptions } from "./planning";
import { barOf, type Problem, widened } from "./problem";
import { nearestAction } from "./readiness";
import { relevanceOf } from "./relevance";
import { explainRoots, findTellingRoots } from "./root-cause";
import { solvedBy } from "./route-search";
import { AnytimeSearch } from "./search/anytime";
import { listAt } from "./search/packed-lists";
import { simplify } from "./search/simplify";
import { type Operator, operatorsByAtom, type Task } from "./search/task";

/** Why a plan does without a skill, or without one of its actions. */
export type WhyNot =
  | { kind: "in-plan"; step: number }
  | { kind: "barred"; bar: PlanBar }
  /** No plan opens its gate. */
  | { kind: "blocked"; missing: string[]; reasons: readonly Reason[]; cause: NoPlanCause }
  /** It can run, but not on the way to the goal. */
  | { kind: "fits-no-plan"; missing: string[] }
  | { kind: "not-in-project" | "irrelevant" | "goal-unreachable" | "out-of-budget" }
  /** `extra` is in the objective's units. The `plan` is `optimal` if no cheaper one makes use of the skill. */
  | { kind: "dearer"; extra: number; objective: Objective; plan: PlanResult };

/**
 * The task of reaching the goal through a chain of supplies that starts at some action, so that it cannot simply
 * be tacked on. An atom gets a twin that holds while its last supplier is on such a chain.
 */
function through(task: GroundTask, isAsked: (action: Action) => boolean): Task<Move | undefined> {
  const neededBy = operatorsByAtom(task, "needs");
  const isStart = ({ label }: Operator<Move>): boolean => "action" in label && isAsked(label.action);
  const downstream = new Set(task.operators.filter(isStart).flatMap(({ adds }) => adds));
  for (const atom of downstream) {
    for (const index of listAt(neededBy, atom))
      for (const added of task.operators[index]?.adds ?? []) downstream.add(added);
  }
  const twin = (atom: number): number => task.atomCount + atom;
  const twins = (atoms: readonly number[]): number[] => atoms.filter((atom) => downstream.has(atom)).map(twin);
  const operators = task.operators.flatMap((operator): Operator<Move | undefined>[] => {
    const { needs, adds, deletes } = operator;
    const onChain = { ...operator, adds: [...adds, ...twins(adds)], deletes: [...deletes, ...twins(deletes)] };
    if (isStart(operator)) return [onChain];
    const offChain = { ...operator, deletes: [...onChain.deletes, ...twins(adds)] };
    return [offChain, ...twins(needs).map((link) => ({ ...onChain, needs: [...needs, link] }))];
  });
  const arrived = 2 * task.atomCount;
  for (const link of twins(task.goal)) {
    operators.push({
      needs: [...task.goal, link],
      adds: [arrived],
      deletes: [],
      cost: 0,
      once: undefined,
      label: undefined,
    });
  }
  return { atomCount: arrived + 1, initial: task.initial, goal: [...task.goal, arrived], operators };
}

function unreachableNeeds(problem: Problem, action: Action): WhyNot | undefined {
  const { project, world } = problem;
  const toGate = { ...widened(problem), goal: action.skill.preconditions, goalOwner: action, first: undefined };
  const roots = findTellingRoots(toGate, foresee(toGate));
  if (roots.length === 0) return undefined;
  return { kind: "blocked", reasons: check(project, world, action).reasons, ...explainRoots(toGate, roots) };
}

/** A skill's name alone asks about all of its actions. */
export function whyNot(
  project: Project,
  world: World,
  plan: PlanResult,
  asked: string | NamedAction,
  options: PlanOptions & { budget?: Budget },
): WhyNot {
  const allowance = new Allowance(options.budget);
  const named = typeof asked === "string" ? { skill: asked } : asked;
  const key = named.args && loggedActionKey(project, named);
  const step = plan.steps.findIndex(
    (each) => each.skill === named.skill && (!key || loggedActionKey(project, each) === key),
  );
  if (step >= 0) return { kind: "in-plan", step };
  const skill = project.skills.get(named.skill);
  const found = named.args && findAction(project, named);
  if (!skill || (found && !isAction(found))) return { kind: "not-in-project" };
  const isAsked = (each: Action): boolean => each.skill.name === skill.name && (!key || actionKey(each) === key);
  const problem = problemBehind(project, world, plan, options.goal, options.objective);
  const usable = problem.actions.filter(isAsked);
  const example = found ? bindAction(skill, argsOf(found)) : (usable[0] ?? nearestAction(project, world, skill));
  const bar = barOf(project, world, example);
  if (bar) return { kind: "barred", bar };
  if (problem.omitted?.kind === "actions") return { kind: "out-of-budget" };
  const blocked = usable.length > 1 ? undefined : unreachableNeeds(problem, example);
  if (blocked) return blocked;

  const task = foresee(problem);
  const helps = simplify(task).operators.some(({ label }) => "action" in label && isAsked(label.action));
  const mayHelp = (): boolean => {
    const relevant = relevanceOf({ skills: problem.actions.map((action) => action.skill), goal: problem.goal }).skills;
    return usable.some((action) => relevant.has(action.skill));
  };
  if (!helps && !(task.gap && mayHelp())) return { kind: "irrelevant" };
  if (plan.status === "unreachable") return { kind: "goal-unreachable" };
  const search = new AnytimeSearch(simplify(through(task, isAsked)));
  allowance.spendOn(search);
  const isProved = search.state === "proved";
  if (!search.plan && isProved && !task.gap) {
    const unmet = check(project, world, example).reasons.filter(isUnmet);
    const scope = new Scope(project, world, example);
    return {
      kind: "fits-no-plan",
      missing: unmet.map(({ condition }) => formatCondition(standalone(scope, condition))),
    };
  }
  if (!search.plan || plan.status !== "solved") return { kind: "out-of-budget" };
  const other = solvedBy(
    problem,
    task,
    search.plan.filter((move) => move !== undefined),
    isProved,
  );
  if (other.status !== "solved") return { kind: "out-of-budget" };
  const extra = Number((measureOf(other, options.objective) - measureOf(plan, options.objective)).toPrecision(10));
  return { kind: "dearer", extra, objective: options.objective, plan: { ...other, expanded: search.expanded } };
}
