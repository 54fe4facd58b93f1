import { type Condition, type Instant, keysOf, type Project, usageOf } from "../../model";
import { beliefOf } from "../belief/belief";
import { truthOf } from "../conditions";
import { loggedCondition } from "../logged-text";
import type { FollowedPlan, Invalidation, World } from "../world";

/** The first millisecond at which a condition that holds now, and not at `by`, stops holding. */
function lapsesAt(project: Project, world: World, condition: Condition, by: Instant): Instant {
  let [held, lapsed] = [Math.floor(world.clock), Math.ceil(by)];
  while (lapsed - held > 1) {
    const middle = Math.floor((held + lapsed) / 2);
    if (truthOf(project, world, condition, middle) === "true") held = middle;
    else lapsed = middle;
  }
  return lapsed;
}

/** The facts that a plan rests on, that will not last until their step, and that a new plan could renew. */
export function lapsesAhead(project: Project, world: World, { event, stepsDone }: FollowedPlan): Invalidation[] {
  const starts = [world.clock];
  for (const { skill } of event.steps.slice(stepsDone)) {
    const startedAt = (starts.length === 1 ? world.running.get(skill) : undefined) ?? (starts.at(-1) as Instant);
    starts.push(Math.max(world.clock, startedAt + (project.skills.get(skill)?.durationMs ?? 0)));
  }
  const lapses = new Map<string, Invalidation>();
  for (const { condition: text, from, to } of event.dependencies) {
    const [condition, neededAt] = [loggedCondition(text), starts[to - stepsDone]];
    const [key] = keysOf([condition]);
    if (key === undefined) continue;
    const { madeBy = [], observedBy = [] } = usageOf(project).get(key) ?? {};
    if (from >= stepsDone || neededAt === undefined || lapses.has(key)) continue;
    if (madeBy.length + observedBy.length === 0 || truthOf(project, world, condition) !== "true") continue;
    if (truthOf(project, world, condition, neededAt) === "true") continue;
    const at = lapsesAt(project, world, condition, neededAt);
    const status = beliefOf(project, world, key, at).status === "stale" ? "stale" : "uncertain";
    lapses.set(key, { kind: "lapsing", at, key, status, neededBy: event.steps[to]?.skill });
  }
  return [...lapses.values()];
}
