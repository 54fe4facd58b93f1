import {
  actionOfKey,
  type CritiqueEvent,
  type NamedAction,
  namedAction,
  type Project,
  type WorldEvent,
} from "../../model";
import type { Fix } from "../../planner";
import { type Decision, newPlanEvent } from "../../simulation";
import { loggedActionKey, type World } from "../../world";
import type { App } from "../app";
import { act } from "../session/actions";
import { currentBench } from "../session/workbench";
import type { Advice } from "./live-advice";

/** Only the name, since a plan's step or a fix has other fields too. */
const nameOf = ({ skill, args }: NamedAction): NamedAction => ({ skill, ...(args && { args }) });

export function critique(app: App, op: Exclude<CritiqueEvent["op"], "accept">, action?: NamedAction): Promise<void> {
  return act(app, (world) => [{ at: world.clock, type: "critique", op, ...(action && nameOf(action)) }]);
}

export const unblock = (app: App, action: NamedAction): Promise<void> =>
  act(app, (world) => [{ at: world.clock, type: "unblock", ...nameOf(action) }]);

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
function withdrawal(
  project: Project,
  { clock: at, critique: { skipped, forced } }: World,
  lifted: readonly NamedAction[],
): WorldEvent[] {
  const liftedKeys = lifted.map((action) => loggedActionKey(project, action));
  const keep = (op: "skip" | "force", key: string | undefined): WorldEvent[] => {
    const action = key === undefined || liftedKeys.includes(key) ? undefined : actionOfKey(project, key);
    return action ? [{ at, type: "critique", op, ...namedAction(action) }] : [];
  };
  if (lifted.length === 0) return [];
  return [
    { at, type: "critique", op: "reset" },
    ...skipped.flatMap((key) => keep("skip", key)),
    ...keep("force", forced),
  ];
}

/** Stops skipping or forcing one action. */
export const withdrawCritique = (app: App, action: NamedAction): Promise<void> =>
  act(app, (world) => withdrawal(currentBench(app).project, world, [action]));

/** A missing skill has to be written in the project's files; every other fix is an event. */
export const canApply = (fix: Fix): boolean => fix.kind !== "new-skill";

export function applyRepair(app: App, fixes: readonly Fix[]): Promise<void> {
  return act(app, (world) => {
    const at = world.clock;
    const lifted = fixes.flatMap((fix) => (fix.kind === "unskip" || fix.kind === "unforce" ? fix : []));
    const events = fixes.flatMap((fix): WorldEvent[] => {
      if (fix.kind === "inject") return [{ at, type: "observe", key: fix.key, value: fix.value, source: fix.source }];
      return fix.kind === "unblock" ? [{ at, type: "unblock", ...nameOf(fix) }] : [];
    });
    return [...withdrawal(currentBench(app).project, world, lifted), ...events];
  });
}
