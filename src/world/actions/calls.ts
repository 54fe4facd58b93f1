import {
  type Action,
  type CallEnding,
  type Condition,
  doneKey,
  type EventOf,
  familyOf,
  isRule,
  keysOf,
  leavesOf,
  matchesPattern,
  type Project,
  type Skill,
  type ToolCallEvent,
  type ToolResultEvent,
  usageOf,
} from "../../model";
import { note, type Reduction } from "../reduction";
import { goalOf, type OpenCall } from "../world";
import { matchesOf, readingOf, recordedIn } from "./digest";
import { checkCall, checkResult } from "./findings";
import { type CallMatch, printersOf } from "./match";
import { Scope } from "./scope";
import { prepare, prepareUnknown, type Settlement, settle } from "./settle";

/** Calls that never get a result would pile up, so the oldest is let go, and first those that match no skill. */
const MOST_OPEN_CALLS = 256;

/** A call or a message as one of the skills that it matches. A call has a `result` once that has come. */
export function actionOf(
  project: Project,
  match: CallMatch,
  event: ToolCallEvent | EventOf<"message">,
  result?: ToolResultEvent,
): Action {
  const isTextless = event.call_digest?.textless === true;
  const early = recordedIn(project, event.call_digest, match);
  const late = recordedIn(project, result?.call_digest, match);
  return {
    skill: project.skills.get(match.skill) as Skill,
    origin: "call",
    args: event.type === "message" ? {} : event.args,
    text: event.type === "message" ? event.text : result?.output,
    keys: isTextless ? (match.keys ?? {}) : undefined,
    identity: isTextless ? match.identity : undefined,
    step: match.step,
    recorded: late ? { ...early, ...late } : early,
  };
}

const isBefore = (a: CallMatch, b: CallMatch): boolean =>
  a.step !== undefined && b.step !== undefined && a.step < b.step;

function keyIn({ project, world }: Reduction, action: Action, template: string): string {
  const key = new Scope(project, world, action).fillKey(template);
  return typeof key === "string" ? key : familyOf(template);
}

const keysReadBy = (reduction: Reduction, action: Action, conditions: readonly Condition[]): string[] =>
  leavesOf(conditions).flatMap((leaf) =>
    isRule(leaf) ? keysOf([leaf], action.skill.lets) : keyIn(reduction, action, leaf.key),
  );

/** Whether other events changed what a command needs while it ran in the background. It is then too late to check it. */
function isOvertaken(reduction: Reduction, { runningSeq }: OpenCall, action: Action): boolean {
  if (runningSeq === undefined) return false;
  return keysReadBy(reduction, action, action.skill.preconditions).some((key) =>
    reduction.world.facts.get(key)?.reports.some(({ seq }) => seq > runningSeq && seq < reduction.seq),
  );
}

/**
 * In `go test && git commit`, what the commit needs is settled within the call, so its check waits for the result. So
 * does that of a commit whose hook may turn out to have run the tests.
 */
function waitsForResult(
  reduction: Reduction,
  call: ToolCallEvent,
  match: CallMatch,
  matches: readonly CallMatch[],
): boolean {
  if (match.step === undefined) return false;
  const { project } = reduction;
  const printers = match.exit ? printersOf(project).filter((skill) => skill !== match.skill) : [];
  const earlier = [...matches.filter((other) => isBefore(other, match)), ...printers.map((skill) => ({ skill }))].map(
    (other) => actionOf(project, other, call),
  );
  if (earlier.length === 0) return false;
  const action = actionOf(project, match, call);
  const needed = keysReadBy(reduction, action, [...action.skill.preconditions, ...action.skill.seriousIf]);
  return earlier.some((other) => {
    const { postconditions, onFailure, name } = other.skill;
    const written = [
      ...[...postconditions, ...onFailure].map(({ key }) => keyIn(reduction, other, key)),
      doneKey(name),
    ];
    return written.some((key) => needed.some((need) => matchesPattern(need, key) || matchesPattern(key, need)));
  });
}

export function openCall(reduction: Reduction, call: ToolCallEvent): void {
  const { project, world, seq } = reduction;
  const matches = matchesOf(project, call);
  const reported: string[] = [];
  for (const match of matches) {
    if (reported.includes(match.skill) || waitsForResult(reduction, call, match, matches)) continue;
    if (checkCall(reduction, actionOf(project, match, call), seq)) reported.push(match.skill);
  }
  world.calls.delete(call.call);
  world.calls.set(call.call, { seq, event: call, matches, reported });
  if (world.calls.size <= MOST_OPEN_CALLS) return;
  const open = [...world.calls.values()];
  world.calls.delete((open.find((each) => each.matches.length === 0) ?? open[0])?.event.call as string);
}

/** A success that is only presumed is enough to break a rule, but not to open a gate. */
function inDoubt(reduction: Reduction, success: Settlement): Settlement {
  const { project, world } = reduction;
  const { action, effects, identity } = success;
  const doubtful = prepareUnknown(reduction, action, ["succeeded", "failed"]);
  const done = doneKey(action.skill.name);
  const isAwaited = usageOf(project).has(done) || keysOf(goalOf(project, world)).includes(done);
  const isOfNoAccount = !isAwaited && JSON.stringify(doubtful.effects) === JSON.stringify(effects);
  return isOfNoAccount ? success : { ...doubtful, identity };
}

function settleCall(
  reduction: Reduction,
  settlement: Settlement,
  callSeq: number,
  evidence?: string,
  { exit, presumed }: Pick<CallEnding, "exit" | "presumed"> = {},
): void {
  const keys = settle(reduction, settlement);
  const skill = settlement.action.skill.name;
  const result = settlement.result === "partial" ? "success" : settlement.result;
  const { identity } = settlement;
  note(reduction, { kind: "call-result", skill, callSeq, result, keys, evidence, exit, identity, presumed });
}

interface Pending {
  ending: CallEnding;
  settlement: Settlement;
  evidence: string | undefined;
}

function settleAll(reduction: Reduction, pending: readonly Pending[], callSeq: number): void {
  for (const { ending, settlement, evidence } of pending) settleCall(reduction, settlement, callSeq, evidence, ending);
}

export function closeCall(reduction: Reduction, event: ToolResultEvent): void {
  const { project, world } = reduction;
  const open = event.call === undefined ? undefined : world.calls.get(event.call);
  if (!open) return;
  if (event.outcome === "running") {
    world.calls.set(event.call as string, { runningSeq: reduction.seq, ...open });
    return;
  }
  world.calls.delete(event.call as string);
  if (event.outcome === "refused" || open.matches.length + printersOf(project).length === 0) return;
  const { matches, seq: callSeq, event: call } = open;
  const { endings, failures } = readingOf(project, open, event);
  const reported = new Set(open.reported);
  /** Under a pattern about the whole call, what follows the first failure of a failed script is taken not to have run. */
  let stopper: CallEnding | undefined;
  /** Skills that match the same command, or the whole call, all see the world as it was before any of them. */
  const pending: Pending[] = [];
  for (const ending of endings) {
    const { skill, step, exit, fates, printed } = ending;
    if (pending[0] && (pending[0].ending.step !== step || pending[0].ending.printed))
      settleAll(reduction, pending.splice(0), callSeq);
    const match = matches.find((each) => each.skill === skill && each.step === step) ?? ending;
    const action = actionOf(project, match, call, event);
    const hasRun = exit !== undefined || stopper === undefined || !isBefore(stopper, ending);
    const isDue = hasRun && !reported.has(skill) && (printed || waitsForResult(reduction, call, match, matches));
    if (isDue && !isOvertaken(reduction, open, action) && checkCall(reduction, { ...action, text: undefined }, callSeq))
      reported.add(skill);
    if (fates.length > 1) {
      pending.push({ ending, evidence: undefined, settlement: prepareUnknown(reduction, action, fates) });
      continue;
    }
    const result = fates[0] === "succeeded" ? "success" : "failed";
    if (result === "success") checkResult(reduction, action, callSeq);
    else if (event.outcome === "failed" && step !== undefined) stopper ??= ending;
    const evidence = result === "failed" ? failures.find(([name]) => name === skill)?.[1] : undefined;
    // A recording's times can run backwards, so effects follow the order of arrival.
    const settlement = prepare(reduction, action, { result, at: world.clock });
    pending.push({ ending, evidence, settlement: ending.presumed ? inDoubt(reduction, settlement) : settlement });
  }
  settleAll(reduction, pending, callSeq);
}

/** A message is judged and takes effect at once. */
export function hearMessage(reduction: Reduction, event: EventOf<"message">): void {
  const { project, world, seq } = reduction;
  const settlements = matchesOf(project, event).map((match) => {
    const action = actionOf(project, match, event);
    checkCall(reduction, action, seq);
    checkResult(reduction, action, seq);
    return prepare(reduction, action, { result: "success", at: world.clock });
  });
  for (const settlement of settlements) settleCall(reduction, settlement, seq);
}
