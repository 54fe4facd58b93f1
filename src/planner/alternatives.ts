import { byCodePoint, type Project } from "../model";
import type { World } from "../world";
import { Allowance, type Budget } from "./budget";
import { ground } from "./grounding";
import { measureOf, type PlanResult } from "./plan";
import { type PlanOptions, solvedBy } from "./planning";
import { poseProblem } from "./problem";
import { AnytimeSearch } from "./search/anytime";
import { simplify } from "./search/simplify";

const MOST_ALTERNATIVES = 3;
const MOST_SEARCHES = 60;

const skillsOf = ({ steps }: PlanResult): Set<string> => new Set(steps.map(({ skill }) => skill));
const isWithin = (inner: ReadonlySet<string>, outer: ReadonlySet<string>): boolean =>
  [...inner].every((name) => outer.has(name));

/**
 * Up to three other plans, best first. Each comes from banning a skill of every plan before it, so none is a reordering
 * of another, or another with steps added.
 */
export function findAlternatives(
  project: Project,
  world: World,
  plan: PlanResult,
  options: PlanOptions & { budget?: Budget },
): PlanResult[] {
  const allowance = new Allowance(options.budget);
  const problem = poseProblem(project, world, options.goal, options.objective);
  const task = ground(problem);
  const measure = (route: PlanResult): number => measureOf(route, options.objective);
  const tried = new Set<string>();
  const pool = [{ plan, banned: [] as string[] }];
  const chosen: PlanResult[] = [];

  const branch = (from: PlanResult, inherited: readonly string[]): void => {
    const names = [...skillsOf(from)].filter((name) => name !== problem.first?.skill.name);
    names.forEach((name, index) => {
      const banned = [...inherited, name].sort(byCodePoint);
      const identity = JSON.stringify(banned);
      const isOverLimit = inherited.length > 0 && tried.size >= MOST_SEARCHES;
      if (allowance.isSpent || isOverLimit || tried.has(identity)) return;
      tried.add(identity);
      const operators = task.operators.filter(
        ({ label }) => !("action" in label && banned.includes(label.action.skill.name)),
      );
      const search = new AnytimeSearch(simplify({ ...task, operators }));
      allowance.spendOn(search, 1 / (names.length - index + 1));
      const other = search.plan && solvedBy(problem, task, search.plan);
      if (other?.status === "solved") pool.push({ plan: { ...other, expanded: search.expanded }, banned });
    });
  };

  for (let next = pool.shift(); next; next = pool.shift()) {
    const skills = skillsOf(next.plan);
    const isNew = [plan, ...chosen].map(skillsOf).every((other) => !isWithin(other, skills));
    if (isNew && chosen.push(next.plan) === MOST_ALTERNATIVES) break;
    branch(next.plan, next.banned);
    pool.sort((a, b) => measure(a.plan) - measure(b.plan));
  }
  return chosen.sort((a, b) => measure(a) - measure(b));
}
