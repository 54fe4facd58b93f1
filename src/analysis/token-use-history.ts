import type { CountTokens } from "../context";
import { MODEL_SOURCE, type WorldEvent } from "../model";

const COUNTED_IN_FULL = 2_000_000;
/** After that, one character in this many is counted. */
const SAMPLED_SHARE = 50;

/** The characters that an estimator has been given and has counted, and the tokens in those. */
export interface TokenSample {
  seen: number;
  counted: number;
  tokens: number;
}

/** Counts the first two million characters that it is given, and from then on scales up a sample. */
export function tokenEstimator(
  countTokens: CountTokens,
  sum: TokenSample = { seen: 0, counted: 0, tokens: 0 },
): CountTokens {
  return (text) => {
    sum.seen += text.length;
    const room = Math.floor(COUNTED_IN_FULL + sum.seen / SAMPLED_SHARE) - sum.counted;
    const sample = text.length <= room || room > COUNTED_IN_FULL / SAMPLED_SHARE ? text.slice(0, room) : "";
    const inSample = sample === "" ? 0 : countTokens(sample);
    sum.counted += sample.length;
    sum.tokens += inSample;
    return inSample + Math.round(((text.length - sample.length) * sum.tokens) / Math.max(1, sum.counted));
  };
}

/** What an agent that keeps everything would append for this event. */
export function historyText(event: WorldEvent): string {
  switch (event.type) {
    case "message":
    case "answer":
    case "refusal":
      return event.text;
    case "tool_call":
      return event.via === "nested" ? "" : `${event.tool} ${JSON.stringify(event.args)}`;
    case "tool_result":
      return event.output;
    case "skill":
      return [event.skill, event.result, event.summary, event.output].filter(Boolean).join(" ");
    case "observe":
    case "infer":
      // A model's own updates are in its answer already.
      if (event.source === MODEL_SOURCE) return "";
      return `${event.key} = ${JSON.stringify(event.likelihood ?? event.value ?? true)}\n`;
    case "goal":
      return `Goal: ${event.conditions?.join(", ") ?? "as before"}\n`;
    case "signal":
      return event.name;
    default:
      return "";
  }
}
