import { MODEL_SOURCE, type WorldEvent } from "../model";

export const CYCLE_PHASES = ["fetch", "decode", "execute", "writeback"] as const;
export type CyclePhase = (typeof CYCLE_PHASES)[number];

/** Where a model's cycle stands. Texts stay in the log, and are named by their events' numbers. */
export interface Cycle {
  next: CyclePhase;
  /** How many have begun. */
  count: number;
  promptSeq: number | undefined;
  answerSeq: number | undefined;
  /** The event whose output is in R_Working. */
  outputSeq: number | undefined;
  /** What was refused of the last answer, to go back to the model. */
  refusals: readonly string[];
}

export const FIRST_CYCLE: Cycle = {
  next: "fetch",
  count: 0,
  promptSeq: undefined,
  answerSeq: undefined,
  outputSeq: undefined,
  refusals: [],
};

const MOST_REFUSALS = 8;

export function cycleAfter(cycle: Cycle, event: WorldEvent, seq: number): Cycle {
  switch (event.type) {
    case "prompt":
      if (cycle.next === "writeback") return cycle;
      return { ...cycle, next: "decode", count: cycle.count + 1, promptSeq: seq, answerSeq: undefined };
    case "answer":
      return cycle.next === "writeback" ? cycle : { ...cycle, next: "execute", answerSeq: seq, refusals: [] };
    case "refusal": {
      const next = cycle.next === "execute" ? "writeback" : cycle.next;
      return { ...cycle, next, refusals: [...cycle.refusals, event.text].slice(0, MOST_REFUSALS) };
    }
    case "skill": {
      const next = cycle.next === "execute" && event.source === MODEL_SOURCE ? "writeback" : cycle.next;
      return next === cycle.next && !event.output
        ? cycle
        : { ...cycle, next, outputSeq: event.output ? seq : cycle.outputSeq };
    }
    case "writeback":
      return { ...cycle, next: "fetch", outputSeq: undefined };
    // In a recording, an output has been used once the model has been called again.
    case "tool_result":
      return event.agent === undefined ? { ...cycle, outputSeq: seq } : cycle;
    case "model_call":
      return event.agent === undefined ? { ...cycle, outputSeq: undefined } : cycle;
    default:
      return cycle;
  }
}
