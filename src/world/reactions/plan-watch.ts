import {
  type Action,
  actionKey,
  type Condition,
  formatAction,
  formatCondition,
  keysOf,
  labelOf,
  type PlanEvent,
  type SkillResult,
} from "../../model";
import { unmetOf } from "../actions/check";
import { loggedActionKey } from "../actions/named";
import { beliefOf } from "../belief/belief";
import { allHold, truthOf } from "../conditions";
import { loggedCondition } from "../logged-text";
import { note, type Reduction } from "../reduction";
import { type FollowedPlan, goalOf, type Invalidation, type World } from "../world";
import { lapsesAhead } from "./plan-lapses";

const parsedConditions = new WeakMap<PlanEvent, Condition[]>();
const NONE: readonly Condition[] = [];

/** The logged plan, unless it is finished. An invalidated one is still watched, so that every cause can be told. */
const unfinishedPlan = ({ plan }: World): FollowedPlan | undefined =>
  plan && plan.stepsDone < plan.event.steps.length ? plan : undefined;

/** The logged plan, unless it is finished or has been invalidated. */
export const livePlan = (world: World): FollowedPlan | undefined =>
  world.plan?.invalidation ? undefined : unfinishedPlan(world);

/** What the rest of the live plan needs of the world as it is now. */
export const planNeeds = (world: World): readonly Condition[] => (livePlan(world) ? watchedNeeds(world) : NONE);

/** The same for a plan that may have been invalidated, without the facts that it has lost already. */
export function watchedNeeds(world: World): readonly Condition[] {
  const plan = unfinishedPlan(world);
  if (!plan) return NONE;
  const { event, stepsDone, isStepRunning } = plan;
  const conditions =
    parsedConditions.get(event) ?? event.dependencies.map(({ condition }) => loggedCondition(condition));
  parsedConditions.set(event, conditions);
  const firstWaiting = stepsDone + (isStepRunning ? 1 : 0);
  const needs = conditions.filter((_, index) => {
    const { from, to } = event.dependencies[index] as PlanEvent["dependencies"][number];
    return from < stepsDone && to >= firstWaiting;
  });
  if (!plan.invalidation) return needs;
  const lost = [plan.invalidation, ...plan.laterCauses].flatMap((cause) => ("key" in cause ? cause.key : []));
  return needs.filter((need) => !keysOf([need]).some((key) => lost.includes(key)));
}

/** Whether a cause has been recorded already, at whatever time. */
const isRepeat = (known: Record<string, unknown>, cause: Invalidation): boolean =>
  Object.entries(cause).every(([field, value]) => known[field] === value);

export function invalidatePlan(reduction: Reduction, found: Invalidation): void {
  const { world } = reduction;
  const plan = unfinishedPlan(world);
  if (!plan) return;
  const { invalidation, laterCauses } = plan;
  const cause = { ...found, at: world.clock };
  if (!invalidation) {
    world.plan = { ...plan, invalidation: cause };
    note(reduction, { kind: "plan-invalidated", planSeq: plan.seq, invalidation: found });
  } else if (![invalidation, ...laterCauses].some((known) => isRepeat(known, found))) {
    world.plan = { ...plan, laterCauses: [...laterCauses, cause] };
  }
}

export function adoptPlan({ project, world, seq }: Reduction, event: PlanEvent): void {
  const live = livePlan(world);
  world.previousPlan = live ? { ...live, laterCauses: lapsesAhead(project, world, live) } : world.plan;
  world.plan = {
    seq,
    event,
    stepsDone: 0,
    since: world.clock,
    isStepRunning: false,
    isAccepted: false,
    trigger: world.goals.at(-1)?.trigger,
    invalidation: undefined,
    laterCauses: [],
  };
}

export function followStart({ project, world }: Reduction, action: Action): void {
  const plan = unfinishedPlan(world);
  const next = plan?.event.steps[plan.stepsDone];
  if (plan && next && loggedActionKey(project, next) === actionKey(action))
    world.plan = { ...plan, isStepRunning: true };
}

export function followResult(reduction: Reduction, action: Action, result: SkillResult): void {
  const plan = unfinishedPlan(reduction.world);
  const index =
    plan?.event.steps.findIndex(
      (step, index) =>
        index >= plan.stepsDone &&
        step.skill === action.skill.name &&
        loggedActionKey(reduction.project, step) === actionKey(action),
    ) ?? -1;
  if (!plan || index < 0) return;
  const skill = formatAction(action);
  if (result !== "success") invalidatePlan(reduction, { kind: result, skill });
  else if (index === plan.stepsDone)
    reduction.world.plan = { ...plan, stepsDone: index + 1, since: reduction.world.clock, isStepRunning: false };
  else if (!plan.invalidation) invalidatePlan(reduction, { kind: "out-of-turn", skill });
}

function lossOf({ project, world }: Reduction, need: Condition): Invalidation {
  const [unmet] = unmetOf(project, world, [need]);
  const heardAt = (read: string): number =>
    Math.max(-1, ...(world.facts.get(read)?.reports.map(({ seq }) => seq) ?? []));
  // Of the facts that a rule reads, the one that was reported last is taken to have broken it.
  const [newest] = unmet?.keys.toSorted((a, b) => heardAt(b) - heardAt(a)) ?? [];
  const key = unmet?.cause?.kind === "fact" ? unmet.cause.key : (newest ?? labelOf(need));
  const { status, value } = beliefOf(project, world, key);
  if (status === "stale") return { kind: "lost", key, status };
  if (value === undefined) return { kind: "lost", key, status: "unknown" };
  return status === "uncertain" ? { kind: "lost", key, status } : { kind: "contradicted", key, value };
}

/** The cause that applies when the plan was for a trigger's goal, and that has been reached and popped. */
function poppedGoalOf({ project, world }: Reduction, { trigger, event }: FollowedPlan): Invalidation | undefined {
  if (trigger === undefined || world.goals.some((frame) => frame.trigger === trigger)) return undefined;
  return allHold(project, world, event.goal.map(loggedCondition)) ? { kind: "goal-popped", trigger } : undefined;
}

export function checkPlan(reduction: Reduction): void {
  const { project, world } = reduction;
  const { plan } = world;
  if (!plan) return;
  if (!unfinishedPlan(world)) {
    // No step is dropped, so nothing is noted, but the next plan has this for its cause.
    const popped = plan.invalidation ? undefined : poppedGoalOf(reduction, plan);
    if (popped) world.plan = { ...plan, invalidation: { ...popped, at: world.clock } };
  } else if (goalOf(project, world).map(formatCondition).join() !== plan.event.goal.join()) {
    const trigger = world.goals.at(-1)?.trigger;
    const change: Invalidation = trigger === undefined ? { kind: "goal-changed" } : { kind: "goal-pushed", trigger };
    invalidatePlan(reduction, poppedGoalOf(reduction, plan) ?? change);
  } else {
    for (const need of watchedNeeds(world)) {
      if (truthOf(project, world, need) !== "true") invalidatePlan(reduction, lossOf(reduction, need));
    }
  }
}
