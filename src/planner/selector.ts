import {
  type Action,
  addTo,
  byCodePoint,
  type Condition,
  costExpressionOf,
  keysOf,
  type Project,
  type Skill,
  type StatedEdge,
  stepOf,
} from "../model";
import { actionCost, type World } from "../world";
import { readyActions } from "./instantiation/instantiate";
import { passesGate } from "./problem";
import { Heap } from "./search/heap";

const WEIGHTS = new Map([
  ["REQUIRES", 1],
  ["LEADS_TO", 1],
  ["SIMILAR", 3],
]);
const OTHER_WEIGHT = 2;
/** Finite, so that two skills with no path tie. */
const NO_PATH = Number.MAX_SAFE_INTEGER;

const isStated = ({ relation }: StatedEdge): boolean => relation !== "COMPLETED" && relation !== "BLOCKED_BY";

function distancesToGoal(project: Project, world: World, goal: readonly Condition[]): Map<string, number> {
  const imported = world.imported.edges.filter(isStated);
  const edges = imported.length > 0 ? imported : project.edges.filter(isStated);
  const distances = new Map<string, number>();
  if (edges.length === 0) return distances;
  const neighbours = new Map<string, [string, number][]>();
  for (const { source, target, relation } of edges) {
    const weight = WEIGHTS.get(relation) ?? OTHER_WEIGHT;
    addTo(neighbours, source, [target, weight]);
    addTo(neighbours, target, [source, weight]);
  }
  const heap = new Heap<string>();
  for (const key of keysOf(goal)) heap.push(key, 0);
  for (;;) {
    const distance = heap.leastRank;
    const key = heap.pop();
    if (key === undefined) return distances;
    if (distances.has(key)) continue;
    distances.set(key, distance);
    for (const [other, weight] of neighbours.get(key) ?? []) heap.push(other, distance + weight);
  }
}

interface Ranked {
  action: Action;
  cost: number;
  proximity: number;
}

const inSelectorOrder = (a: Ranked, b: Ranked): number =>
  a.cost - b.cost ||
  a.proximity - b.proximity ||
  b.action.skill.postconditions.length - a.action.skill.postconditions.length ||
  byCodePoint(a.action.skill.name, b.action.skill.name);

/** Gives the candidates in this world and in those that follow from it. What no step can reorder is ranked once. */
export function selectorFor(
  project: Project,
  world: World,
  goal: readonly Condition[],
): (now: World) => Iterable<Action> {
  const distances = distancesToGoal(project, world, goal);
  const rank = (action: Action, now: World): Ranked => ({
    action,
    cost: actionCost(project, now, action) ?? NO_PATH,
    proximity: action.skill.postconditions.reduce(
      (least, { key }) => Math.min(least, distances.get(key) ?? NO_PATH),
      NO_PATH,
    ),
  });
  const varies = (skill: Skill): boolean => skill.parameters.length > 0 || costExpressionOf(skill) !== undefined;
  const skills = [...project.skills.values()];
  const varying = skills.filter(varies);
  const fixed = skills.flatMap((skill) => (varies(skill) ? [] : rank(stepOf(skill), world))).sort(inSelectorOrder);
  return function* (now) {
    const ready = varying.flatMap((skill) => readyActions(project, now, skill)).map((action) => rank(action, now));
    for (const { action } of ready.length > 0 ? [...fixed, ...ready].sort(inSelectorOrder) : fixed)
      if (passesGate(project, now, action)) yield action;
  };
}

/**
 * CtxFST's greedy rule: the actions that pass the gate, by cost, proximity to the goal, postconditions and name. A
 * skill's actions that tie are in the order of their objects.
 */
export const selectCandidates = (project: Project, world: World, goal: readonly Condition[]): Action[] => [
  ...selectorFor(project, world, goal)(world),
];
