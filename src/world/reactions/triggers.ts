import type { Trigger } from "../../model";
import { allHold } from "../conditions";
import { popGoal, pushGoal } from "../goal-stack";
import { note, type Reduction } from "../reduction";
import type { TriggerState } from "../world";

const NEVER_FIRED: TriggerState = { held: false, firedAt: undefined, firings: 0 };

function fire(reduction: Reduction, trigger: Trigger): void {
  const { world } = reduction;
  const { name, wake, goal } = trigger;
  const state = world.triggers.get(name) ?? NEVER_FIRED;
  if (state.firedAt !== undefined && world.clock - state.firedAt < trigger.cooldownMs) return;
  world.triggers.set(name, { ...state, firedAt: world.clock, firings: state.firings + 1 });
  note(reduction, { kind: "fired", trigger: name, wake });
  if (goal.length > 0 && !world.goals.some((frame) => frame.trigger === name)) {
    pushGoal(world, goal, name);
  }
}

/** Fires a `when` trigger on the change from not true to true. */
export function checkTrigger(reduction: Reduction, trigger: Trigger): void {
  if (trigger.on !== undefined) return;
  const { project, world } = reduction;
  const state = world.triggers.get(trigger.name) ?? NEVER_FIRED;
  const held = allHold(project, world, trigger.when);
  if (held === state.held) return;
  world.triggers.set(trigger.name, { ...state, held });
  if (held) fire(reduction, trigger);
}

export function signalTriggers(reduction: Reduction, signal: string): void {
  const { project, world } = reduction;
  for (const trigger of project.triggers) {
    if (trigger.on === signal && allHold(project, world, trigger.when)) fire(reduction, trigger);
  }
}

export function popReachedGoals(reduction: Reduction): void {
  const { project, world } = reduction;
  for (let top = world.goals.at(-1); top?.trigger !== undefined; top = world.goals.at(-1)) {
    if (!allHold(project, world, top.conditions)) return;
    popGoal(reduction);
    note(reduction, { kind: "goal-popped", trigger: top.trigger });
  }
}
