import {
  type Action,
  type Args,
  actionKey,
  actionOfKey,
  argsOf,
  formatAction,
  namedAction,
  type Project,
  type Skill,
} from "../model";
import { bindAction } from "../planner";
import { beliefOf, check, livePlan, loggedActionKey, type Reason, type World } from "../world";
import type { BreakpointHit } from "./causes";
import type { Decision } from "./deliberation";
import { expectedReadings, resultEvents } from "./execution";
import type { Job, LoopHost } from "./host";
import { newPlanEvent, replanCauses } from "./new-plan";

export const PHASES = ["choose", "gate", "execute", "writeBack"] as const;
export type Phase = (typeof PHASES)[number];

/** How far the loop goes before it rests. */
export type Stride = "phase" | "step" | "run";

export interface Choice {
  skill: Skill;
  args?: Args | undefined;
  assumes: readonly string[];
  /** Undefined for a skill that was picked by hand or found running. */
  decision?: Decision;
}

/** Why the loop came to rest before the end of its stride. */
export type LoopStop =
  | { reason: "goal_reached" | "no_candidates" | "max_iterations" | "user_aborted" }
  | { reason: "execution_failure"; skill: string }
  | { reason: "refused"; skill: string; reasons: readonly Reason[] }
  | { reason: "breakpoint"; hit: BreakpointHit }
  | { reason: "error"; error: unknown };

export interface LoopState {
  host: LoopHost;
  stride: Stride;
  /** The phase to do next. */
  phase: Phase;
  choice: Choice | undefined;
  stop: LoopStop | undefined;
  /** Choices made since the loop last rested. */
  iterations: number;
  /** The action that the loop rested in front of, by its key. Its breakpoints have had their turn. */
  resumedAt: string | undefined;
  /** The world when facts with breakpoints were last looked at. */
  watched: World | undefined;
  /** The action of the last step, by its key, if it succeeded and changed nothing. */
  futile: string | undefined;
}

/** Does one phase, and gives what changes in the loop. */
type PhaseWork = (state: LoopState, signal: AbortSignal) => Promise<Partial<LoopState>>;

export const BETWEEN_STEPS = { phase: "choose", choice: undefined } as const;

export const actionOf = ({ skill, args }: Choice): Action => bindAction(skill, args);

/** An action that has started and not ended: `choice` if it is given, else the oldest. */
export function runningChoice(host: LoopHost, choice?: Choice): Choice | undefined {
  const { project, world } = host.situation();
  const key = choice ? actionKey(actionOf(choice)) : world.running.keys().next().value;
  const action = key !== undefined && world.running.has(key) ? actionOfKey(project, key) : undefined;
  const plan = livePlan(world);
  const step = plan?.event.steps[plan.stepsDone];
  const assumes = (step && loggedActionKey(project, step) === key && step.assumes) || [];
  return action && { skill: action.skill, args: argsOf(action), assumes };
}

function chosen({ choice }: LoopState): Choice {
  if (!choice) throw new Error("The loop has not chosen a skill.");
  return choice;
}

function breakAtReplan({ host }: LoopState, { policy, isLogged }: Decision): LoopStop | undefined {
  const { project, world } = host.situation();
  const isWatched = host.settings().breakpoints.replan && !isLogged && policy !== "greedy";
  const causes = isWatched ? replanCauses(project, world, policy) : [];
  return causes.length > 0 ? { reason: "breakpoint", hit: { kind: "replan", causes } } : undefined;
}

function breakBefore(state: LoopState, action: Action, decision: Decision): LoopStop | undefined {
  if (state.stride !== "run" || state.resumedAt === actionKey(action)) return undefined;
  const skill = action.skill.name;
  const isMarked = state.host.settings().breakpoints.skills.includes(skill);
  return (
    breakAtReplan(state, decision) ?? (isMarked ? { reason: "breakpoint", hit: { kind: "skill", skill } } : undefined)
  );
}

/** A wait is a step of its own, with no gate and nothing to write back. The loop then chooses anew. */
async function wait(
  state: LoopState,
  decision: Decision,
  ms: number,
  signal: AbortSignal,
): Promise<Partial<LoopState>> {
  const { host, iterations } = state;
  // A run that has just set out has had this breakpoint already.
  const stop = iterations > 0 ? breakAtReplan(state, decision) : undefined;
  if (stop) return { stop };
  const { project } = host.situation();
  await host.append((world) => (signal.aborted ? [] : [newPlanEvent(project, world, decision) ?? []].flat()));
  if (!signal.aborted) await host.wait(ms, signal);
  const { world: watched } = host.situation();
  return { ...BETWEEN_STEPS, stop: breakAfter(state), watched, iterations: iterations + 1, futile: undefined };
}

const choose: PhaseWork = async (state, signal) => {
  const { host, stride, iterations, futile } = state;
  const decision = await host.decide(stride !== "run", signal);
  const { args, waitMs, basis } = decision;
  if (basis === "goal-reached") return { stop: { reason: "goal_reached" } };
  const isSpent = iterations >= host.settings().maxIterations;
  if (waitMs) return isSpent ? { stop: { reason: "max_iterations" } } : wait(state, decision, waitMs, signal);
  const skill = decision.skill === undefined ? undefined : host.situation().project.skills.get(decision.skill);
  const action = skill && bindAction(skill, args);
  if (!action || actionKey(action) === futile) return { stop: { reason: "no_candidates" } };
  if (isSpent) return { stop: { reason: "max_iterations" } };
  const step = decision.plan?.steps[0];
  const stop = breakBefore(state, action, decision);
  return {
    // A run has no rest after the gate, and `execute` asks it anyway.
    phase: stride === "run" && !stop ? "execute" : "gate",
    choice: { skill, args, assumes: step?.skill === skill.name ? step.assumes : [], decision },
    stop,
    iterations: iterations + 1,
    resumedAt: undefined,
  };
};

/** Handles a closed gate: a run chooses again, and someone who is stepping is told why. */
function refuse(state: LoopState, reasons: readonly Reason[]): Partial<LoopState> {
  if (state.stride === "run") return BETWEEN_STEPS;
  return { ...BETWEEN_STEPS, stop: { reason: "refused", skill: formatAction(actionOf(chosen(state))), reasons } };
}

const gate: PhaseWork = async (state) => {
  const { project, world } = state.host.situation();
  const { allowed, reasons } = check(project, world, actionOf(chosen(state)));
  return allowed ? { phase: "execute" } : refuse(state, reasons);
};

const execute: PhaseWork = async (state, signal) => {
  const { decision } = chosen(state);
  const action = actionOf(chosen(state));
  const { project } = state.host.situation();
  let reasons: readonly Reason[] = [];
  await state.host.append((world) => {
    // Asked again here, where nothing can come between the answer and the start.
    reasons = check(project, world, action).reasons;
    if (signal.aborted || reasons.length > 0) return [];
    const plan = decision && newPlanEvent(project, world, decision);
    return [...(plan ? [plan] : []), { at: world.clock, type: "start", ...namedAction(action) }];
  });
  return reasons.length > 0 ? refuse(state, reasons) : { phase: "writeBack" };
};

function changedNothing(project: Project, before: World, after: World, skill: Skill): boolean {
  return [...skill.observes, ...skill.postconditions.map(({ key }) => key)].every((key) => {
    const [was, is] = [before, after].map((world) => JSON.stringify(beliefOf(project, world, key)));
    return was === is;
  });
}

function breakAfter({ host, stride, watched }: LoopState): LoopStop | undefined {
  if (stride !== "run" || !watched) return undefined;
  const { project, world } = host.situation();
  for (const key of host.settings().breakpoints.facts) {
    const [was, is] = [beliefOf(project, watched, key), beliefOf(project, world, key)];
    if (was.status === is.status && was.value === is.value) continue;
    return { reason: "breakpoint", hit: { kind: "fact", key, was, is } };
  }
  return undefined;
}

const writeBack: PhaseWork = async (state, signal) => {
  const { host, stride } = state;
  const { args, assumes } = chosen(state);
  const action = actionOf(chosen(state));
  const { skill } = action;
  const { project, world: before } = host.situation();
  const job: Job = {
    skill,
    args,
    isAttended: stride !== "run",
    // A getter, because a simulation has a hidden world to look at, and never asks.
    get expected() {
      return expectedReadings(project, before, action, assumes);
    },
  };
  const outcome = await host.execute(job, signal);
  if (!outcome) return { stop: { reason: "user_aborted" } };
  await host.append((world) => (signal.aborted ? [] : resultEvents(world, action, outcome)));
  const { world } = host.situation();
  const isFatal = outcome.result === "failed" && host.settings().stopsOnFailure;
  return {
    ...BETWEEN_STEPS,
    stop: isFatal ? { reason: "execution_failure", skill: formatAction(action) } : breakAfter(state),
    watched: world,
    futile:
      outcome.result === "success" && changedNothing(project, before, world, skill) ? actionKey(action) : undefined,
  };
};

export const PHASE_WORK: Record<Phase, PhaseWork> = { choose, gate, execute, writeBack };
