import { type Action, costExpressionOf, costOf, type Project, plainOf } from "../../model";
import type { World } from "../world";
import { Scope } from "./scope";

/** The cost of the scope's action. Undefined when a computed cost is unknown, or is no number from 0 up. */
export function costIn(scope: Scope): number | undefined {
  const { skill } = scope.action as Action;
  const expression = costExpressionOf(skill);
  if (!expression) return costOf(skill);
  const cost = plainOf(scope.evaluate(expression).value);
  return typeof cost === "number" && Number.isFinite(cost) && cost >= 0 ? cost : undefined;
}

/** What an action costs if it starts in this world. */
export const actionCost = (project: Project, world: World, action: Action): number | undefined =>
  costIn(new Scope(project, world, action));
