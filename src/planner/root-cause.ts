import {
  type Action,
  actionOfKey,
  addTo,
  allStates,
  argsOf,
  byCodePoint,
  type Condition,
  costExpressionOf,
  type Effect,
  type FactCondition,
  familyOf,
  formatAction,
  formatCondition,
  isDoneKey,
  isOpenEnded,
  isRule,
  keysOf,
  type MachineTransition,
  type Project,
  producersOf,
  requirementsOf,
  satisfies,
  specOf,
  spread,
  stepOf,
  usageOf,
  valueAfter,
} from "../model";
import { beliefOf, truthOf, unmetOf } from "../world";
import { bindAction } from "./bind";
import { foresee } from "./foresight";
import type { GroundTask, Move } from "./ground-task";
import { withGapGranted } from "./grounding/gap";
import { KeySet, overlaps } from "./key-set";
import { guardKeysOf } from "./machines";
import { isComputed, plainNeedsOf } from "./needs";
import type { Fix, NoPlanCause, PlanResult, RootCause, SupplierFault } from "./plan";
import { meets, predictValue } from "./predicted-value";
import { barOf, type Problem } from "./problem";
import { relevanceOf } from "./relevance";
import { lengthAt, listAt } from "./search/packed-lists";
import { relaxedReach } from "./search/simplify";
import { type Operator, operatorsByAtom } from "./search/task";
import { groupByKey, witnessOf } from "./witness";

const MOST_NAMED = 3;
const MOST_ROUNDS = 8;
const MOST_COMPARED = 100;

/** A condition at the bottom of an unreachable goal. Those of one `loop` can only be made from each other. */
interface Root {
  atom: number;
  condition: Condition;
  loop: readonly Condition[] | undefined;
}

/** One operator that adds an atom: the skill of its action, if that has arguments, and its needs that are out of reach. */
interface Way {
  skill: string | undefined;
  lacks: number[];
}

/** Conditions on one fact that no value meets together. */
export function contradictionIn(project: Project, conditions: readonly Condition[]): FactCondition[] | undefined {
  for (const [key, group] of groupByKey(plainNeedsOf(conditions))) {
    const spec = specOf(project, key);
    if (group.length > 1 && spec.kind !== "machine" && witnessOf(spec, group) === undefined) return group;
  }
  return undefined;
}

const flood = (starts: readonly number[], next: (atom: number) => readonly number[]): Set<number> =>
  new Set(spread(starts, next));

/** The groups of atoms that wait for each other and for nothing else. One atom that waits for nothing is such a group. */
function closedGroups(atoms: ReadonlySet<number>, waitsFor: (atom: number) => readonly number[]): number[][] {
  const awaitedBy = new Map<number, number[]>();
  for (const atom of atoms) for (const other of waitsFor(atom)) addTo(awaitedBy, other, atom);
  const claimed = new Set<number>();
  return [...atoms].flatMap((start) => {
    if (claimed.has(start)) return [];
    const waiters = flood([start], (atom) => (awaitedBy.get(atom) ?? []).filter((other) => !claimed.has(other)));
    for (const atom of waiters) claimed.add(atom);
    // The group is closed if all that `start` waits for also waits for `start`.
    const awaited = [...spread([start], (atom) => (waiters.has(atom) ? waitsFor(atom) : []))];
    return awaited.every((atom) => waiters.has(atom)) ? [awaited] : [];
  });
}

const actionWithArgs = ({ label }: Operator<Move>): Action | undefined =>
  "action" in label && label.action.args !== undefined ? label.action : undefined;

/** Leaves out a way that lacks all that another action of its skill lacks, and more. */
function nearestWays(ways: readonly Way[]): Way[] {
  const bySkill = new Map<string | undefined, Way[]>();
  const kept: Way[] = [];
  for (const way of ways.toSorted((a, b) => a.lacks.length - b.lacks.length)) {
    const { skill, lacks } = way;
    const nearer = (skill === undefined ? undefined : bySkill.get(skill)?.slice(0, MOST_COMPARED)) ?? [];
    if (nearer.some((other) => other.lacks.every((atom) => lacks.includes(atom)))) continue;
    addTo(bySkill, skill, way);
    kept.push(way);
  }
  return kept.length === ways.length ? [...ways] : kept;
}

/** The conditions that keep the goal out of reach even if no step undid another. */
export function findRoots(task: GroundTask, narrow = (ways: readonly Way[]): readonly Way[] => ways): Root[] {
  const { conditions, operators, goal } = task;
  const addedBy = operatorsByAtom(task, "adds");
  const roots: Root[] = [];
  for (let initial = task.initial; ; ) {
    const reached = relaxedReach({ ...task, initial }).atoms;
    // A look is no way in while the fact stays known, which shows as a sensing atom that nothing adds.
    const isHopeless = (atom: number): boolean => !reached[atom] && !conditions[atom] && lengthAt(addedBy, atom) === 0;
    const waysTo = (atom: number): Way[] =>
      listAt(addedBy, atom).flatMap((index) => {
        const operator = operators[index] as Operator<Move>;
        const lacks = operator.needs.filter((need) => !reached[need]);
        return lacks.some(isHopeless) ? [] : { skill: actionWithArgs(operator)?.skill.name, lacks };
      });
    const waitsFor = (atom: number): number[] => narrow(waysTo(atom)).flatMap(({ lacks }) => lacks);
    const unreached = flood(
      goal.filter((atom) => !reached[atom]),
      waitsFor,
    );
    if (unreached.size === 0) return roots;
    const groups = closedGroups(unreached, waitsFor);
    for (const group of groups) {
      const named = group.flatMap((atom) => conditions[atom] ?? []);
      for (const atom of group) {
        const condition = conditions[atom];
        if (condition) roots.push({ atom, condition, loop: waitsFor(atom).length > 0 ? named : undefined });
      }
    }
    initial = initial.concat(groups.flat());
  }
}

/** Whether a search that found no plan shows that there is none. */
export const provesUnreachable = (task: GroundTask): boolean => !task.gap || findRoots(withGapGranted(task)).length > 0;

/** The actions that have failed, been skipped or had their one run. */
export const barredActionsOf = ({ project, world }: Problem): Action[] =>
  [...new Set([...world.blocked.keys(), ...world.critique.skipped, ...world.completedActions])].flatMap((key) => {
    const action = actionOfKey(project, key);
    return action && barOf(project, world, action) ? bindAction(action.skill, argsOf(action)) : [];
  });

/** The actions that write a condition's fact so that it may hold, or that look at it. */
function suppliersOf(problem: Problem, condition: FactCondition): Action[] {
  const { project, actions, first } = problem;
  const { key } = condition;
  const spec = specOf(project, key);
  const observers = (usageOf(project).get(key)?.observedBy ?? []).flatMap((name) => project.skills.get(name) ?? []);
  const plain = [...new Set([...producersOf(project, condition), ...observers])].filter(
    ({ parameters }) => parameters.length === 0,
  );
  const hasParameters = [...project.skills.values()].some(({ parameters }) => parameters.length > 0);
  if (!hasParameters) return plain.map((skill) => stepOf(skill));
  const maySupply = (effect: Effect): boolean =>
    effect.key === key && (isOpenEnded(effect) || meets(condition, valueAfter(effect, spec), spec));
  const bound = [...new Set([...barredActionsOf(problem), ...(first ? [first] : []), ...actions])].filter(
    ({ skill, args }) => args && (skill.observes.includes(key) || skill.postconditions.some(maySupply)),
  );
  return [...plain.map((skill) => stepOf(skill)), ...bound];
}

const hasBarredSupplier = (problem: Problem, condition: Condition): boolean =>
  !isRule(condition) &&
  suppliersOf(problem, condition).some((action) => barOf(problem.project, problem.world, action) !== undefined);

/**
 * The roots that are worth telling. Most of a skill's actions lack some fixed fact, such as a link between two rooms,
 * and were never meant to run. Only the nearest of those count, and only where nothing else supplies a root.
 */
function findNearestRoots(problem: Problem, whole: GroundTask): Root[] {
  const task = withGapGranted(whole);
  if (!task.operators.some(actionWithArgs)) return findRoots(task);
  const { project } = problem;
  const written = [...project.skills.values()].flatMap(({ postconditions, observes }) =>
    [...postconditions.map(({ key }) => key), ...observes].map(familyOf),
  );
  const [initial, addedBy] = [new Set(task.initial), operatorsByAtom(task, "adds")];
  const isFixedFalse = task.conditions.map(
    (condition, atom) =>
      !initial.has(atom) &&
      lengthAt(addedBy, atom) === 0 &&
      condition !== undefined &&
      keysOf([condition]).every((key) => !written.some((pattern) => overlaps(pattern, key))),
  );
  const leftOut = new Set(
    task.operators.filter((each) => actionWithArgs(each) && each.needs.some((need) => isFixedFalse[need])),
  );
  for (let round = 1; ; round++) {
    const narrow = { ...task, operators: task.operators.filter((operator) => !leftOut.has(operator)) };
    const roots = findRoots(narrow, nearestWays);
    const reached = relaxedReach(narrow).atoms;
    const lackOf = ({ needs }: Operator): number => needs.filter((need) => !reached[need]).length;
    const nearest = roots.flatMap(({ atom, condition, loop }) => {
      const others = listAt(addedBy, atom)
        .flatMap((index) => task.operators[index] ?? [])
        .filter((each) => leftOut.has(each));
      if (others.length === 0 || (loop ?? [condition]).some((each) => hasBarredSupplier(problem, each))) return [];
      const least = others.reduce((fewest, operator) => Math.min(fewest, lackOf(operator)), Number.POSITIVE_INFINITY);
      return others.filter((operator) => lackOf(operator) === least);
    });
    if (nearest.length === 0 || round === MOST_ROUNDS) return roots;
    for (const operator of nearest) leftOut.delete(operator);
  }
}

/**
 * Grounding works out no effects for an action whose gate nothing can open, so its own needs would go untold. Here
 * such an action is simply taken to supply the roots that it writes.
 */
function withClosedActions(problem: Problem, roots: readonly Root[]): Problem | undefined {
  const { project, world, actions } = problem;
  const wanted = groupByKey(plainNeedsOf(roots.map(({ condition }) => condition)));
  const touched = new KeySet(
    actions.flatMap(({ skill }) => [...skill.postconditions.map(({ key }) => key), ...skill.observes].map(familyOf)),
  );
  const isClosedBy = (need: FactCondition): boolean =>
    ["flag", "declared"].includes(specOf(project, need.key).kind) &&
    !isDoneKey(need.key) &&
    !touched.overlaps(need.key) &&
    truthOf(project, world, need) !== "true";
  const constantly = (effect: Effect): Effect[] => {
    if (!isComputed(effect)) return [effect];
    const { key } = effect;
    const value = wanted.has(key) ? witnessOf(specOf(project, key), wanted.get(key) ?? []) : undefined;
    return value === undefined ? [] : [{ key, op: "set", value }];
  };
  const plainer = actions.map((action) => {
    const { skill } = action;
    const isUntold =
      (costExpressionOf(skill) !== undefined || skill.postconditions.some(isComputed)) &&
      skill.postconditions.some(({ key }) => wanted.has(key)) &&
      plainNeedsOf(skill.preconditions).some(isClosedBy);
    return isUntold
      ? { ...action, skill: { ...skill, cost: 1, postconditions: skill.postconditions.flatMap(constantly) } }
      : action;
  });
  return plainer.some((action, index) => action !== actions[index]) ? { ...problem, actions: plainer } : undefined;
}

/** The roots to tell of, followed back through actions that can never start. */
export function findTellingRoots(problem: Problem, task: GroundTask): Root[] {
  let [wider, roots]: [Problem | undefined, Root[]] = [problem, findNearestRoots(problem, task)];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    wider = withClosedActions(wider, roots);
    const deeper = wider ? findNearestRoots(problem, foresee(wider)) : [];
    if (!wider || deeper.length === 0) break;
    roots = deeper;
  }
  return roots;
}

function faultOf({ project, world, first }: Problem, action: Action, condition: FactCondition): SupplierFault {
  const { skill } = action;
  const bar = barOf(project, world, action);
  if (bar) return bar;
  const spec = specOf(project, condition.key);
  const predicted = predictValue(world, skill, condition.key, spec);
  if (skill === first?.skill && !skill.idempotent) return "forced-once";
  if (skill.observes.includes(condition.key)) return "only-looks";
  if (predicted === undefined) return "not-owner";
  if (skill.postconditions.some((effect) => effect.key === condition.key && isOpenEnded(effect))) return "falls-short";
  return meets(condition, predicted, spec) ? "cannot-run" : "unsure";
}

function causeOf(problem: Problem, { condition: named, loop }: Root): RootCause {
  const { project, world } = problem;
  // A loop whose way in has failed or been skipped is better told by that.
  const condition = loop ? loop.find((each) => hasBarredSupplier(problem, each)) : named;
  if (!condition) return { kind: "loop", conditions: loop ?? [] };
  if (isRule(condition)) return { kind: "rule", condition, unmet: unmetOf(project, world, [condition])[0] };
  const { key } = condition;
  const spec = specOf(project, key);
  if (spec.kind === "scratch") return { kind: "scratch", key };
  const held = beliefOf(project, world, key);
  const machine = project.machines.find(({ name }) => name === key);
  if (machine) {
    const transitions = allStates(machine.states).flatMap((state) => state.transitions);
    const leadsThere = ({ target }: MachineTransition): boolean => satisfies(condition, target, spec);
    const signals = [...transitions.filter(leadsThere), ...transitions].flatMap(({ cause }) =>
      cause.kind === "signal" ? cause.name : [],
    );
    return { kind: "machine", condition, state: held.value, signals: [...new Set(signals)] };
  }
  const belief = spec.kind === "flag" && held.status === "known" ? undefined : held;
  const suppliers = suppliersOf(problem, condition)
    .slice(0, MOST_NAMED)
    .map((action) => ({ skill: formatAction(action), fault: faultOf(problem, action, condition) }));
  return { kind: "unsupplied", condition, belief, suppliers };
}

/** The parts of the goal that a machine may bear on, or whose steps may move one. */
export function timedPartsOf({ project, actions, goal }: Problem): Condition[] {
  const skills = actions.map(({ skill }) => skill);
  const timedKeys = [...project.machines.map(({ name }) => name), ...guardKeysOf(project)];
  const isTimed = (key: string): boolean => timedKeys.some((timed) => overlaps(timed, key));
  return requirementsOf(goal).filter((part) => [...relevanceOf({ skills, goal: [part] }).keys].some(isTimed));
}

const textsOf = (conditions: readonly Condition[]): string[] =>
  [...new Set(conditions.map(formatCondition))].sort(byCodePoint);

/** The conditions that are missing, with the cause of the first few. A loop counts once. */
export function explainRoots(
  problem: Problem,
  roots: readonly Root[],
  forced?: string,
): { missing: string[]; cause: NoPlanCause } {
  const distinct = roots.filter(({ condition, loop }) => (loop?.[0] ?? condition) === condition);
  const named = distinct.slice(0, MOST_NAMED).map((root) => causeOf(problem, root));
  return {
    missing: textsOf(roots.map(({ condition }) => condition)),
    cause: { kind: "roots", roots: named, unlisted: distinct.length - named.length, forced },
  };
}

/** Why no plan exists. Where each condition can be made but not all of them in one plan, the repair shows which one is short. */
export function explainUnreachable(
  problem: Problem,
  task: GroundTask,
  repair: readonly Fix[],
  isTiming: boolean,
): Pick<PlanResult, "missing" | "cause"> {
  const { project, goal, first } = problem;
  const contradiction = contradictionIn(project, goal);
  if (contradiction) {
    const missing = textsOf(contradiction);
    return { missing, cause: { kind: "contradiction", conditions: missing } };
  }
  const roots = findTellingRoots(problem, task);
  const forced = repair.some(({ kind }) => kind === "unforce") ? first && formatAction(first) : undefined;
  if (roots.length > 0) return explainRoots(problem, roots, forced);
  if (isTiming && forced === undefined) {
    const parts = timedPartsOf(problem);
    const missing = textsOf(parts.length > 0 ? parts : goal);
    return { missing, cause: { kind: "timing", conditions: missing } };
  }
  const short = repair.flatMap((fix) => ("condition" in fix ? fix.condition : []));
  const unmet = task.goal.flatMap((atom) => (task.initial.includes(atom) ? [] : (task.conditions[atom] ?? [])));
  const missing = short.length > 0 ? short.sort(byCodePoint) : textsOf(unmet);
  if (forced !== undefined) return { missing, cause: { kind: "roots", roots: [], unlisted: 0, forced } };
  return { missing, cause: { kind: "clash", conditions: missing } };
}
