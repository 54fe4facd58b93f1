import type { TokenUse } from "../../analysis";
import { figure, plural } from "../../model";

const COMMON_WINDOWS = [8192, 32_768, 128_000, 200_000, 400_000, 1_000_000];
const USUAL_WINDOW = 128_000;

/** No log says how large the window was. What a model is known to have read did fit. */
export function likelyWindow({ peak, largestView }: TokenUse): number {
  const most = Math.max(peak.isRecorded ? peak.history : Math.min(peak.history, USUAL_WINDOW), largestView);
  return COMMON_WINDOWS.find((size) => size >= most) ?? most;
}

export function historySource({ calls, recordedCalls }: TokenUse): string {
  return recordedCalls === calls ? "recorded" : recordedCalls === 0 ? "estimate" : "partly estimated";
}

export const viewSource = ({ basis }: TokenUse): string => (basis === "prompt" ? "as sent" : "estimate");

function basisNote({ basis, calls, recordedCalls }: TokenUse): string {
  const standIn = (step: string): string => `This session has no model calls, so each ${step} counts as one.`;
  switch (basis) {
    case "model_call":
      if (recordedCalls === calls) return "The history is the usage that the recording holds, cached tokens included.";
      return `${plural(calls - recordedCalls, "call")} recorded no usage, so the history there is estimated from the stored texts, which may lack instructions and tool definitions.`;
    case "prompt":
      return "The history is what a chat would hold: the first prompt, then every answer and whole output. Registers take a second call to read an output, which a chat is not charged for.";
    case "tool_call":
      return `${standIn("tool call")} The history is estimated from the stored texts.`;
    case "skill":
    case "report":
      return `${standIn(basis === "skill" ? "skill that ended" : "report")} The history is the first prompt, plus a line for each report and result.`;
  }
}

export function chartNotes(use: TokenUse): string {
  return [
    "The register view holds only what this project models, so a smaller prompt does not show that the task could be done with it.",
    basisNote(use),
    use.stride > 1 &&
      `One call in ${figure(use.stride)} is drawn, with the peaks and troughs between${use.basis === "prompt" ? "" : ", and the view's total is scaled from those"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
