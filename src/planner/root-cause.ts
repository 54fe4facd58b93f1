import {
  addTo,
  byCodePoint,
  type Condition,
  formatCondition,
  inWords,
  type Project,
  producersOf,
  type Skill,
  specOf,
  spread,
  usageOf,
} from "../model";
import { beliefOf, describeBelief } from "../world";
import type { GroundTask } from "./grounding";
import type { Fix, PlanResult } from "./plan";
import { meets, predictValue } from "./predicted-value";
import { barOf, describeBar, type Problem } from "./problem";
import { relaxedReach } from "./search/simplify";
import { operatorsByAtom } from "./search/task";
import { groupByKey, witnessOf } from "./witness";

const MOST_NAMED = 3;

/** A condition at the bottom of an unreachable goal. Those of one `loop` can only be made from each other. */
interface Root {
  atom: number;
  condition: Condition;
  loop: readonly Condition[] | undefined;
}

/** Conditions on one fact that no value meets together. */
export function contradictionIn(project: Project, conditions: readonly Condition[]): Condition[] | undefined {
  for (const [key, group] of groupByKey(conditions)) {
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

/** Empty when the goal is in reach as long as nothing is deleted. */
export function findRoots(task: GroundTask): Root[] {
  const { conditions, operators, goal } = task;
  const addedBy = operatorsByAtom(task, "adds");
  const roots: Root[] = [];
  for (let initial = task.initial; ; ) {
    const reached = relaxedReach({ ...task, initial }).atoms;
    const suppliers = (atom: number): number[][] => (addedBy[atom] ?? []).map((index) => operators[index]?.needs ?? []);
    // A look is no way in while the fact stays known, which shows as a sensing atom that nothing adds.
    const isHopeless = (atom: number): boolean => !reached[atom] && !conditions[atom] && addedBy[atom]?.length === 0;
    const waitsFor = (atom: number): number[] =>
      suppliers(atom).flatMap((needs) => (needs.some(isHopeless) ? [] : needs.filter((need) => !reached[need])));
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

/** Completes "the skill …". */
function whyUseless({ project, world, first }: Problem, skill: Skill, condition: Condition): string {
  const bar = barOf(world, skill);
  if (bar) return describeBar(bar);
  const spec = specOf(project, condition.key);
  const predicted = predictValue(world, skill, condition.key, spec);
  if (skill === first && !skill.idempotent) return "is forced to run first, and runs only once";
  if (skill.observes.includes(condition.key)) return "only looks, and the fact is known";
  if (predicted === undefined) return `may not write that to ${condition.key}`;
  return meets(condition, predicted, spec)
    ? "cannot run"
    : `is not sure enough of its effect to make ${condition.key} known`;
}

function describeRoot(problem: Problem, { condition, loop }: Root): string {
  const { project, world } = problem;
  const { key } = condition;
  const text = formatCondition(condition);
  if (loop?.length === 1) return `Every skill that makes ${text} also needs it.`;
  if (loop) return `${inWords(loop.map(formatCondition))} can only be made from each other, with no way in.`;
  const spec = specOf(project, key);
  if (spec.kind === "scratch") return `${key} is a model's note, which no condition can read.`;
  const belief = beliefOf(project, world, key);
  const now = spec.kind === "flag" && belief.status === "known" ? "" : ` (${key} is ${describeBelief(belief)})`;
  if (spec.kind === "machine") return `Only its state machine can make ${text} true${now}.`;
  const observers =
    usageOf(project)
      .get(key)
      ?.observedBy.flatMap((name) => project.skills.get(name) ?? []) ?? [];
  const skills = [...new Set([...producersOf(project, condition), ...observers])];
  if (skills.length === 0) return `No skill makes ${text} true${now}.`;
  const reasons = skills.slice(0, MOST_NAMED).map((skill) => `${skill.name} ${whyUseless(problem, skill, condition)}`);
  return `No skill can make ${text} true${now}: ${reasons.join("; ")}.`;
}

const textsOf = (conditions: readonly Condition[]): string[] =>
  [...new Set(conditions.map(formatCondition))].sort(byCodePoint);

export function describeRoots(problem: Problem, roots: readonly Root[]): { missing: string[]; cause: string } {
  const shown = roots.filter(({ condition, loop }) => (loop?.[0] ?? condition) === condition);
  const sentences = shown.slice(0, MOST_NAMED).map((root) => describeRoot(problem, root));
  if (shown.length > MOST_NAMED) sentences.push(`The same goes for ${shown.length - MOST_NAMED} more.`);
  return { missing: textsOf(roots.map(({ condition }) => condition)), cause: sentences.join(" ") };
}

/** Where each condition can be made but not all of them in one plan, the repair shows which one is short. */
export function explainUnreachable(
  problem: Problem,
  task: GroundTask,
  repair: readonly Fix[],
): Pick<PlanResult, "missing" | "cause"> {
  const { project, goal, first } = problem;
  const contradiction = contradictionIn(project, goal);
  if (contradiction) {
    const missing = textsOf(contradiction);
    return { missing, cause: `The goal asks for ${inWords(missing)}, which cannot hold together.` };
  }
  const roots = findRoots(task);
  const forced = repair.some(({ kind }) => kind === "unforce")
    ? `${first?.name} is forced to run first, and no plan starts that way. `
    : "";
  if (roots.length > 0) {
    const { missing, cause } = describeRoots(problem, roots);
    return { missing, cause: forced + cause };
  }
  const short = repair.flatMap((fix) => ("condition" in fix ? fix.condition : []));
  const unmet = task.goal.flatMap((atom) => (task.initial.includes(atom) ? [] : (task.conditions[atom] ?? [])));
  const missing = short.length > 0 ? short.sort(byCodePoint) : textsOf(unmet);
  const clash = `Each condition can be made, but no order of the skills has ${inWords(missing)} wherever it is needed: steps undo what others need, or run only once.`;
  return { missing, cause: forced.trim() || clash };
}
