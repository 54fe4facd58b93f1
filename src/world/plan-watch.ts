import { type Condition, formatCondition, formatValue, type PlanEvent, type SkillEvent } from "../model";
import { beliefOf } from "./belief";
import { truthOf } from "./gate";
import { loggedCondition } from "./logged-text";
import { note, type Reduction } from "./reduction";
import { type FollowedPlan, goalOf, type World } from "./world";

const parsedConditions = new WeakMap<PlanEvent, Condition[]>();
const NONE: readonly Condition[] = [];

/** The logged plan, unless it is finished or has been invalidated. */
export function livePlan({ plan }: World): FollowedPlan | undefined {
  return plan && !plan.invalidation && plan.stepsDone < plan.event.steps.length ? plan : undefined;
}

/** What the rest of the live plan needs of the world as it is now. */
export function planNeeds(world: World): readonly Condition[] {
  const plan = livePlan(world);
  if (!plan) return NONE;
  const { event, stepsDone, isStepRunning } = plan;
  const conditions =
    parsedConditions.get(event) ?? event.dependencies.map(({ condition }) => loggedCondition(condition));
  parsedConditions.set(event, conditions);
  const firstWaiting = stepsDone + (isStepRunning ? 1 : 0);
  return event.dependencies.flatMap(({ from, to }, index) =>
    from < stepsDone && to >= firstWaiting ? (conditions[index] ?? []) : [],
  );
}

export function invalidatePlan(reduction: Reduction, text: string, key?: string): void {
  const { world, seq } = reduction;
  const plan = livePlan(world);
  if (!plan) return;
  world.plan = { ...plan, invalidation: { at: world.clock, seq, text, key } };
  note(reduction, { kind: "plan-invalidated", planSeq: plan.seq, text });
}

export function adoptPlan({ world, seq }: Reduction, event: PlanEvent): void {
  world.previousPlan = world.plan;
  world.plan = { seq, event, stepsDone: 0, isStepRunning: false, isAccepted: false, invalidation: undefined };
}

export function followStart({ world }: Reduction, skill: string): void {
  const plan = livePlan(world);
  if (plan?.event.steps[plan.stepsDone]?.skill === skill) world.plan = { ...plan, isStepRunning: true };
}

export function followResult(reduction: Reduction, { skill, result }: SkillEvent): void {
  const plan = livePlan(reduction.world);
  const index = plan?.event.steps.findIndex((step, index) => index >= plan.stepsDone && step.skill === skill) ?? -1;
  if (!plan || index < 0) return;
  if (result === "failed") invalidatePlan(reduction, `${skill} failed`);
  else if (result === "partial") invalidatePlan(reduction, `${skill} only partly succeeded`);
  else if (index > plan.stepsDone) invalidatePlan(reduction, `${skill} ran out of turn`);
  else reduction.world.plan = { ...plan, stepsDone: index + 1, isStepRunning: false };
}

function describeLoss({ project, world }: Reduction, condition: Condition): string {
  const { key } = condition;
  const { status, value } = beliefOf(project, world, key);
  if (status === "stale") return `${key} went stale`;
  if (value === undefined) return `${key} became unknown`;
  return status === "uncertain" ? `${key} became uncertain` : `${key} turned out to be ${formatValue(value)}`;
}

export function checkPlan(reduction: Reduction): void {
  const { project, world } = reduction;
  const plan = livePlan(world);
  if (!plan) return;
  if (goalOf(project, world).map(formatCondition).join() !== plan.event.goal.join()) {
    const trigger = world.goals.at(-1)?.trigger;
    invalidatePlan(reduction, trigger === undefined ? "the goal changed" : `${trigger} set a new goal`);
    return;
  }
  const lost = planNeeds(world).find((condition) => truthOf(project, world, condition) !== "true");
  if (lost) invalidatePlan(reduction, describeLoss(reduction, lost), lost.key);
}
