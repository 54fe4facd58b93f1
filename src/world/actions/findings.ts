import { type Action, type Condition, isWarning, ruleNameOf } from "../../model";
import { note, type Reduction } from "../reduction";
import { check, identityOf, isUnmet, type Unmet, unmetIn } from "./check";
import { Scope } from "./scope";

/** Notes each named rule that is unmet, and the unnamed conditions as one. What is false goes before what is unknown. */
function noteUnmet(
  reduction: Reduction,
  { skill }: Action,
  callSeq: number,
  unmet: readonly Unmet[],
  kind: "precondition" | "postcondition",
): void {
  for (const rule of new Set(unmet.map(({ condition }) => ruleNameOf(condition)))) {
    const group = unmet.filter(({ condition }) => ruleNameOf(condition) === rule);
    const broken = group.filter(({ truth }) => truth === "false");
    const [code, reasons] =
      broken.length > 0 ? ([`${kind}-false`, broken] as const) : ([`${kind}-unknown`, group] as const);
    note(reduction, { kind: "call-check", code, skill: skill.name, rule, callSeq, reasons });
  }
}

const isUnnamed = (condition: Condition): boolean => ruleNameOf(condition) === undefined;

/** Asks the gate about a recorded call or message, notes what it finds, and says whether it found anything. */
export function checkCall(reduction: Reduction, action: Action, callSeq: number): boolean {
  reduction.listener.judging?.(action, "preconditions", callSeq);
  const { reasons, warnings } = check(reduction.project, reduction.world, action);
  if (reasons.length + warnings.length === 0) return false;
  const unmet = [...reasons.filter(isUnmet), ...warnings];
  noteUnmet(reduction, action, callSeq, unmet, "precondition");
  const bars = reasons.filter((reason) => !isUnmet(reason));
  if (bars.length > 0 && !unmet.some(({ condition }) => isUnnamed(condition) && !isWarning(condition))) {
    const skill = action.skill.name;
    const identity = identityOf(new Scope(reduction.project, reduction.world, action), action);
    note(reduction, { kind: "call-check", code: "repeated", skill, rule: undefined, callSeq, reasons: bars, identity });
  }
  return true;
}

/** Judges what a successful call ensures. Its effects must not have been applied yet. */
export function checkResult(reduction: Reduction, action: Action, callSeq: number): void {
  const { ensures } = action.skill;
  if (ensures.length === 0) return;
  reduction.listener.judging?.(action, "ensures", callSeq);
  const unmet = unmetIn(new Scope(reduction.project, reduction.world, action), ensures);
  if (unmet.length > 0) noteUnmet(reduction, action, callSeq, unmet, "postcondition");
}
