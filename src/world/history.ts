import type { Instant, Project, Value } from "../model";
import { type Belief, beliefOf } from "./belief/belief";
import { type FactRecord, type Report, staleAt } from "./belief/report";
import { emptyWorld, type Invalidation } from "./world";

/** The time between two writes to a fact, in which its belief only ages. The last one never ends. */
export interface Stretch {
  from: Instant;
  until: Instant;
  record: FactRecord | undefined;
}

/** Undefined is unknown. */
export interface ValueChange {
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

/** When a record was reported. What it said is read from the log when it is wanted. */
export type ReportMark = Pick<Report, "seq" | "at" | "source">;

/** Bounded, however long the log. In place of a record it holds a digest. */
export interface FactHistory {
  /** Over the whole log. A long one is thinned to its extremes and gaps, so its stretches need not meet. */
  stretches: Stretch[];
  /** Up to the position asked for, as are the plans. */
  lastChange: ValueChange | undefined;
  /** The latest few, newest first. */
  plans: RestingPlan[];
  planCount: number;
  /** The latest reports of a record, newest first. */
  reports: ReportMark[];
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
