import { type Action, runningKey, type SkillEvent } from "../../model";
import { forget, writeCertain } from "../belief/write";
import { loggedEffect } from "../logged-text";
import { followResult, followStart } from "../reactions/plan-watch";
import { note, type Reduction } from "../reduction";
import { check } from "./check";
import { prepare, settle } from "./settle";

/** The log records what happened, so a step that the gate would have refused is applied, and noted. */
function noteViolation(reduction: Reduction, action: Action): void {
  const { allowed, reasons } = check(reduction.project, reduction.world, action);
  if (!allowed) note(reduction, { kind: "violation", skill: action.skill.name, reasons });
}

export function startStep(reduction: Reduction, action: Action): void {
  const { name } = action.skill;
  noteViolation(reduction, action);
  reduction.world.running.set(name, reduction.world.clock);
  writeCertain(reduction, runningKey(name), true, name);
  followStart(reduction, name);
}

export function finishStep(reduction: Reduction, action: Action, event: SkillEvent): void {
  const { world } = reduction;
  const { name } = action.skill;
  const { at, result, summary, effects, output } = event;
  // The gate is asked when a step starts; what expires while it runs is no violation.
  if (world.running.delete(name)) forget(reduction, runningKey(name));
  else noteViolation(reduction, action);
  const ending = { result, at, summary, effects: effects?.map(loggedEffect) };
  settle(reduction, prepare(reduction, output === undefined ? action : { ...action, text: output }, ending));
  if (world.critique.forced === name) world.critique = { ...world.critique, forced: undefined };
  followResult(reduction, event);
}
