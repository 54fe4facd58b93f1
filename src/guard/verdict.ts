import { type Action, GUARD_SOURCE, type Project, type ToolCallEvent, type WorldEvent } from "../model";
import { type Objection, objectionsToCall, objectionsToStep, recentScriptOf, shell, type World } from "../world";
import type { Verdict } from "./types";
import { describeObjection, describeRefusal, stepFor } from "./wording";

/** Loaded at the first refusal, and kept, since `import()` costs more than a verdict. */
let wayPast: typeof import("./way").wayPast | undefined;

function reasonsOf(objections: readonly Objection[]): string[] {
  const reasons = new Set<string>();
  for (const objection of objections) for (const reason of describeObjection(objection)) reasons.add(reason);
  return [...reasons];
}

/** A verdict's reasons, without the search for its steps. Empty if the call is allowed. The shell must be loaded for it. */
export const reasonsAgainst = (project: Project, world: World, call: ToolCallEvent): string[] =>
  reasonsOf(objectionsToCall(project, world, call));

async function verdictOn(project: Project, objections: readonly Objection[]): Promise<Verdict> {
  if (objections.length === 0) return { allowed: true, reasons: [], steps: [] };
  const reasons = reasonsOf(objections);
  const isForCall = objections[0]?.action.origin === "call";
  wayPast ??= (await import("./way")).wayPast;
  const way = await wayPast(project, objections);
  return { allowed: false, reasons, steps: way.map((move) => stepFor(move, isForCall)) };
}

/** The verdict on a call that would be the log's next event. `world` must not change until it has come. */
export async function judgeCall(project: Project, world: World, call: ToolCallEvent): Promise<Verdict> {
  if (!recentScriptOf(call)) await shell.load();
  return verdictOn(project, objectionsToCall(project, world, call));
}

export const judgeStep = (project: Project, world: World, action: Action): Promise<Verdict> =>
  verdictOn(project, objectionsToStep(project, world, action));

interface Guarded {
  verdict: Verdict;
  /** What to tell the model. Undefined if the call may go ahead. */
  refusal: string | undefined;
  /** To be appended together, straight after the events that made `world`. */
  events: WorldEvent[];
}

/** Judges a call, and gives the events that log it. With `watch`, a refusal is logged and the call goes ahead. */
export async function guardCall(
  project: Project,
  world: World,
  call: ToolCallEvent,
  { watch = false } = {},
): Promise<Guarded> {
  const verdict = await judgeCall(project, world, call);
  if (verdict.allowed) return { verdict, refusal: undefined, events: [call] };
  const text = describeRefusal(verdict);
  const about = { at: call.at, source: GUARD_SOURCE, call: call.call, ...(call.agent && { agent: call.agent }) };
  if (watch) return { verdict, refusal: undefined, events: [call, { type: "objection", ...about, text }] };
  return {
    verdict,
    refusal: text,
    events: [call, { type: "tool_result", ...about, outcome: "refused", output: text }],
  };
}
