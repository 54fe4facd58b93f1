import {
  addTo,
  byCodePoint,
  type Condition,
  costOf,
  keysOf,
  type Project,
  type Skill,
  type StatedEdge,
  stepOf,
} from "../model";
import type { World } from "../world";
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

/** Skills in the selector's order, which running them does not change. */
export function rankSkills(project: Project, world: World, goal: readonly Condition[]): Skill[] {
  const distances = distancesToGoal(project, world, goal);
  return [...project.skills.values()]
    .map((skill) => ({
      skill,
      proximity: skill.postconditions.reduce(
        (least, { key }) => Math.min(least, distances.get(key) ?? NO_PATH),
        NO_PATH,
      ),
    }))
    .sort(
      (a, b) =>
        costOf(a.skill) - costOf(b.skill) ||
        a.proximity - b.proximity ||
        b.skill.postconditions.length - a.skill.postconditions.length ||
        byCodePoint(a.skill.name, b.skill.name),
    )
    .map(({ skill }) => skill);
}

/** CtxFST's greedy rule: the skills that pass the gate, by cost, proximity to the goal, postconditions and name. */
export const selectCandidates = (project: Project, world: World, goal: readonly Condition[]): Skill[] =>
  rankSkills(project, world, goal).filter((skill) => passesGate(project, world, stepOf(skill)));
