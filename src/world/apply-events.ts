import {
  type Action,
  actionKey,
  type CritiqueEvent,
  DEFAULT_SOURCE,
  formatAction,
  type Instant,
  type NamedAction,
  type Project,
  startingValuesOf,
  type WorldEvent,
} from "../model";
import { findAction, isAction, loggedActionKey } from "./actions/named";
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

/** Applies a message, a tool call or its result. It is handed in, since it brings the shell's parser with it. */
type ApplyRecorded = (reduction: Reduction, event: WorldEvent) => void;

function withAction(
  { project }: Reduction,
  named: NamedAction,
  apply: (action: Action) => void,
): Rejection | undefined {
  const found = findAction(project, named);
  if (!isAction(found)) return found;
  apply(found);
  return undefined;
}

function applyCritique(reduction: Reduction, { op, skill: name = "", args }: CritiqueEvent): Rejection | undefined {
  const { project, world } = reduction;
  const { skipped, forced } = world.critique;
  const plan = livePlan(world);
  const ahead = plan?.event.steps.slice(plan.stepsDone).map((step) => loggedActionKey(project, step)) ?? [];
  if (op === "accept") {
    if (plan) world.plan = { ...plan, isAccepted: true };
    return undefined;
  }
  if (op === "reset") {
    world.critique = { skipped: [], forced: undefined };
    invalidatePlan(reduction, { kind: "critique-reset" });
    return undefined;
  }
  return withAction(reduction, { skill: name, args }, (action) => {
    const [key, skill] = [actionKey(action), formatAction(action)];
    const others = skipped.filter((each) => each !== key);
    if (op === "skip") {
      world.critique = { skipped: [...others, key], forced: forced === key ? undefined : forced };
      if (ahead.includes(key)) invalidatePlan(reduction, { kind: "skipped", skill });
    } else {
      world.critique = { skipped: others, forced: key };
      if (ahead[0] !== key) invalidatePlan(reduction, { kind: "forced", skill });
    }
  });
}

function applyEvent(reduction: Reduction, event: WorldEvent, applyRecorded: ApplyRecorded): Rejection | undefined {
  const { project, world } = reduction;
  switch (event.type) {
    case "observe":
    case "infer":
      return applyReport(reduction, event);
    case "retract":
      return retract(reduction, event.key, event.source ?? DEFAULT_SOURCE);
    case "start":
      return withAction(reduction, event, (action) => startStep(reduction, action));
    case "skill":
      return withAction(reduction, event, (action) => finishStep(reduction, action, event));
    case "unblock":
      // An imported state may block a skill that the project does not have.
      if (!world.blocked.has(event.skill))
        return withAction(reduction, event, (action) => unblock(world, actionKey(action)));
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
      for (const step of event.steps) {
        const found = project.skills.has(step.skill) ? findAction(project, step) : undefined;
        if (found && !isAction(found)) return found;
      }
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
    case "tool_call":
    case "tool_result":
      applyRecorded(reduction, event);
      break;
  }
  return undefined;
}

export function beginReduction(project: Project, world: World, listener: Listener): Reduction {
  return { project, world, listener, watched: watchersOf(project), touched: new Set(), seq: world.position };
}

/** The world before the first event. `startedAt` is the log's first time. */
export function initialWorld(project: Project, startedAt: Instant, listener: Listener = {}): World {
  const reduction = beginReduction(project, emptyWorld(startedAt), listener);
  const author = { kind: "initial", source: "initial", at: startedAt, confidence: 1 } as const;
  for (const [key, value] of startingValuesOf(project)) writeValue(reduction, key, value, author);
  for (const machine of project.machines) startMachine(reduction, machine);
  reactToAll(reduction, project.machines);
  return reduction.world;
}

/** Applies `events[from..to)` to a draft that the caller owns. */
export function applyEvents(
  project: Project,
  draft: World,
  events: readonly WorldEvent[],
  listener: Listener,
  applyRecorded: ApplyRecorded,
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
    const rejection = applyEvent(reduction, event, applyRecorded);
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

/** The world at a later time, to read only: it shares its parts with the given one unless something reacts on the way. */
export function worldAt(project: Project, world: World, at: Instant): World {
  if (at <= world.clock) return world;
  if (at < world.quietUntil) return { ...world, clock: at };
  const draft = cloneWorld(world);
  advanceDraft(project, draft, at);
  return draft;
}

function refuseRecorded(_: Reduction, { type }: WorldEvent): void {
  throw new Error(`A ${type} event cannot be supposed.`);
}

/** `reduceDraft` for events that no recording made. */
export function supposeInDraft(
  project: Project,
  draft: World,
  events: readonly WorldEvent[],
  listener: Listener = {},
): void {
  applyEvents(project, draft, events, listener, refuseRecorded);
}

/** `reduce` for events that no recording made, which is all that the page needs. Its first load stays the smaller for it. */
export function supposing(
  project: Project,
  world: World,
  events: readonly WorldEvent[],
  listener: Listener = {},
): World {
  const draft = cloneWorld(world);
  supposeInDraft(project, draft, events, listener);
  return draft;
}
