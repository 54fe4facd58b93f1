import { type Condition, type Instant, type Project, usageOf } from "../../model";
import { loggedActionKey } from "../actions/named";
import { Scope } from "../actions/scope";
import { beliefOf } from "../belief/belief";
import { judge, truthOf } from "../conditions";
import { loggedCondition } from "../logged-text";
import type { FollowedPlan, Invalidation, World } from "../world";
import { firstChange } from "./clock-watch";

/** The fact behind a condition that is known now and will not be by then. */
function lapsingKeyOf(project: Project, world: World, condition: Condition, by: Instant): string | undefined {
  const scope = new Scope(project, world);
  judge(scope, condition);
  const isKnown = (key: string, at: Instant): boolean => beliefOf(project, world, key, at).status === "known";
  return scope.read.find((key) => isKnown(key, world.clock) && !isKnown(key, by)) ?? scope.read[0];
}

/** The facts that a plan rests on, that will not last until their step, and that a new plan could renew. */
export function lapsesAhead(project: Project, world: World, { event, stepsDone, since }: FollowedPlan): Invalidation[] {
  const starts = [world.clock];
  for (const step of event.steps.slice(stepsDone)) {
    const { skill, wait_ms: waitMs = 0 } = step;
    const startedAt =
      (starts.length === 1 ? world.running.get(loggedActionKey(project, step)) : undefined) ??
      Math.max(world.clock, (starts.length === 1 ? since : (starts.at(-1) as Instant)) + waitMs);
    starts.push(Math.max(world.clock, startedAt + (project.skills.get(skill)?.durationMs ?? 0)));
  }
  const lapses = new Map<string, Invalidation>();
  for (const { condition: text, from, to } of event.dependencies) {
    const [condition, neededAt] = [loggedCondition(text), starts[to - stepsDone]];
    if (from >= stepsDone || neededAt === undefined) continue;
    const key = lapsingKeyOf(project, world, condition, neededAt);
    if (key === undefined || lapses.has(key)) continue;
    const { madeBy = [], observedBy = [] } = usageOf(project).get(key) ?? {};
    if (madeBy.length + observedBy.length === 0 || truthOf(project, world, condition) !== "true") continue;
    if (truthOf(project, world, condition, neededAt) === "true") continue;
    const at = firstChange(world.clock, neededAt, (time) => truthOf(project, world, condition, time) === "true");
    const status = beliefOf(project, world, key, at).status === "stale" ? "stale" : "uncertain";
    lapses.set(key, { kind: "lapsing", at, key, status, neededBy: event.steps[to]?.skill });
  }
  return [...lapses.values()];
}
