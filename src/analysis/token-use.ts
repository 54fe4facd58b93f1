import { type CountTokens, outputOf, PlannedWorld, renderPrompt } from "../context";
import type { Project, WorldEvent } from "../model";
import { initialWorld, reduceDraft, type World } from "../world";
import { type Census, callKindOf, takeCensus } from "./token-use-census";
import { historyText, tokenEstimator } from "./token-use-history";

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

/** What each of one agent's calls read with its history appended, and what it would read from registers. */
export async function measureTokenUse(source: TokenSource): Promise<TokenUse> {
  const { project, countTokens, onRead } = source;
  const census = await takeCensus(source);
  const { basis, calls, agent } = census;
  const stride = Math.ceil(calls / MOST_POINTS);
  const use: TokenUse = {
    ...census,
    stride,
    points: [],
    compactions: [],
    largestView: 0,
    peak: { history: 0, isRecorded: false },
  };
  const estimate = census.recordedCalls < calls ? tokenEstimator(countTokens) : () => 0;
  let world: World | undefined;
  let [seq, call, history, view, historyTotal, viewTotal] = [0, 0, 0, 0, 0, 0];
  const skipped: TokenPoint[] = [];
  let output = "";
  let hasReadOutput = false;

  const measure = (event: WorldEvent, before: World): void => {
    const isSampled = call++ % stride === 0 || call === calls;
    if (event.type === "prompt") view = event.tokens;
    else if (isSampled) view = renderPrompt(new PlannedWorld(project, before), output, countTokens).tokens;
    // With no transcript, both ways begin from the same first prompt.
    if (call === 1 && basis !== "model_call" && basis !== "tool_call") history = view;
    const recorded = event.type === "model_call" ? event.context_tokens : undefined;
    const isRecorded = recorded !== undefined;
    history = recorded ?? history;
    if (history > use.peak.history) use.peak = { history, isRecorded };
    // A chat reads an output and chooses the next step in one call, where registers take two.
    if (!hasReadOutput) historyTotal += history;
    hasReadOutput = event.type === "prompt" && before.cycle.next === "writeback";
    viewTotal += view;
    use.largestView = Math.max(use.largestView, view);
    const point = { call, seq, history, isRecorded, view, historyTotal, viewTotal };
    if (isSampled) use.points.push(...outliers(skipped.splice(0), use.points.at(-1) ?? point, point), point);
    else skipped.push(point);
  };

  for await (const events of source.read()) {
    for (const [index, event] of events.entries()) {
      seq++;
      world ??= initialWorld(project, event.at, {});
      if (("agent" in event ? event.agent : undefined) === agent) {
        if (callKindOf(event) === basis) {
          measure(event, world);
          if (use.points.at(-1)?.seq === seq) await onRead(census.events + seq);
        }
        if (event.type === "compaction") {
          history = 0;
          use.compactions.push(call);
        }
        history += estimate(historyText(event));
        const clears = event.type === "model_call" || event.type === "writeback" || event.type === "tool_result";
        output = outputOf(event) || (clears ? "" : output);
      }
      reduceDraft(project, world, events, {}, index, index + 1);
    }
    await onRead(census.events + seq);
  }
  return use;
}
