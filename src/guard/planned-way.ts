// Loaded only for a refusal that takes more than one step, since it brings the planner with it.
import { type Action, actionCountOf, type Condition, keysOf, type Project, readsOfConditions } from "../model";
import { Planning, standaloneNeedsOf } from "../planner";
import { findAction, isUnmet, loggedCondition, type Objection, type World } from "../world";
import type { Move } from "./suppliers";

/** In nodes and not in time, so that a replay gives the same steps. */
const MOST_NODES = 2000;
/** Listing the actions comes before the first node, and has no budget of its own. */
const MOST_ACTIONS = 50_000;

const readsArguments = (condition: Condition, { skill }: Action): boolean =>
  readsOfConditions([condition], skill.lets).variables.has("args");

/** The fewest steps after which every condition holds. Undefined if the planner finds none. */
export function plannedWay(project: Project, objections: readonly Objection[]): Move[] | undefined {
  if ([...project.skills.values()].reduce((sum, skill) => sum + actionCountOf(skill), 0) > MOST_ACTIONS) return;
  const goal: Condition[] = [];
  for (const { action, world, reasons } of objections) {
    const needs = standaloneNeedsOf(project, world, action);
    const isBeyond = ({ condition }: { condition: Condition }): boolean => readsArguments(condition, action);
    // No plan can be asked about a rule on a call's own arguments.
    if (needs.some((condition) => isBeyond({ condition })) && reasons.filter(isUnmet).some(isBeyond)) return;
    goal.push(...needs.filter((condition) => !isBeyond({ condition })));
  }
  const world = objections[0]?.world as World;
  const planning = new Planning(project, world, { goal, objective: "steps" }, { wantsRepair: false });
  planning.advance(MOST_NODES);
  const { steps } = planning.result();
  if (steps.length === 0) return;
  return steps.map((step) => ({
    action: findAction(project, step) as Action,
    waitMs: step.waitMs,
    finds: keysOf(step.assumes.map(loggedCondition)),
  }));
}
