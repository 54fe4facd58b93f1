import { type Project, type Skill, stepOf } from "../model";
import { beliefOf, check, livePlan, type Reason, type World } from "../world";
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
  /** The skill that the loop rested in front of. Its breakpoints have had their turn. */
  resumedAt: string | undefined;
  /** The world when facts with breakpoints were last looked at. */
  watched: World | undefined;
  /** The skill of the last step, if it succeeded and changed nothing. */
  futile: string | undefined;
}

/** Does one phase, and gives what changes in the loop. */
type PhaseWork = (state: LoopState, signal: AbortSignal) => Promise<Partial<LoopState>>;

export const BETWEEN_STEPS = { phase: "choose", choice: undefined } as const;

/** A skill that has started and not ended: `name` if it is given, else the oldest. */
export function runningChoice(host: LoopHost, name?: string): Choice | undefined {
  const { project, world } = host.situation();
  const wanted = name ?? world.running.keys().next().value;
  const skill = wanted !== undefined && world.running.has(wanted) ? project.skills.get(wanted) : undefined;
  const plan = livePlan(world);
  const step = plan?.event.steps[plan.stepsDone];
  return skill && { skill, assumes: (step?.skill === skill.name && step.assumes) || [] };
}

function chosen({ choice }: LoopState): Choice {
  if (!choice) throw new Error("The loop has not chosen a skill.");
  return choice;
}

function breakBefore({ host, stride, resumedAt }: LoopState, skill: string, decision: Decision): LoopStop | undefined {
  if (stride !== "run" || resumedAt === skill) return undefined;
  const { skills, replan } = host.settings().breakpoints;
  const { policy, isLogged } = decision;
  const { project, world } = host.situation();
  const causes = replan && !isLogged && policy !== "greedy" ? replanCauses(project, world, policy) : [];
  if (causes.length > 0) return { reason: "breakpoint", hit: { kind: "replan", causes } };
  return skills.includes(skill) ? { reason: "breakpoint", hit: { kind: "skill", skill } } : undefined;
}

const choose: PhaseWork = async (state, signal) => {
  const { host, stride, iterations, futile } = state;
  const decision = await host.decide(stride !== "run", signal);
  if (decision.basis === "goal-reached") return { stop: { reason: "goal_reached" } };
  const skill = decision.skill === undefined ? undefined : host.situation().project.skills.get(decision.skill);
  if (!skill || skill.name === futile) return { stop: { reason: "no_candidates" } };
  if (iterations >= host.settings().maxIterations) return { stop: { reason: "max_iterations" } };
  const step = decision.plan?.steps[0];
  return {
    phase: "gate",
    choice: { skill, assumes: step?.skill === skill.name ? step.assumes : [], decision },
    stop: breakBefore(state, skill.name, decision),
    iterations: iterations + 1,
    resumedAt: undefined,
  };
};

/** Handles a closed gate: a run chooses again, and someone who is stepping is told why. */
function refuse(state: LoopState, reasons: readonly Reason[]): Partial<LoopState> {
  if (state.stride === "run") return BETWEEN_STEPS;
  return { ...BETWEEN_STEPS, stop: { reason: "refused", skill: chosen(state).skill.name, reasons } };
}

const gate: PhaseWork = async (state) => {
  const { project, world } = state.host.situation();
  const { allowed, reasons } = check(project, world, stepOf(chosen(state).skill));
  return allowed ? { phase: "execute" } : refuse(state, reasons);
};

const execute: PhaseWork = async (state, signal) => {
  const { skill, decision } = chosen(state);
  const { project } = state.host.situation();
  let reasons: readonly Reason[] = [];
  await state.host.append((world) => {
    // Asked again here, where nothing can come between the answer and the start.
    reasons = check(project, world, stepOf(skill)).reasons;
    if (signal.aborted || reasons.length > 0) return [];
    const plan = decision && newPlanEvent(project, world, decision);
    return [...(plan ? [plan] : []), { at: world.clock, type: "start", skill: skill.name }];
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
  const { skill, assumes } = chosen(state);
  const { project, world: before } = host.situation();
  const job: Job = {
    skill,
    isAttended: stride !== "run",
    // A getter, because a simulation has a hidden world to look at, and never asks.
    get expected() {
      return expectedReadings(project, before, skill, assumes);
    },
  };
  const outcome = await host.execute(job, signal);
  if (!outcome) return { stop: { reason: "user_aborted" } };
  await host.append((world) => (signal.aborted ? [] : resultEvents(world, skill, outcome)));
  const { world } = host.situation();
  const isFatal = outcome.result === "failed" && host.settings().stopsOnFailure;
  return {
    ...BETWEEN_STEPS,
    stop: isFatal ? { reason: "execution_failure", skill: skill.name } : breakAfter(state),
    watched: world,
    futile: outcome.result === "success" && changedNothing(project, before, world, skill) ? skill.name : undefined,
  };
};

export const PHASE_WORK: Record<Phase, PhaseWork> = { choose, gate, execute, writeBack };
