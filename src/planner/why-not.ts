import { formatCondition, type Project, type Skill, stepOf } from "../model";
import { allHold, check, describeReasons, type World } from "../world";
import { Allowance, type Budget } from "./budget";
import { type GroundTask, ground, type Move } from "./grounding";
import { hasRefresh, measureOf, type PlanResult } from "./plan";
import { type PlanOptions, solvedBy } from "./planning";
import { barOf, describeBar, type Problem, poseProblem } from "./problem";
import { describeRoots, findRoots } from "./root-cause";
import { AnytimeSearch } from "./search/anytime";
import { simplify } from "./search/simplify";
import { type Operator, operatorsByAtom, type Task } from "./search/task";

/** `text` completes "the skill …". */
export type WhyNot = { text: string } & (
  | { kind: "in-plan"; step: number }
  /** `missing` is empty when the skill itself is barred. */
  | { kind: "blocked"; missing: string[] }
  | { kind: "skipped" | "irrelevant" | "unknown" }
  /** `extra` is in the objective's units. The `plan` is `optimal` if no cheaper one makes use of the skill. */
  | { kind: "dearer"; extra: number; plan: PlanResult }
);

/**
 * The task of reaching the goal through a chain of supplies that starts at one skill, so that the skill cannot simply
 * be tacked on. An atom gets a twin that holds while its last supplier is on such a chain.
 */
function throughSkill(task: GroundTask, skill: Skill): Task<Move | undefined> {
  const neededBy = operatorsByAtom(task, "needs");
  const isStart = ({ label }: Operator<Move>): boolean => "skill" in label && label.skill === skill;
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
  const toGate = { ...problem, goal: skill.preconditions, first: undefined };
  const roots = findRoots(ground(toGate));
  if (roots.length === 0) return undefined;
  const { missing, cause } = describeRoots(toGate, roots);
  const reasons = describeReasons(check(project, world, stepOf(skill)).reasons);
  return { kind: "blocked", missing, text: `cannot run from here: it ${reasons}. ${cause.slice(0, -1)}` };
}

function describeExtra(extra: number, { objective }: PlanOptions, isProved: boolean): string {
  const amount = Math.abs(extra);
  const unit = objective === "steps" ? (amount === 1 ? " step" : " steps") : "";
  const [more, less] = objective === "steps" ? ["longer", "shorter"] : ["dearer", "cheaper"];
  const comparison = extra === 0 ? "just as good" : `${amount}${unit} ${extra > 0 ? more : less}`;
  return `could be used, and the best plan ${isProved ? "" : "found "}with it is ${comparison}`;
}

/** Why a plan does without a skill. */
export function whyNot(
  project: Project,
  world: World,
  plan: PlanResult,
  skillName: string,
  options: PlanOptions & { budget?: Budget },
): WhyNot {
  const allowance = new Allowance(options.budget);
  const step = plan.steps.findIndex(({ skill }) => skill === skillName);
  if (step >= 0) return { kind: "in-plan", step, text: `is step ${step + 1} of the plan` };
  const skill = project.skills.get(skillName);
  if (!skill) return { kind: "unknown", text: "is not in this project" };
  const bar = barOf(world, skill);
  if (bar)
    return bar === "skipped"
      ? { kind: bar, text: describeBar(bar) }
      : { kind: "blocked", missing: [], text: describeBar(bar) };
  const problem = poseProblem(project, world, options.goal, options.objective);
  const blocked = unreachableNeeds(problem, skill);
  if (blocked) return blocked;

  const task = ground(problem);
  const helps = simplify(task).operators.some(({ label }) => "skill" in label && label.skill === skill);
  if (!helps) return { kind: "irrelevant", text: "supplies nothing that the goal still needs" };
  if (plan.status === "unreachable")
    return { kind: "irrelevant", text: "would help, but the goal is out of reach even with it" };
  const search = new AnytimeSearch(simplify(throughSkill(task, skill)));
  allowance.spendOn(search);
  const isProved = search.state === "proved";
  if (!search.plan && isProved) {
    const missing = skill.preconditions.filter((need) => !allHold(project, world, [need])).map(formatCondition);
    return {
      kind: "blocked",
      missing,
      text: "fits in no plan: it cannot run in time, or it undoes what the goal needs",
    };
  }
  if (!search.plan || plan.status !== "solved")
    return { kind: "unknown", text: "may be of use: the search ran out of budget" };
  const other = solvedBy(
    problem,
    search.plan.filter((move) => move !== undefined),
  );
  const extra = Number((measureOf(other, options.objective) - measureOf(plan, options.objective)).toPrecision(10));
  const optimal = isProved && !hasRefresh(other);
  return {
    kind: "dearer",
    extra,
    plan: { ...other, optimal, expanded: search.expanded },
    text: describeExtra(extra, options, optimal),
  };
}
