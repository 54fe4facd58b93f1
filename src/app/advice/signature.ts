import {
  familyUsageOf,
  formatCondition,
  formatValue,
  keysOf,
  matchesPattern,
  type Project,
  usageOf,
} from "../../model";
import type { Decision } from "../../simulation";
import { beliefOf, goalOf, loggedCondition, truthOf, type World } from "../../world";

/** What time alone can change of a world, as far as any plan cares. */
function statuses(project: Project, world: World): string[] {
  const goal = goalOf(project, world);
  const parts = [...goal.map(formatCondition), String(world.plan?.invalidation?.at)];
  const awaited = [...familyUsageOf(project)].flatMap(([pattern, { neededBy }]) =>
    neededBy.length > 0 ? pattern : [],
  );
  awaited.push(...keysOf(goal));
  for (const [key, { spec, reports }] of world.facts) {
    const isLasting =
      spec.kind !== "machine" &&
      spec.validForMs === undefined &&
      spec.halfLifeMs === undefined &&
      reports.every(({ validForMs }) => validForMs === undefined);
    if (isLasting) continue;
    const usage = usageOf(project).get(key);
    const isUsed = usage?.neededBy.length || usage?.observedBy.length;
    if (!isUsed && !awaited.some((pattern) => matchesPattern(pattern, key))) continue;
    const { status, value = "" } = beliefOf(project, world, key);
    parts.push(`${key} ${status} ${formatValue(value)}`);
  }
  return parts;
}

/** Whether each present fact that the plan rests on will last until the step that needs it. */
function forecast(project: Project, world: World, { plan }: Decision): string[] {
  if (!plan) return [];
  const starts: number[] = [];
  let at = world.clock;
  for (const { skill, waitMs } of plan.steps) {
    starts.push(at + waitMs);
    at += waitMs + (project.skills.get(skill)?.durationMs ?? 0);
  }
  starts.push(at + plan.finalWaitMs);
  return plan.dependencies
    .filter(({ from }) => from < 0)
    .map(({ condition, to }) => truthOf(project, world, loggedCondition(condition), starts[to]));
}

/**
 * Two times at one position with the same signature deserve the same advice, so a running clock does not restart the
 * search. `loggedAt` is the time of the last event.
 */
export function adviceSignature(project: Project, world: World, loggedAt: number, decision?: Decision): string {
  // With nothing else to do, the selector refreshes a fact as soon as it has aged at all.
  const hasAged = (decision?.basis === "nothing" || decision?.basis === "selector") && world.clock > loggedAt;
  // What is left of a wait shrinks as the clock runs.
  const plan = decision?.plan;
  const waits = plan && (plan.finalWaitMs > 0 || plan.steps.some(({ waitMs }) => waitMs > 0));
  const isCounting = waits && (decision.waitMs || world.quietUntil < Number.POSITIVE_INFINITY);
  return [
    hasAged,
    isCounting && Math.floor(world.clock / 1000),
    ...statuses(project, world),
    ...(decision ? forecast(project, world, decision) : []),
  ].join("\n");
}
