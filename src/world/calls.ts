import {
  doneKey,
  type Effect,
  fillPlaceholders,
  formatCondition,
  hasPlaceholder,
  type Skill,
  type ToolCallEvent,
  type ToolResultEvent,
} from "../model";
import type { CallMatch, OutputReading } from "./call-matching";
import { matchesOf, readingOf } from "./digest";
import { describeBelief, gateReasons } from "./gate";
import { note, type Reduction, type UnmetCondition } from "./reduction";
import { applyEffects, countFailure, recordResult } from "./write-back";

/** Calls that never get a result would pile up, so the oldest is let go. */
const MOST_OPEN_CALLS = 256;

const filled = <T extends { key: string }>(clauses: readonly T[], { values, keys }: CallMatch): readonly T[] =>
  values
    ? clauses.map((clause) => ({
        ...clause,
        key: (hasPlaceholder(clause.key) && keys?.[clause.key]) || fillPlaceholders(clause.key, values),
      }))
    : clauses;

const skillOf = ({ project }: Reduction, match: CallMatch): Skill => project.skills.get(match.skill) as Skill;

const isBefore = (a: CallMatch, b: CallMatch): boolean =>
  a.step !== undefined && b.step !== undefined && a.step < b.step;

/** In `go test && git commit`, what the commit needs is settled within the call, so its check waits for the result. */
function waitsForResult(reduction: Reduction, match: CallMatch, matches: readonly CallMatch[]): boolean {
  const needed = filled(skillOf(reduction, match).preconditions, match).map(({ key }) => key);
  if (needed.length === 0) return false;
  return matches.some((earlier) => {
    if (!isBefore(earlier, match)) return false;
    const { postconditions, onFailure, name } = skillOf(reduction, earlier);
    const written = [...filled([...postconditions, ...onFailure], earlier).map(({ key }) => key), doneKey(name)];
    return written.some((key) => needed.includes(key));
  });
}

/** Asks the gate, and says whether it objected. A failure is no bar to trying again. */
function check(reduction: Reduction, match: CallMatch, callSeq: number): boolean {
  const { project, world } = reduction;
  const skill = skillOf(reduction, match);
  const preconditions = filled(skill.preconditions, match);
  const answerable = preconditions.filter(({ key }) => !hasPlaceholder(key));
  const reasons = gateReasons(project, world, { ...skill, preconditions: answerable });
  const unmet = reasons.flatMap((reason): UnmetCondition[] => {
    if (reason.kind !== "condition") return [];
    const { condition, truth, belief } = reason;
    return [{ condition: formatCondition(condition), key: condition.key, truth, found: describeBelief(belief) }];
  });
  for (const condition of preconditions.filter(({ key }) => hasPlaceholder(key))) {
    const found = "unknown, as the call has no such argument";
    unmet.push({ condition: formatCondition(condition), key: condition.key, truth: "unknown", found });
  }
  const broken = unmet.filter(({ truth }) => truth === "false");
  const about = { kind: "call-check", skill: skill.name, callSeq } as const;
  if (broken.length > 0) note(reduction, { ...about, code: "precondition-false", unmet: broken });
  else if (unmet.length > 0) note(reduction, { ...about, code: "precondition-unknown", unmet });
  else if (reasons.some(({ kind }) => kind === "completed")) note(reduction, { ...about, code: "repeated", unmet });
  else return false;
  return true;
}

export function openCall(reduction: Reduction, call: ToolCallEvent): void {
  const { project, world, seq } = reduction;
  const matches = matchesOf(project, call);
  if (matches.length === 0) return;
  const reported: string[] = [];
  for (const match of matches) {
    if (reported.includes(match.skill) || waitsForResult(reduction, match, matches)) continue;
    if (check(reduction, match, seq)) reported.push(match.skill);
  }
  world.calls.delete(call.call);
  world.calls.set(call.call, { seq, matches, reported });
  if (world.calls.size > MOST_OPEN_CALLS) world.calls.delete(world.calls.keys().next().value as string);
}

/** A result that says nothing either way counts as a success: many formats have no failure flag. */
function verdictOn(
  { exit }: CallMatch,
  { outcome }: ToolResultEvent,
  { isCutShort }: OutputReading,
): "success" | "failed" | undefined {
  if (outcome !== "failed") return "success";
  if (exit === undefined) return "failed";
  if (isCutShort) return undefined;
  return exit === "own" ? "failed" : "success";
}

function writeBack(reduction: Reduction, match: CallMatch, result: "success" | "failed"): string[] {
  const skill = skillOf(reduction, match);
  const effects: readonly Effect[] = result === "success" ? skill.postconditions : skill.onFailure;
  // A recording's times can run backwards, so effects follow the order of arrival.
  const at = reduction.world.clock;
  const keys = applyEffects(reduction, skill, at, filled(effects, match));
  // Keys made from arguments have no end, so they get no COMPLETED edges.
  const edges = keys.filter((key) => effects.some((effect) => effect.key === key));
  if (result === "failed") countFailure(reduction, skill.name);
  else recordResult(reduction, { skill: skill.name, at, result, summary: "" }, edges);
  // A copy has no spare room, which counts when a long log keeps a note for each call.
  return keys.slice();
}

export function closeCall(reduction: Reduction, event: ToolResultEvent): void {
  const { project, world } = reduction;
  const open = event.call === undefined ? undefined : world.calls.get(event.call);
  if (!open || event.outcome === "running") return;
  world.calls.delete(event.call as string);
  if (event.outcome === "refused") return;
  const { matches, seq: callSeq } = open;
  const reading = readingOf(project, matches, event);
  const reported = new Set(open.reported);
  let stopper: CallMatch | undefined;
  for (const match of matches) {
    // When a script fails, what follows its first failure is taken not to have run.
    const hasRun = stopper === undefined || !isBefore(stopper, match);
    if (!hasRun && match.exit !== undefined) continue;
    const isDue = hasRun && !reported.has(match.skill) && waitsForResult(reduction, match, matches);
    if (isDue && check(reduction, match, callSeq)) reported.add(match.skill);
    const evidence = reading.failures.find(([skill]) => skill === match.skill)?.[1];
    const result = evidence === undefined ? verdictOn(match, event, reading) : "failed";
    if (result !== "success" && event.outcome === "failed" && match.step !== undefined) stopper ??= match;
    if (result === undefined) continue;
    const keys = writeBack(reduction, match, result);
    note(reduction, { kind: "call-result", skill: match.skill, callSeq, result, keys, evidence, exit: match.exit });
  }
}
