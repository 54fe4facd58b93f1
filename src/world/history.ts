import { type Instant, type PlanEvent, type Project, type Value, valuesDiffer } from "../model";
import { type Belief, beliefOf } from "./belief/belief";
import { cloneRecord, staleAt } from "./belief/report";
import { loggedCondition } from "./logged-text";
import { initialWorld, reduceDraft } from "./reducer";
import type { Listener } from "./reduction";
import type { Replay } from "./replay";
import { type RatedStretch, type Stretch, thinned } from "./thinning";
import { emptyWorld, type Invalidation, type World } from "./world";

/** Undefined is unknown. */
interface ValueChange {
  seq: number;
  at: Instant;
  from: Value | undefined;
  to: Value | undefined;
}

/** A logged plan that depended on the fact. */
export interface RestingPlan {
  seq: number;
  at: Instant;
  /** `step` counts from 1. Without a skill, it was the goal that needed the condition. */
  needs: { condition: string; step: number; skill: string | undefined }[];
  /** Why the plan was given up, if it was. */
  dropped: { seq: number; invalidation: Invalidation } | undefined;
}

/** Bounded, however long the log. */
export interface FactHistory {
  /** Over the whole log. A long one is thinned to its extremes and gaps, so its stretches need not meet. */
  stretches: Stretch[];
  /** Up to the position asked for, as are the plans. */
  lastChange: ValueChange | undefined;
  /** The latest few, newest first. */
  plans: RestingPlan[];
  planCount: number;
}

const STRETCHES_BETWEEN_THINNINGS = 800;
const MOST_PLANS = 12;

/** Follows one fact through a log. It reads each event once, so a growing log costs only its new events. */
export class FactChronicle {
  readonly replay: Replay;
  readonly key: string;
  readonly startedAt: Instant;
  readonly #draft: World;
  readonly #changes: ValueChange[] = [];
  readonly #plans: RestingPlan[] = [];
  #ended: RatedStretch[] = [];
  #current: RatedStretch;
  #thinsAt = STRETCHES_BETWEEN_THINNINGS;

  constructor(replay: Replay, key: string) {
    this.replay = replay;
    this.key = key;
    this.startedAt = replay.clockAt(0);
    this.#draft = initialWorld(replay.project, this.startedAt);
    this.#current = this.#beginStretch();
  }

  #beginStretch(): RatedStretch {
    const held = this.#draft.facts.get(this.key);
    const record = held && cloneRecord(held);
    const stretch = { from: this.#draft.clock, until: Number.POSITIVE_INFINITY, record };
    return { stretch, belief: beliefOf(this.replay.project, this.#draft, this.key) };
  }

  #noteWrite(seq: number): void {
    const at = this.#draft.clock;
    const { stretch, belief } = this.#current;
    if (at > stretch.from) this.#ended.push({ stretch: { ...stretch, until: at }, belief });
    if (this.#ended.length >= this.#thinsAt) {
      this.#ended = thinned(this.#ended, this.startedAt);
      this.#thinsAt = this.#ended.length + STRETCHES_BETWEEN_THINNINGS;
    }
    this.#current = this.#beginStretch();
    const [from, to] = [belief.value, this.#current.belief.value];
    if (valuesDiffer(from, to)) this.#changes.push({ seq, at, from, to });
  }

  #notePlan(seq: number, { at, steps, dependencies }: PlanEvent): void {
    const needs = dependencies
      .filter(({ condition }) => loggedCondition(condition).key === this.key)
      .map(({ condition, to }) => ({ condition, step: to + 1, skill: steps[to]?.skill }));
    if (needs.length > 0) this.#plans.push({ seq, at, needs, dropped: undefined });
  }

  /** Reads at most `count` more events, and says whether that was the last of them. */
  readOn(count: number): boolean {
    const { project, events } = this.replay;
    const [from, to] = [this.#draft.position, Math.min(events.length, this.#draft.position + count)];
    for (let index = from; index < to; index++) {
      const event = events[index];
      if (event?.type === "plan") this.#notePlan(index + 1, event);
    }
    const listener: Listener = {
      wrote: (key, seq) => key === this.key && this.#noteWrite(seq),
      note: (note) => {
        if (note.kind !== "plan-invalidated") return;
        const plan = this.#plans.findLast(({ seq }) => seq <= note.planSeq);
        if (plan?.seq === note.planSeq) plan.dropped = { seq: note.seq, invalidation: note.invalidation };
      },
    };
    reduceDraft(project, this.#draft, events, listener, from, to);
    return to === events.length;
  }

  historyAt(position: number): FactHistory {
    const planCount = this.#plans.findLastIndex(({ seq }) => seq <= position) + 1;
    const plans = this.#plans.slice(Math.max(0, planCount - MOST_PLANS), planCount).reverse();
    return {
      stretches: [...this.#ended, this.#current].map(({ stretch }) => stretch),
      lastChange: this.#changes.findLast(({ seq }) => seq <= position),
      plans: plans.map((plan) =>
        plan.dropped && plan.dropped.seq > position ? { ...plan, dropped: undefined } : plan,
      ),
      planCount,
    };
  }
}

export interface BeliefSample {
  at: Instant;
  belief: Belief;
}

/** Each write and each expiry is sampled on both sides, so that a jump is drawn upright. */
export function sampleBelief(
  project: Project,
  key: string,
  stretches: readonly Stretch[],
  lastAt: Instant,
  stepMs: number,
): BeliefSample[] {
  const world = emptyWorld(0);
  return stretches.flatMap(({ from, until, record }) => {
    const end = Math.min(until, lastAt);
    const expiries = record?.reports.map((report) => staleAt(record.spec, report)) ?? [];
    const steps = Array.from({ length: Math.floor((end - from) / stepMs) }, (_, step) => from + (step + 1) * stepMs);
    const times = new Set([from, ...steps, ...expiries.flatMap((at) => [at - 1, at]), end]);
    world.facts = new Map(record && [[key, record]]);
    return [...times]
      .filter((at) => at >= from && at <= end)
      .sort((a, b) => a - b)
      .map((at) => ({ at, belief: beliefOf(project, world, key, at) }));
  });
}
