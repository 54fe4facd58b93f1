import { type Condition, formatCondition, formatValue, type PlanEvent, type SkillEvent } from "../../model";
import { beliefOf } from "../belief/belief";
import { allHold, truthOf } from "../conditions";
import { loggedCondition } from "../logged-text";
import { note, type Reduction } from "../reduction";
import { type FollowedPlan, goalOf, type World } from "../world";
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
  const needs = event.dependencies.flatMap(({ from, to }, index) =>
    from < stepsDone && to >= firstWaiting ? (conditions[index] ?? []) : [],
  );
  if (!plan.invalidation) return needs;
  const lost = [plan.invalidation, ...plan.laterCauses].map(({ key }) => key);
  return needs.filter(({ key }) => !lost.includes(key));
}

export function invalidatePlan(reduction: Reduction, text: string, key?: string): void {
  const { world } = reduction;
  const plan = unfinishedPlan(world);
  if (!plan) return;
  const { invalidation, laterCauses } = plan;
  const cause = { at: world.clock, text, key };
  if (!invalidation) {
    world.plan = { ...plan, invalidation: cause };
    note(reduction, { kind: "plan-invalidated", planSeq: plan.seq, text });
  } else if (![invalidation, ...laterCauses].some((known) => known.text === text)) {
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
    isStepRunning: false,
    isAccepted: false,
    trigger: world.goals.at(-1)?.trigger,
    invalidation: undefined,
    laterCauses: [],
  };
}

export function followStart({ world }: Reduction, skill: string): void {
  const plan = unfinishedPlan(world);
  if (plan?.event.steps[plan.stepsDone]?.skill === skill) world.plan = { ...plan, isStepRunning: true };
}

export function followResult(reduction: Reduction, { skill, result }: SkillEvent): void {
  const plan = unfinishedPlan(reduction.world);
  const index = plan?.event.steps.findIndex((step, index) => index >= plan.stepsDone && step.skill === skill) ?? -1;
  if (!plan || index < 0) return;
  if (result === "failed") invalidatePlan(reduction, `${skill} failed`);
  else if (result === "partial") invalidatePlan(reduction, `${skill} only partly succeeded`);
  else if (index === plan.stepsDone) reduction.world.plan = { ...plan, stepsDone: index + 1, isStepRunning: false };
  else if (!plan.invalidation) invalidatePlan(reduction, `${skill} ran out of turn`);
}

function describeLoss({ project, world }: Reduction, condition: Condition): string {
  const { key } = condition;
  const { status, value } = beliefOf(project, world, key);
  if (status === "stale") return `${key} went stale`;
  if (value === undefined) return `${key} became unknown`;
  return status === "uncertain" ? `${key} became uncertain` : `${key} turned out to be ${formatValue(value)}`;
}

/** Says so if the plan was for a trigger's goal, and that has been reached and popped. */
function describeReturn({ project, world }: Reduction, { trigger, event }: FollowedPlan): string | undefined {
  if (trigger === undefined || world.goals.some((frame) => frame.trigger === trigger)) return undefined;
  return allHold(project, world, event.goal.map(loggedCondition))
    ? `the goal that ${trigger} set was reached`
    : undefined;
}

export function checkPlan(reduction: Reduction): void {
  const { project, world } = reduction;
  const { plan } = world;
  if (!plan) return;
  if (!unfinishedPlan(world)) {
    // No step is dropped, so nothing is noted, but the next plan has this for its cause.
    const text = plan.invalidation ? undefined : describeReturn(reduction, plan);
    if (text) world.plan = { ...plan, invalidation: { at: world.clock, text } };
  } else if (goalOf(project, world).map(formatCondition).join() !== plan.event.goal.join()) {
    const trigger = world.goals.at(-1)?.trigger;
    const change = trigger === undefined ? "the goal changed" : `${trigger} set a new goal`;
    const text = describeReturn(reduction, plan) ?? change;
    invalidatePlan(reduction, text);
  } else {
    for (const need of watchedNeeds(world)) {
      if (truthOf(project, world, need) !== "true") invalidatePlan(reduction, describeLoss(reduction, need), need.key);
    }
  }
}
