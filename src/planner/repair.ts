import {
  type Action,
  type Condition,
  declareSkill,
  type Effect,
  formatCondition,
  formatEffect,
  isRule,
  keysOf,
  mayWrite,
  specOf,
  stepOf,
  type WorldEvent,
} from "../model";
import { reduce } from "../world";
import type { Work } from "./budget";
import { type GroundTask, ground, withGapGranted } from "./grounding";
import { guessesFor, hintsIn } from "./guesses";
import { reporterOf } from "./imagine";
import { plainNeedsOf } from "./needs";
import type { Fix } from "./plan";
import { barOf, type Problem } from "./problem";
import { findRoots } from "./root-cause";
import { AnytimeSearch } from "./search/anytime";
import { simplify } from "./search/simplify";
import { operatorsByAtom } from "./search/task";
import { witnessOf } from "./witness";

const NODES_PER_TRIAL = 2000;
/** Supplying the goal outright always works and explains nothing, so it is the last resort. */
const PRICES = { lifted: 4, root: 5, usedUp: 500, goal: 50_000 };

/** A skill that does not exist, and makes a condition true from nothing. */
interface HypotheticalSkill {
  condition: Condition;
  effect: Effect & { op: "set" };
  price: number;
}

/** The actions of the cheapest plan found within a trial's nodes. */
function* trial(problem: Problem): Work<Action[] | undefined> {
  const search = new AnytimeSearch(simplify(ground(problem)));
  for (let node = 0; node < NODES_PER_TRIAL && !search.advance(1); node++) yield;
  return search.plan?.flatMap((move) => ("action" in move ? move.action : []));
}

function priceAtoms(task: GroundTask): Map<number, number> {
  const prices = new Map<number, number>();
  for (const { deletes } of task.operators) for (const atom of deletes) prices.set(atom, PRICES.usedUp);
  for (const atom of task.goal) prices.set(atom, PRICES.goal);
  // A loop that holds the goal is better entered somewhere else.
  for (const { atom, loop } of findRoots(withGapGranted(task)))
    prices.set(atom, PRICES.root + (loop && task.goal.includes(atom) ? 1 : 0));
  return prices;
}

function hypotheticalSkillsFor(problem: Problem): Map<Action, HypotheticalSkill> {
  const { project, world } = problem;
  const task = ground(problem);
  const neededBy = operatorsByAtom(task, "needs");
  const hypotheticals = new Map<Action, HypotheticalSkill>();
  for (const [atom, price] of priceAtoms(task)) {
    const condition = task.conditions[atom];
    if (!condition) continue;
    // Whatever needs this condition may ask more of the same fact.
    const demands = [task.goal, ...(neededBy[atom] ?? []).map((index) => task.operators[index]?.needs ?? [])]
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

function liftsOf({ world }: Problem, { skill: { name: skill } }: Action): Fix[] {
  const fixes: Fix[] = [];
  if (world.blocked.has(skill)) fixes.push({ kind: "unblock", skill });
  if (world.critique.skipped.includes(skill)) fixes.push({ kind: "unskip", skill });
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
export function* findRepair(problem: Problem): Work<Fix[]> {
  const { project, world, first } = problem;
  const all = [...project.skills.values()].map((skill) => stepOf(skill));
  if (first) {
    const actions = all.filter((action) => barOf(project, world, action) === undefined);
    if (yield* trial({ ...problem, actions, first: undefined, priceOf: () => 0 })) {
      return [{ kind: "unforce", skill: first.skill.name }];
    }
  }
  const liftable = new Set(
    all.filter((action) => ["blocked", "skipped"].includes(barOf(project, world, action) ?? "")),
  );
  const hypotheticals = hypotheticalSkillsFor({ ...problem, actions: [...problem.actions, ...liftable] });
  const priceOf = (action: Action): number =>
    hypotheticals.get(action)?.price ?? (liftable.has(action) ? PRICES.lifted : 0);
  const used = new Set(
    yield* trial({ ...problem, actions: [...problem.actions, ...liftable, ...hypotheticals.keys()], priceOf }),
  );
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
