import {
  type Action,
  actionKey,
  type Condition,
  declareSkill,
  type Effect,
  formatCondition,
  formatEffect,
  isRule,
  keysOf,
  mayWrite,
  namedAction,
  specOf,
  stepOf,
  type WorldEvent,
} from "../model";
import { loggedActionKey, loggedEffect, reduce } from "../world";
import type { Work } from "./budget";
import { foresee } from "./foresight";
import type { GroundTask } from "./ground-task";
import { withGapGranted } from "./grounding/gap";
import { guessesFor, hintsIn } from "./guesses";
import { reporterOf } from "./imagine";
import { plainNeedsOf } from "./needs";
import type { Fix } from "./plan";
import { barOf, type Problem, poseProblem } from "./problem";
import { barredActionsOf, findRoots } from "./root-cause";
import { RouteSearch } from "./route-search";
import { AnytimeSearch } from "./search/anytime";
import { listAt } from "./search/packed-lists";
import { simplify } from "./search/simplify";
import { operatorsByAtom } from "./search/task";
import { witnessOf } from "./witness";

const NODES_PER_TRIAL = 2000;
const MOST_SINGLES = 30;
/** Supplying the goal outright always works and explains nothing, so it is the last resort. */
const PRICES = { lifted: 4, root: 5, usedUp: 500, shortcut: 600, goal: 50_000 };

/** A skill that does not exist, and makes a condition true from nothing. */
interface HypotheticalSkill {
  condition: Condition;
  effect: Effect & { op: "set" };
  price: number;
}

/** The actions of the cheapest plan found within a trial's nodes. */
function* trial(problem: Problem): Work<Action[] | undefined> {
  const search = new AnytimeSearch(simplify(foresee(problem)));
  for (let node = 0; node < NODES_PER_TRIAL && !search.advance(1); node++) yield;
  return search.plan?.flatMap((move) => ("action" in move ? move.action : []));
}

function priceAtoms(task: GroundTask): Map<number, number> {
  const prices = new Map<number, number>();
  // More of what there was at the start says more than a step's result out of nowhere.
  const initial = new Set(task.initial);
  for (const { deletes } of task.operators)
    for (const atom of deletes) prices.set(atom, initial.has(atom) ? PRICES.usedUp : PRICES.shortcut);
  for (const atom of task.goal) prices.set(atom, PRICES.goal);
  // A loop that holds the goal is better entered somewhere else.
  for (const { atom, loop } of findRoots(withGapGranted(task)))
    prices.set(atom, PRICES.root + (loop && task.goal.includes(atom) ? 1 : 0));
  return prices;
}

function hypotheticalSkillsFor(problem: Problem): Map<Action, HypotheticalSkill> {
  const { project, world } = problem;
  const task = foresee(problem);
  const neededBy = operatorsByAtom(task, "needs");
  const hypotheticals = new Map<Action, HypotheticalSkill>();
  for (const [atom, price] of priceAtoms(task)) {
    const condition = task.conditions[atom];
    if (!condition) continue;
    // Whatever needs this condition may ask more of the same fact.
    const demands = [task.goal, ...listAt(neededBy, atom).map((index) => task.operators[index]?.needs ?? [])]
      .filter((needs) => needs.includes(atom))
      .map((needs) => plainNeedsOf(needs.flatMap((need) => task.conditions[need] ?? [])));
    for (const key of keysOf([condition]).filter((read) => !read.includes("*"))) {
      const spec = specOf(project, key);
      const source = reporterOf(spec);
      if (!mayWrite(spec, source)) continue;
      const values = isRule(condition)
        ? guessesFor(project, world, key, hintsIn(project, world, condition))
        : demands.flatMap(
            (needs) =>
              witnessOf(
                spec,
                needs.filter((need) => need.key === key),
              ) ?? [],
          );
      for (const value of new Set(values)) {
        const effect = { key, op: "set", value } as const;
        hypotheticals.set(stepOf(declareSkill(source, { postconditions: [effect], idempotent: true })), {
          condition,
          effect,
          price,
        });
      }
    }
  }
  return hypotheticals;
}

function liftsOf({ world }: Problem, action: Action): Fix[] {
  const fixes: Fix[] = [];
  if (world.blocked.has(actionKey(action))) fixes.push({ kind: "unblock", ...namedAction(action) });
  if (world.critique.skipped.includes(actionKey(action))) fixes.push({ kind: "unskip", ...namedAction(action) });
  return fixes;
}

function fixOf(source: string, hypothetical: HypotheticalSkill, isInjected: boolean): Fix {
  const condition = formatCondition(hypothetical.condition);
  const { key, value } = hypothetical.effect;
  return isInjected
    ? { kind: "inject", condition, key, value, source }
    : { kind: "new-skill", condition, effect: formatEffect(hypothetical.effect) };
}

/**
 * Plans again with the real skills free and every conceivable fix at a price, so the cheapest plan names the fewest
 * fixes. A hypothetical skill becomes a single report wherever a plan still exists with that instead.
 */
function* proposeRepair(problem: Problem): Work<Fix[]> {
  const { project, world, first } = problem;
  if (first) {
    const actions = [...new Set([...problem.actions, first])].filter((each) => !barOf(project, world, each));
    if (yield* trial({ ...problem, actions, first: undefined, priceOf: () => 0 })) {
      return [{ kind: "unforce", ...namedAction(first) }];
    }
  }
  const liftable = new Set(
    barredActionsOf(problem).filter((action) => ["blocked", "skipped"].includes(barOf(project, world, action) ?? "")),
  );
  const hypotheticals = hypotheticalSkillsFor({ ...problem, actions: [...problem.actions, ...liftable] });
  const priceOf = (action: Action): number =>
    hypotheticals.get(action)?.price ?? (liftable.has(action) ? PRICES.lifted : 0);
  const trialBelow = (price: number): Work<Action[] | undefined> => {
    const fixes = [...liftable, ...hypotheticals.keys()].filter((action) => priceOf(action) < price);
    return trial({ ...problem, actions: [...problem.actions, ...fixes], priceOf });
  };
  const totalOf = (actions: readonly Action[]): number => actions.reduce((sum, each) => sum + priceOf(each), 0);
  let best = (yield* trialBelow(Number.POSITIVE_INFINITY)) ?? [];
  // A trial may end on a short plan with dear fixes, so it is made again without them.
  for (const price of [PRICES.goal, PRICES.shortcut, PRICES.usedUp, PRICES.root]) {
    if (best.every((action) => priceOf(action) < price) || (price === PRICES.root && liftable.size === 0)) continue;
    const cheaper = yield* trialBelow(price);
    if (!cheaper) break;
    if (totalOf(cheaper) < totalOf(best)) best = cheaper;
  }
  // Nor may it have got as far as the one fix that would do alone.
  const singles = [...liftable, ...hypotheticals.keys()].filter((action) => priceOf(action) < PRICES.usedUp);
  const needsSeveral = new Set(best.filter((action) => priceOf(action) > 0)).size > 1;
  for (const fix of needsSeveral ? singles.slice(0, MOST_SINGLES) : []) {
    yield;
    const alone = yield* trial({ ...problem, actions: [...problem.actions, fix], priceOf: () => 0 });
    if (!alone) continue;
    best = alone;
    break;
  }
  const used = new Set(best);
  const lifted = [...used].filter((action) => liftable.has(action));
  const usedHypotheticals = [...hypotheticals].filter(([action]) => used.has(action));

  function* worksWith(injected: typeof usedHypotheticals): Work<boolean> {
    const reports = injected.map(
      ([{ skill }, { effect }]): WorldEvent => ({
        at: world.clock,
        type: "observe",
        key: effect.key,
        value: effect.value,
        source: skill.name,
      }),
    );
    const added = usedHypotheticals
      .filter((hypothetical) => !injected.includes(hypothetical))
      .map(([action]) => action);
    const actions = [...problem.actions, ...lifted, ...added];
    return (
      (yield* trial({ ...problem, world: reduce(project, world, reports), actions, priceOf: () => 0 })) !== undefined
    );
  }
  let injected = usedHypotheticals;
  if (usedHypotheticals.length > 0 && !(yield* worksWith(usedHypotheticals))) {
    injected = [];
    for (const hypothetical of usedHypotheticals)
      if (usedHypotheticals.length > 1 && (yield* worksWith([...injected, hypothetical]))) injected.push(hypothetical);
  }
  return [
    ...lifted.flatMap((action) => liftsOf(problem, action)),
    ...usedHypotheticals.map((hypothetical) =>
      fixOf(hypothetical[0].skill.name, hypothetical[1], injected.includes(hypothetical)),
    ),
  ];
}

/** The project and the world with these fixes made. */
function repaired({ project, world }: Problem, fixes: readonly Fix[]): Pick<Problem, "project" | "world"> {
  const skills = new Map(project.skills);
  const events: WorldEvent[] = [];
  let { skipped, forced } = world.critique;
  for (const fix of fixes) {
    const at = world.clock;
    if (fix.kind === "inject") events.push({ at, type: "observe", key: fix.key, value: fix.value, source: fix.source });
    else if (fix.kind === "new-skill")
      skills.set(
        fix.effect,
        declareSkill(fix.effect, { postconditions: [loggedEffect(fix.effect)], idempotent: true }),
      );
    else if (fix.kind === "unblock") events.push({ at, type: "unblock", skill: fix.skill, args: fix.args });
    else if (fix.kind === "unskip") skipped = skipped.filter((key) => key !== loggedActionKey(project, fix));
    else forced = undefined;
  }
  return {
    project: { ...project, skills },
    world: { ...reduce(project, world, events), critique: { skipped, forced } },
  };
}

/** The fewest fixes found that let a plan exist. With `tryFor`, a plan for that goal is also tried out in the project itself. */
export function* findRepair(problem: Problem, tryFor: readonly Condition[] | undefined): Work<Fix[]> {
  const fixes = yield* proposeRepair(problem);
  if (!tryFor || fixes.length === 0) return fixes;
  const { project, world } = repaired(problem, fixes);
  const after = poseProblem(project, world, tryFor, "steps");
  const search = new RouteSearch(after, foresee(after));
  for (let node = 0; node < NODES_PER_TRIAL && !search.advance(1); node++) yield;
  return search.plan() ? fixes : [];
}
