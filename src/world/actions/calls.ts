import {
  type Action,
  doneKey,
  type Project,
  type Skill,
  type ToolCallEvent,
  type ToolResultEvent,
  withArgs,
} from "../../model";
import { note, type Reduction } from "../reduction";
import { check, isUnmet } from "./check";
import { matchesOf, readingOf } from "./digest";
import type { CallMatch, OutputReading } from "./match";
import { settle } from "./settle";

/** Calls that never get a result would pile up, so the oldest is let go, and first those that match no skill. */
const MOST_OPEN_CALLS = 256;

const actionOf = (project: Project, { skill, values, keys }: CallMatch): Action => ({
  skill: project.skills.get(skill) as Skill,
  origin: "call",
  args: values,
  keys,
});

const isBefore = (a: CallMatch, b: CallMatch): boolean =>
  a.step !== undefined && b.step !== undefined && a.step < b.step;

/** In `go test && git commit`, what the commit needs is settled within the call, so its check waits for the result. */
function waitsForResult(project: Project, match: CallMatch, matches: readonly CallMatch[]): boolean {
  const action = actionOf(project, match);
  const needed = withArgs(action.skill.preconditions, action).map(({ key }) => key);
  if (needed.length === 0) return false;
  return matches.some((other) => {
    if (!isBefore(other, match)) return false;
    const earlier = actionOf(project, other);
    const { postconditions, onFailure, name } = earlier.skill;
    const written = [...withArgs([...postconditions, ...onFailure], earlier).map(({ key }) => key), doneKey(name)];
    return written.some((key) => needed.includes(key));
  });
}

/** Asks the gate, notes its gravest kind of objection, and says whether it had one. */
function noteObjection(reduction: Reduction, match: CallMatch, callSeq: number): boolean {
  const { project, world } = reduction;
  const { allowed, reasons } = check(project, world, actionOf(project, match));
  if (allowed) return false;
  const unmet = reasons.filter(isUnmet);
  const broken = unmet.filter(({ truth }) => truth === "false");
  const about = { kind: "call-check", skill: match.skill, callSeq } as const;
  if (broken.length > 0) note(reduction, { ...about, code: "precondition-false", reasons: broken });
  else if (unmet.length > 0) note(reduction, { ...about, code: "precondition-unknown", reasons: unmet });
  else note(reduction, { ...about, code: "repeated", reasons });
  return true;
}

export function openCall(reduction: Reduction, call: ToolCallEvent): void {
  const { project, world, seq } = reduction;
  const matches = matchesOf(project, call);
  const reported: string[] = [];
  for (const match of matches) {
    if (reported.includes(match.skill) || waitsForResult(project, match, matches)) continue;
    if (noteObjection(reduction, match, seq)) reported.push(match.skill);
  }
  world.calls.delete(call.call);
  world.calls.set(call.call, { seq, event: call, matches, reported });
  if (world.calls.size <= MOST_OPEN_CALLS) return;
  const open = [...world.calls.values()];
  world.calls.delete((open.find((each) => each.matches.length === 0) ?? open[0])?.event.call as string);
}

/** A result that says nothing either way counts as a success: many formats have no failure flag. */
function resultFor(
  { exit }: CallMatch,
  { outcome }: ToolResultEvent,
  { isCutShort }: OutputReading,
): "success" | "failed" | undefined {
  if (outcome !== "failed") return "success";
  if (exit === undefined) return "failed";
  if (isCutShort) return undefined;
  return exit === "own" ? "failed" : "success";
}

export function closeCall(reduction: Reduction, event: ToolResultEvent): void {
  const { project, world } = reduction;
  const open = event.call === undefined ? undefined : world.calls.get(event.call);
  if (!open || event.outcome === "running") return;
  world.calls.delete(event.call as string);
  if (event.outcome === "refused" || open.matches.length === 0) return;
  const { matches, seq: callSeq } = open;
  const reading = readingOf(project, matches, event);
  const reported = new Set(open.reported);
  let stopper: CallMatch | undefined;
  for (const match of matches) {
    // When a script fails, what follows its first failure is taken not to have run.
    const hasRun = stopper === undefined || !isBefore(stopper, match);
    if (!hasRun && match.exit !== undefined) continue;
    const isDue = hasRun && !reported.has(match.skill) && waitsForResult(project, match, matches);
    if (isDue && noteObjection(reduction, match, callSeq)) reported.add(match.skill);
    const evidence = reading.failures.find(([skill]) => skill === match.skill)?.[1];
    const result = evidence === undefined ? resultFor(match, event, reading) : "failed";
    if (result !== "success" && event.outcome === "failed" && match.step !== undefined) stopper ??= match;
    if (result === undefined) continue;
    // A recording's times can run backwards, so effects follow the order of arrival.
    const keys = settle(reduction, actionOf(project, match), { result, at: world.clock });
    note(reduction, { kind: "call-result", skill: match.skill, callSeq, result, keys, evidence, exit: match.exit });
  }
}
