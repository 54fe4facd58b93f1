import type { CritiqueEvent, WorldEvent } from "../../model";
import type { Fix } from "../../planner";
import { type Decision, newPlanEvent } from "../../simulation";
import type { World } from "../../world";
import type { App } from "../app";
import { act } from "../session/actions";
import type { Advice } from "./live-advice";

export function critique(app: App, op: Exclude<CritiqueEvent["op"], "accept">, skill?: string): Promise<void> {
  return act(app, (world) => [{ at: world.clock, type: "critique", op, ...(skill !== undefined && { skill }) }]);
}

export const unblock = (app: App, skill: string): Promise<void> =>
  act(app, (world) => [{ at: world.clock, type: "unblock", skill }]);

/** Logs a plan if it is new, and accepts it. `cause` says why, when the user chose it over the advised one. */
export function acceptPlan(app: App, { bench }: Advice, decision: Decision, cause?: string): Promise<void> {
  return act(app, (world) => {
    // A second click finds the log moved on, and the plan no longer made for it.
    if (world.position !== bench.world.position) return [];
    const plan = newPlanEvent(bench.project, world, decision);
    const accept: WorldEvent = { at: world.clock, type: "critique", op: "accept" };
    return plan ? [{ ...plan, cause: cause ?? plan.cause }, accept] : [accept];
  });
}

/** The log can only withdraw every skip and force at once, so those that stay are said again. */
function withdrawal({ clock: at, critique: { skipped, forced } }: World, lifted: readonly string[]): WorldEvent[] {
  const keep = (op: "skip" | "force", skill: string | undefined): WorldEvent[] =>
    skill === undefined || lifted.includes(skill) ? [] : [{ at, type: "critique", op, skill }];
  if (lifted.length === 0) return [];
  return [
    { at, type: "critique", op: "reset" },
    ...skipped.flatMap((name) => keep("skip", name)),
    ...keep("force", forced),
  ];
}

/** Stops skipping or forcing one skill. */
export const withdrawCritique = (app: App, skill: string): Promise<void> =>
  act(app, (world) => withdrawal(world, [skill]));

/** A missing skill has to be written in the project's files; every other fix is an event. */
export const canApply = (fix: Fix): boolean => fix.kind !== "new-skill";

export function applyRepair(app: App, fixes: readonly Fix[]): Promise<void> {
  return act(app, (world) => {
    const at = world.clock;
    const lifted = fixes.flatMap((fix) => (fix.kind === "unskip" || fix.kind === "unforce" ? fix.skill : []));
    const events = fixes.flatMap((fix): WorldEvent[] => {
      if (fix.kind === "inject") return [{ at, type: "observe", key: fix.key, value: fix.value, source: fix.source }];
      return fix.kind === "unblock" ? [{ at, type: "unblock", skill: fix.skill }] : [];
    });
    return [...withdrawal(world, lifted), ...events];
  });
}
