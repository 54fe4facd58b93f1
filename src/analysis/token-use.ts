import { type CountTokens, outputOf, PlannedWorld, renderPrompt } from "../context";
import type { Project, WorldEvent } from "../model";
import { Fold, type Projection } from "../session";
import type { World } from "../world";
import { type Census, callKindOf, takeCensus } from "./token-use-census";
import { historyText, type TokenSample, tokenEstimator } from "./token-use-history";

/** One call, with the sums over every call up to it. */
export interface TokenPoint {
  /** From 1. */
  call: number;
  seq: number;
  history: number;
  /** Otherwise `history` is an estimate. */
  isRecorded: boolean;
  view: number;
  historyTotal: number;
  viewTotal: number;
}

export interface TokenUse extends Census {
  /** Every `stride`th call, the last, and any peak or trough between two of those. Between them, the view is taken to stay the same size. */
  points: TokenPoint[];
  stride: number;
  /** For each compaction, how many calls came before it. */
  compactions: number[];
  peak: Pick<TokenPoint, "history" | "isRecorded">;
  largestView: number;
}

interface TokenSource {
  project: Project;
  /** The log with its whole texts. It is read twice. */
  read(): AsyncIterable<readonly WorldEvent[]>;
  /** A sub-agent; undefined for the main one. */
  agent: string | undefined;
  countTokens: CountTokens;
  /** Hears how many events have been read, over both passes. It stops the work by throwing. */
  onRead(count: number): unknown;
}

const MOST_POINTS = 400;

/** Of the points between two that are drawn, the highest and the lowest, if a line from one to the other would hide them. */
function outliers(between: readonly TokenPoint[], before: TokenPoint, after: TokenPoint): TokenPoint[] {
  const all = [before, after, ...between];
  const extremes = (["history", "view"] as const).flatMap((field) => [
    all.reduce((most, point) => (point[field] > most[field] ? point : most)),
    all.reduce((least, point) => (point[field] < least[field] ? point : least)),
  ]);
  return between.filter((point) => extremes.includes(point));
}

interface MeterState {
  use: TokenUse;
  /** The latest call, with `history` grown by what has been appended since. */
  sum: Omit<TokenPoint, "seq" | "isRecorded">;
  /** The points since the last that is drawn. */
  skipped: TokenPoint[];
  output: string;
  hasReadOutput: boolean;
  sample: TokenSample;
}

/** Measures each call of the agent that a census of the whole log has chosen. */
export class TokenMeter implements Projection<MeterState> {
  readonly #project: Project;
  readonly #countTokens: CountTokens;
  #world!: World;
  #state: MeterState;

  constructor(project: Project, census: Census, countTokens: CountTokens) {
    this.#project = project;
    this.#countTokens = countTokens;
    const stride = Math.ceil(census.calls / MOST_POINTS);
    this.#state = {
      use: { ...census, stride, points: [], compactions: [], largestView: 0, peak: { history: 0, isRecorded: false } },
      sum: { call: 0, history: 0, view: 0, historyTotal: 0, viewTotal: 0 },
      skipped: [],
      output: "",
      hasReadOutput: false,
      sample: { seen: 0, counted: 0, tokens: 0 },
    };
  }

  get use(): TokenUse {
    return this.#state.use;
  }

  start(world: World): void {
    this.#world = world;
  }

  save(): MeterState {
    return this.#state;
  }

  restore(state: MeterState): void {
    this.#state = state;
  }

  #measure(event: WorldEvent, seq: number): void {
    const { use, sum, skipped, output, hasReadOutput } = this.#state;
    const isSampled = sum.call++ % use.stride === 0 || sum.call === use.calls;
    if (event.type === "prompt") sum.view = event.tokens;
    else if (isSampled)
      sum.view = renderPrompt(new PlannedWorld(this.#project, this.#world), output, this.#countTokens).tokens;
    // With no transcript, both ways begin from the same first prompt.
    if (sum.call === 1 && use.basis !== "model_call" && use.basis !== "tool_call") sum.history = sum.view;
    const recorded = event.type === "model_call" ? event.context_tokens : undefined;
    const isRecorded = recorded !== undefined;
    sum.history = recorded ?? sum.history;
    if (sum.history > use.peak.history) use.peak = { history: sum.history, isRecorded };
    // A chat reads an output and chooses the next step in one call, where registers take two.
    if (!hasReadOutput) sum.historyTotal += sum.history;
    this.#state.hasReadOutput = event.type === "prompt" && this.#world.cycle.next === "writeback";
    sum.viewTotal += sum.view;
    use.largestView = Math.max(use.largestView, sum.view);
    const point = { ...sum, seq, isRecorded };
    if (isSampled) use.points.push(...outliers(skipped.splice(0), use.points.at(-1) ?? point, point), point);
    else skipped.push(point);
  }

  before(event: WorldEvent, seq: number): void {
    const { use, sum, sample, output } = this.#state;
    if (("agent" in event ? event.agent : undefined) !== use.agent) return;
    if (callKindOf(event) === use.basis) this.#measure(event, seq);
    if (event.type === "compaction") {
      sum.history = 0;
      use.compactions.push(sum.call);
    }
    if (use.recordedCalls < use.calls) sum.history += tokenEstimator(this.#countTokens, sample)(historyText(event));
    const clears = event.type === "model_call" || event.type === "writeback" || event.type === "tool_result";
    this.#state.output = outputOf(event) || (clears ? "" : output);
  }
}

/** What each of one agent's calls read with its history appended, and what it would read from registers. */
export async function measureTokenUse(source: TokenSource): Promise<TokenUse> {
  const census = await takeCensus(source);
  const meter = new TokenMeter(source.project, census, source.countTokens);
  const fold = new Fold(source.project, meter);
  for await (const events of source.read()) {
    for (const event of events) {
      // A point is slow to measure, so the work can be stopped after each.
      if (fold.read([event]).position === meter.use.points.at(-1)?.seq)
        await source.onRead(census.events + fold.position);
    }
    await source.onRead(census.events + fold.position);
  }
  return meter.use;
}
