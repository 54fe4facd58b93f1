// Most events change only where a search starts, so a project keeps its last plain task for the next search.
import { type Action, type Condition, formatCondition, perProject } from "../../model";
import { truthOf } from "../../world";
import type { GroundTask } from "../ground-task";
import { knownValueOf } from "../predicted-value";
import type { Problem } from "../problem";
import type { Facts } from "./facts";

interface KeptTask {
  task: GroundTask;
  actions: readonly Action[];
  goal: string;
  /** The atoms that say that a fact is not known, with its key. */
  unsure: ReadonlyMap<number, string>;
}

const slotOf = perProject((): { kept: KeptTask | undefined } => ({ kept: undefined }));

const textOf = (goal: readonly Condition[]): string => goal.map(formatCondition).join("\n");

/** Whether nothing but its actions and its goal can shape its operators. */
const isOrdinary = ({ first, goalOwner, omitted, world }: Problem): boolean =>
  !first && !goalOwner && !omitted && world.running.size === 0;

/** Keeps a task, unless the world has had a say in more than its start. */
export function keepTask(problem: Problem, facts: Facts, task: GroundTask): void {
  if (!task.isPlain || task.gap || !isOrdinary(problem) || facts.hasComputedCost) return;
  const unsure = new Map<number, string>();
  for (const { key, spec, sensing, writers } of facts.byKey.values()) {
    // What a write makes of a filtered fact depends on the belief that it finds.
    if (spec.fusion === "filter" && writers.length > 0) return;
    if (sensing) unsure.set(sensing.unsure, key);
  }
  slotOf(problem.project).kept = { task, actions: problem.actions, goal: textOf(problem.goal), unsure };
}

/** The kept task with this problem's start, if that is all that they differ in. */
export function keptTaskFor(problem: Problem): GroundTask | undefined {
  const { project, world, actions, goal, priceOf } = problem;
  const { kept } = slotOf(project);
  if (!kept || !isOrdinary(problem) || kept.goal !== textOf(goal) || kept.actions.length !== actions.length)
    return undefined;
  const { task, unsure } = kept;
  if (!actions.every((action, index) => action === kept.actions[index])) return undefined;
  if (!task.operators.every(({ label, cost }) => !("action" in label) || cost === priceOf(label.action)))
    return undefined;
  const initial: number[] = [];
  task.conditions.forEach((condition, atom) => {
    const key = condition ? undefined : unsure.get(atom);
    const holds = condition
      ? truthOf(project, world, condition) === "true"
      : key !== undefined && knownValueOf(project, world, key) === null;
    if (holds) initial.push(atom);
  });
  return { ...task, initial };
}
