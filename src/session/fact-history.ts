import { containerOf, digestValue, keysOf, type Project, specOf, valuesDiffer, type WorldEvent } from "../model";
import {
  beliefOf,
  cloneRecord,
  type FactHistory,
  loggedCondition,
  type Note,
  type ReportMark,
  type RestingPlan,
  readRecord,
  type ValueChange,
  type World,
} from "../world";
import { PagedList, type PagedListState } from "./paged-list";
import { Pages } from "./pages";
import type { Projection } from "./projection";
import { type RatedStretch, thinned } from "./thinning";

const STRETCHES_BETWEEN_THINNINGS = 800;
const MOST_PLANS = 12;
const MOST_REPORTS = 1000;

interface HistoryState {
  changes: PagedListState<ValueChange>;
  plans: RestingPlan[];
  reports: PagedListState<ReportMark>;
  ended: RatedStretch[];
  current: RatedStretch;
  thinsAt: number;
}

/** Follows one fact through a log: what was believed when, and which plans rested on it. */
export class FactHistoryBuilder implements Projection<HistoryState> {
  readonly key: string;
  readonly #project: Project;
  readonly #changes: PagedList<ValueChange>;
  readonly #reports: PagedList<ReportMark>;
  #world!: World;
  #state!: HistoryState;

  constructor(project: Project, key: string, pages = new Pages()) {
    this.#changes = new PagedList(pages, "changes");
    this.#reports = new PagedList(pages, "reports");
    this.#project = project;
    this.key = key;
  }

  start(world: World): void {
    this.#world = world;
    this.#state = {
      changes: this.#changes.state,
      plans: [],
      reports: this.#reports.state,
      ended: [],
      current: this.#beginStretch(),
      thinsAt: STRETCHES_BETWEEN_THINNINGS,
    };
  }

  save(): HistoryState {
    return this.#state;
  }

  restore(state: HistoryState): void {
    [this.#state, this.#changes.state, this.#reports.state] = [state, state.changes, state.reports];
  }

  #beginStretch(): RatedStretch {
    const held = this.#world.facts.get(this.key);
    const record = held && cloneRecord(held);
    if (record && !record.spec.values) {
      for (const report of new Set([...record.reports, record.anchor]))
        if (report) report.value = digestValue(report.value);
    }
    const { clock } = this.#world;
    const belief = record ? readRecord(record, clock) : beliefOf(this.#project, this.#world, this.key);
    return { stretch: { from: clock, until: Number.POSITIVE_INFINITY, record }, belief };
  }

  #markReport(seq: number): void {
    const report = this.#world.facts.get(this.key)?.reports.findLast((each) => each.seq === seq);
    if (!report || !(specOf(this.#project, this.key).type === "record" || containerOf(report.value))) return;
    const { tail } = this.#reports.state;
    if (tail.at(-1)?.seq === seq) tail.pop();
    this.#reports.add({ seq, at: report.at, source: report.source });
  }

  before(event: WorldEvent, seq: number): void {
    if (event.type !== "plan") return;
    const needs = event.dependencies
      .filter(({ condition }) => keysOf([loggedCondition(condition)]).includes(this.key))
      .map(({ condition, to }) => ({ condition, step: to + 1, skill: event.steps[to]?.skill }));
    if (needs.length > 0) this.#state.plans.push({ seq, at: event.at, needs, dropped: undefined });
  }

  wrote(key: string, seq: number): void {
    if (key !== this.key) return;
    const state = this.#state;
    const { clock: at, startedAt } = this.#world;
    const { stretch, belief } = state.current;
    if (at > stretch.from) state.ended.push({ stretch: { ...stretch, until: at }, belief });
    if (state.ended.length >= state.thinsAt) {
      state.ended = thinned(state.ended, startedAt);
      state.thinsAt = state.ended.length + STRETCHES_BETWEEN_THINNINGS;
    }
    state.current = this.#beginStretch();
    this.#markReport(seq);
    const [from, to] = [belief.value, state.current.belief.value];
    if (valuesDiffer(from, to)) this.#changes.add({ seq, at, from, to });
  }

  note(note: Note): void {
    if (note.kind !== "plan-invalidated") return;
    const plan = this.#state.plans.findLast(({ seq }) => seq <= note.planSeq);
    if (plan?.seq === note.planSeq) plan.dropped = { seq: note.seq, invalidation: note.invalidation };
  }

  /** Call it in a query of the pages. */
  historyAt(position: number): FactHistory {
    const { plans, ended, current } = this.#state;
    const planCount = plans.findLastIndex(({ seq }) => seq <= position) + 1;
    return {
      stretches: [...ended, current].map(({ stretch }) => stretch),
      lastChange: this.#changes.between(0, position, 1)[0],
      plans: plans
        .slice(Math.max(0, planCount - MOST_PLANS), planCount)
        .reverse()
        .map((plan) => (plan.dropped && plan.dropped.seq > position ? { ...plan, dropped: undefined } : plan)),
      planCount,
      reports: this.#reports.between(0, position, MOST_REPORTS).reverse(),
    };
  }
}
