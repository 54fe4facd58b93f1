import {
  type CritiqueEvent,
  DEFAULT_SOURCE,
  type Instant,
  nearestName,
  type Project,
  type Skill,
  stepOf,
  type WorldEvent,
} from "../model";
import { closeCall, hearMessage, openCall } from "./actions/calls";
import { resetSkills, unblock } from "./actions/settle";
import { finishStep, startStep } from "./actions/steps";
import { applyReport, retract, writeValue } from "./belief/write";
import { cycleAfter } from "./cycle";
import { popGoal, pushGoal } from "./goal-stack";
import { loggedCondition } from "./logged-text";
import { signalMachine, startMachine } from "./reactions/machines";
import { adoptPlan, invalidatePlan, livePlan } from "./reactions/plan-watch";
import { passTime, react, reactToAll } from "./reactions/reactions";
import { signalTriggers } from "./reactions/triggers";
import { watchersOf } from "./reactions/watchers";
import { type Listener, note, type Reduction, type Rejection } from "./reduction";
import { cloneWorld, emptyWorld, type World } from "./world";
import { restoreWorld } from "./world-state";

function unknownSkill({ project }: Reduction, name: string): Rejection {
  return { reason: "unknown-skill", skill: name, near: nearestName(name, project.skills.keys()) };
}

function withSkill(reduction: Reduction, name: string, apply: (skill: Skill) => void): Rejection | undefined {
  const skill = reduction.project.skills.get(name);
  if (!skill) return unknownSkill(reduction, name);
  apply(skill);
  return undefined;
}

function applyCritique(reduction: Reduction, { op, skill = "" }: CritiqueEvent): Rejection | undefined {
  const { world } = reduction;
  const { skipped, forced } = world.critique;
  const plan = livePlan(world);
  const ahead = plan?.event.steps.slice(plan.stepsDone).map((step) => step.skill) ?? [];
  if (op === "accept") {
    if (plan) world.plan = { ...plan, isAccepted: true };
    return undefined;
  }
  if (op === "reset") {
    world.critique = { skipped: [], forced: undefined };
    invalidatePlan(reduction, { kind: "critique-reset" });
    return undefined;
  }
  return withSkill(reduction, skill, () => {
    const others = skipped.filter((name) => name !== skill);
    if (op === "skip") {
      world.critique = { skipped: [...others, skill], forced: forced === skill ? undefined : forced };
      if (ahead.includes(skill)) invalidatePlan(reduction, { kind: "skipped", skill });
    } else {
      world.critique = { skipped: others, forced: skill };
      if (ahead[0] !== skill) invalidatePlan(reduction, { kind: "forced", skill });
    }
  });
}

function applyEvent(reduction: Reduction, event: WorldEvent): Rejection | undefined {
  const { project, world } = reduction;
  switch (event.type) {
    case "observe":
    case "infer":
      return applyReport(reduction, event);
    case "retract":
      return retract(reduction, event.key, event.source ?? DEFAULT_SOURCE);
    case "start":
      return withSkill(reduction, event.skill, (skill) => startStep(reduction, stepOf(skill)));
    case "skill":
      return withSkill(reduction, event.skill, (skill) => finishStep(reduction, stepOf(skill), event));
    case "unblock":
      // An imported state may block a skill that the project does not have.
      if (!world.blocked.has(event.skill) && !project.skills.has(event.skill))
        return unknownSkill(reduction, event.skill);
      unblock(world, event.skill);
      break;
    case "critique":
      return applyCritique(reduction, event);
    case "goal": {
      const conditions = (event.conditions ?? []).map(loggedCondition);
      if (event.op === "pop") popGoal(reduction);
      else if (event.op === "push") pushGoal(world, conditions);
      else world.goals = [{ conditions, trigger: undefined }];
      break;
    }
    case "signal":
      signalTriggers(reduction, event.name);
      react(
        reduction,
        project.machines.filter((machine) => signalMachine(reduction, machine, event.name)),
      );
      break;
    case "plan":
      adoptPlan(reduction, event);
      break;
    case "reset":
      resetSkills(reduction);
      invalidatePlan(reduction, { kind: "skills-reset" });
      break;
    case "restore":
      restoreWorld(reduction, event);
      invalidatePlan(reduction, { kind: "restored" });
      break;
    case "message":
      hearMessage(reduction, event);
      break;
    case "tool_call":
      openCall(reduction, event);
      break;
    case "tool_result":
      closeCall(reduction, event);
      break;
  }
  return undefined;
}

function beginReduction(project: Project, world: World, listener: Listener): Reduction {
  return { project, world, listener, watched: watchersOf(project), touched: new Set(), seq: world.position };
}

/** The world before the first event. `startedAt` is the log's first time. */
export function initialWorld(project: Project, startedAt: Instant, listener: Listener = {}): World {
  const reduction = beginReduction(project, emptyWorld(startedAt), listener);
  const author = { kind: "initial", source: "initial", at: startedAt, confidence: 1 } as const;
  for (const key of project.initial) writeValue(reduction, key, true, author);
  for (const { key, initial } of project.facts.values()) {
    if (initial !== undefined) writeValue(reduction, key, initial, author);
  }
  for (const machine of project.machines) startMachine(reduction, machine);
  reactToAll(reduction, project.machines);
  return reduction.world;
}

/** Applies `events[from..to)` to a draft that the caller owns. */
export function reduceDraft(
  project: Project,
  draft: World,
  events: readonly WorldEvent[],
  listener: Listener = {},
  from = 0,
  to = events.length,
): void {
  const reduction = beginReduction(project, draft, listener);
  for (let index = from; index < to; index++) {
    const event = events[index] as WorldEvent;
    reduction.seq = draft.position + 1;
    const call = event.type === "tool_result" && event.call !== undefined ? draft.calls.get(event.call) : undefined;
    listener.before?.(event, reduction.seq, call);
    passTime(reduction, event.at);
    const rejection = applyEvent(reduction, event);
    if (rejection) note(reduction, { kind: "rejected", ...rejection });
    if (event.type !== "observe") draft.cycle = cycleAfter(draft.cycle, event, reduction.seq);
    react(reduction);
    draft.position = reduction.seq;
    listener.after?.(event, reduction.seq, call);
  }
}

/** Lets time pass in a draft that the caller owns, without an event. */
export function advanceDraft(project: Project, draft: World, until: Instant, listener: Listener = {}): void {
  const reduction = beginReduction(project, draft, listener);
  reduction.seq = draft.position + 1;
  passTime(reduction, until);
}

/** The world after more events. The given one is left as it is. */
export function reduce(project: Project, world: World, events: readonly WorldEvent[], listener?: Listener): World {
  const draft = cloneWorld(world);
  reduceDraft(project, draft, events, listener);
  return draft;
}
