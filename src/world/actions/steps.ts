import { type Action, actionKey, actionOfKey, namedAction, runningKey, type SkillEvent } from "../../model";
import { forget, writeCertain } from "../belief/write";
import { loggedEffect } from "../logged-text";
import { followResult, followStart } from "../reactions/plan-watch";
import { note, type Reduction } from "../reduction";
import { check } from "./check";
import { prepare, settle } from "./settle";

/** The log records what happened, so a step that the gate would have refused is applied, and noted. */
function noteViolation(reduction: Reduction, action: Action): void {
  if (!reduction.listener.note) return;
  const { allowed, reasons } = check(reduction.project, reduction.world, action);
  if (!allowed) note(reduction, { kind: "violation", ...namedAction(action), reasons });
}

export function startStep(reduction: Reduction, action: Action): void {
  const { name } = action.skill;
  noteViolation(reduction, action);
  reduction.world.running.set(actionKey(action), reduction.world.clock);
  writeCertain(reduction, runningKey(name), true, name);
  followStart(reduction, action);
}

export function finishStep(reduction: Reduction, action: Action, event: SkillEvent): void {
  const { project, world } = reduction;
  const { name } = action.skill;
  const key = actionKey(action);
  const { at, result, summary, effects, output } = event;
  // The gate is asked when a step starts; what expires while it runs is no violation.
  if (!world.running.delete(key)) noteViolation(reduction, action);
  else if (![...world.running.keys()].some((other) => actionOfKey(project, other)?.skill === action.skill))
    forget(reduction, runningKey(name));
  const ending = { result, at, summary, effects: effects?.map(loggedEffect) };
  settle(reduction, prepare(reduction, output === undefined ? action : { ...action, text: output }, ending));
  if (world.critique.forced === key) world.critique = { ...world.critique, forced: undefined };
  followResult(reduction, action, result);
}
