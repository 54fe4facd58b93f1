import { formatCondition, type Project, type Skill, stepOf } from "../model";
import { check, isUnmet, type Reason, Scope, type World } from "../world";
import { Allowance, type Budget } from "./budget";
import { type GroundTask, ground, type Move, withGapGranted } from "./grounding";
import { standalone } from "./needs";
import { measureOf, type NoPlanCause, type Objective, type PlanBar, type PlanResult } from "./plan";
import { type PlanOptions, solvedBy } from "./planning";
import { barOf, type Problem, poseProblem } from "./problem";
import { relevanceOf } from "./relevance";
import { explainRoots, findRoots } from "./root-cause";
import { AnytimeSearch } from "./search/anytime";
import { simplify } from "./search/simplify";
import { type Operator, operatorsByAtom, type Task } from "./search/task";

/** Why a plan does without a skill. */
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
 * The task of reaching the goal through a chain of supplies that starts at one skill, so that the skill cannot simply
 * be tacked on. An atom gets a twin that holds while its last supplier is on such a chain.
 */
function throughSkill(task: GroundTask, skill: Skill): Task<Move | undefined> {
  const neededBy = operatorsByAtom(task, "needs");
  const isStart = ({ label }: Operator<Move>): boolean => "action" in label && label.action.skill === skill;
  const downstream = new Set(task.operators.filter(isStart).flatMap(({ adds }) => adds));
  for (const atom of downstream) {
    for (const index of neededBy[atom] ?? [])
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

function unreachableNeeds(problem: Problem, skill: Skill): WhyNot | undefined {
  const { project, world } = problem;
  const toGate = { ...problem, goal: skill.preconditions, goalOwner: stepOf(skill), first: undefined };
  const roots = findRoots(withGapGranted(ground(toGate)));
  if (roots.length === 0) return undefined;
  return { kind: "blocked", reasons: check(project, world, stepOf(skill)).reasons, ...explainRoots(toGate, roots) };
}

export function whyNot(
  project: Project,
  world: World,
  plan: PlanResult,
  skillName: string,
  options: PlanOptions & { budget?: Budget },
): WhyNot {
  const allowance = new Allowance(options.budget);
  const step = plan.steps.findIndex(({ skill }) => skill === skillName);
  if (step >= 0) return { kind: "in-plan", step };
  const skill = project.skills.get(skillName);
  if (!skill) return { kind: "not-in-project" };
  const bar = barOf(project, world, stepOf(skill));
  if (bar) return { kind: "barred", bar };
  const problem = poseProblem(project, world, options.goal, options.objective);
  const blocked = unreachableNeeds(problem, skill);
  if (blocked) return blocked;

  const task = ground(problem);
  const helps = simplify(task).operators.some(({ label }) => "action" in label && label.action.skill === skill);
  const skills = problem.actions.map((action) => action.skill);
  if (!helps && !(task.gap && relevanceOf({ skills, goal: problem.goal }).skills.has(skill)))
    return { kind: "irrelevant" };
  if (plan.status === "unreachable") return { kind: "goal-unreachable" };
  const search = new AnytimeSearch(simplify(throughSkill(task, skill)));
  allowance.spendOn(search);
  const isProved = search.state === "proved";
  if (!search.plan && isProved && !task.gap) {
    const unmet = check(project, world, stepOf(skill)).reasons.filter(isUnmet);
    const scope = new Scope(project, world, stepOf(skill));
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
