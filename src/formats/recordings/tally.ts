import { byCodePoint, type ToolResultEvent, type WorldEvent } from "../../model";
import { READ_FROM_WORDING } from "./transcript";

interface RecordingCounts {
  tool_calls: number;
  failed_tool_calls: number;
  calls_by_tool: Record<string, number>;
  model_calls: number;
  /** Null when the recording holds no usage. */
  peak_context: number | null;
}

const isFlaggedFailure = ({ outcome, source }: ToolResultEvent): boolean =>
  (outcome === "failed" || outcome === "refused") && source !== READ_FROM_WORDING;

/** Counts what the model did, over every agent and episode. */
export class RecordingTally {
  readonly #callsByTool = new Map<string, number>();
  /** Only a call's first result counts: a slow command's late failure is already counted on the call that fetched it. */
  readonly #unanswered = new Set<string | undefined>();
  #failedCalls = 0;
  #modelCalls = 0;
  #peakContext: number | null = null;

  add(events: readonly WorldEvent[]): void {
    for (const event of events) {
      if (event.type === "tool_call") {
        // An earlier episode may have left this key unanswered.
        this.#unanswered.delete(event.call);
        if (event.via !== undefined) continue;
        this.#callsByTool.set(event.tool, (this.#callsByTool.get(event.tool) ?? 0) + 1);
        this.#unanswered.add(event.call);
      } else if (event.type === "tool_result") {
        if (this.#unanswered.delete(event.call) && isFlaggedFailure(event)) this.#failedCalls++;
      } else if (event.type === "model_call") this.#addModelCall(event.context_tokens);
    }
  }

  result(): RecordingCounts {
    const tools = [...this.#callsByTool].sort(([a], [b]) => byCodePoint(a, b));
    return {
      tool_calls: tools.reduce((sum, [, count]) => sum + count, 0),
      failed_tool_calls: this.#failedCalls,
      calls_by_tool: Object.fromEntries(tools),
      model_calls: this.#modelCalls,
      peak_context: this.#peakContext,
    };
  }

  #addModelCall(context: number | undefined): void {
    this.#modelCalls++;
    if (context !== undefined) this.#peakContext = Math.max(this.#peakContext ?? 0, context);
  }
}
