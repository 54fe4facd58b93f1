import type { ProposerKind } from "../../../app/model/proposer";
import { describeError, isCancellation } from "../../../app/shell/notices";
import { plural } from "../../../model";
import { MOST_REFUSALS_IN_A_ROW, type ModelStop } from "../../../simulation";
import type { Cycle } from "../../../world";
import type { Tone } from "../../widgets/tone";

export const KINDS: Record<ProposerKind, string> = {
  simulation: "Simulated model",
  hand: "You, by hand",
  endpoint: "Your endpoint",
};

/** What a failed phase leaves behind. */
function describeStanding({ next, outputSeq, refusals }: Cycle): string {
  if (next !== "writeback") return `The ${next} phase logged nothing, and the next step tries it again.`;
  const call =
    outputSeq !== undefined
      ? "The skill ran, and its result is in the world. Its output is still in R_Working."
      : refusals.length > 0
        ? "The call was refused."
        : "The skill ran, and its result is in the world.";
  return `${call} This cycle's state updates are not written yet, and the next step tries writeback again.`;
}

export function describeStop(stop: ModelStop): { tone: Tone; text: string } {
  if (stop.reason === "failed")
    return {
      tone: isCancellation(stop.error) ? "neutral" : "bad",
      text: `${describeError(stop.error)} ${describeStanding(stop.cycle)}`,
    };
  const cycles = plural(stop.cycles, "cycle");
  switch (stop.reason) {
    case "goal":
      return { tone: "good", text: stop.cycles === 0 ? "The goal already holds." : "The goal is reached." };
    case "cycles":
      return { tone: "warn", text: `Stopped at the limit of ${cycles}. Run again to go on.` };
    case "refusals":
      return { tone: "warn", text: `Stopped: ${MOST_REFUSALS_IN_A_ROW} answers in a row were refused.` };
    case "stopped":
      return { tone: "neutral", text: "Stopped by you. The next step goes on from here." };
    case "left":
      return { tone: "neutral", text: "Stopped, because the playhead, the session or the project changed." };
    case "navigator":
      return { tone: "neutral", text: "Stopped, because the Navigator took over." };
  }
}
