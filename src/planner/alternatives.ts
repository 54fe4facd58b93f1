import { type Action, actionKey, byCodePoint, type Project } from "../model";
import { loggedActionKey, type World } from "../world";
import { Allowance, type Budget } from "./budget";
import { foresee, problemBehind } from "./foresight";
import { measureOf, type PlanResult } from "./plan";
import type { PlanOptions } from "./planning";
import { RouteSearch } from "./route-search";

const MOST_ALTERNATIVES = 3;
const MOST_SEARCHES = 60;

const isWithin = (inner: ReadonlySet<string>, outer: ReadonlySet<string>): boolean =>
  [...inner].every((name) => outer.has(name));

/**
 * Up to three other plans, best first. Each comes from banning an action of every plan before it, so none is a reordering
 * of another, or another with steps added.
 */
export function findAlternatives(
  project: Project,
  world: World,
  plan: PlanResult,
  options: PlanOptions & { budget?: Budget },
): PlanResult[] {
  const allowance = new Allowance(options.budget);
  const problem = problemBehind(project, world, plan, options.goal, options.objective);
  const task = foresee(problem);
  const actionsOf = ({ steps }: PlanResult): Set<string> =>
    new Set(steps.map((step) => loggedActionKey(project, step)));
  const measure = (route: PlanResult): number => measureOf(route, options.objective);
  const tried = new Set<string>();
  const pool = [{ plan, banned: [] as string[] }];
  const chosen: PlanResult[] = [];

  const branch = (from: PlanResult, inherited: readonly string[]): void => {
    const names = [...actionsOf(from)].filter((name) => name !== (problem.first && actionKey(problem.first)));
    names.forEach((name, index) => {
      const banned = [...inherited, name].sort(byCodePoint);
      const identity = JSON.stringify(banned);
      const isOverLimit = inherited.length > 0 && tried.size >= MOST_SEARCHES;
      if (allowance.isSpent || isOverLimit || tried.has(identity)) return;
      tried.add(identity);
      const isAllowed = (action: Action): boolean => !banned.includes(actionKey(action));
      const operators = task.operators.filter(({ label }) => !("action" in label) || isAllowed(label.action));
      const search = new RouteSearch(
        { ...problem, actions: problem.actions.filter(isAllowed) },
        { ...task, operators },
      );
      allowance.spendOn(search, 1 / (names.length - index + 1));
      const other = search.plan();
      if (other) pool.push({ plan: { ...other, optimal: false, limit: undefined, expanded: search.expanded }, banned });
    });
  };

  for (let next = pool.shift(); next; next = pool.shift()) {
    const actions = actionsOf(next.plan);
    const isNew = [plan, ...chosen].map(actionsOf).every((other) => !isWithin(other, actions));
    if (isNew && chosen.push(next.plan) === MOST_ALTERNATIVES) break;
    branch(next.plan, next.banned);
    pool.sort((a, b) => measure(a.plan) - measure(b.plan));
  }
  return chosen.sort((a, b) => measure(a) - measure(b));
}
