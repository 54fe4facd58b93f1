import { type Action, actionCountOf, actionsOf, argsOf, type Project, type Skill, stepOf } from "../model";
import { check, type World } from "../world";
import { bindAction } from "./bind";
import { readyActions } from "./instantiation/instantiate";

/** How many of a skill's actions pass the gate. */
export interface Readiness {
  ready: Action[];
  total: number;
  /** Whether more may be ready than were listed. */
  isPartial: boolean;
}

const MOST_READY = 1000;
const MOST_COMPARED = 2000;

export function readinessOf(project: Project, world: World, skill: Skill): Readiness {
  const ready = readyActions(project, world, skill, MOST_READY);
  const total = actionCountOf(skill);
  return { ready, total, isPartial: ready.length >= MOST_READY && ready.length < total };
}

/** The action that best shows why a skill cannot run: of its first few thousand, the one that lacks least. */
export function nearestAction(project: Project, world: World, skill: Skill): Action {
  let [nearest, fewest, compared] = [stepOf(skill), Number.POSITIVE_INFINITY, 0];
  for (const action of skill.parameters.length > 0 ? actionsOf(skill) : []) {
    const { length } = check(project, world, action).reasons;
    if (length < fewest) [nearest, fewest] = [action, length];
    if (++compared === MOST_COMPARED) break;
  }
  return bindAction(skill, argsOf(nearest));
}
