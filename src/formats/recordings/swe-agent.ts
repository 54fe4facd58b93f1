import type { DocumentFormat, EpisodeReader } from "./format";
import type { JsonNode } from "./json-node";
import { type Answer, READ_FROM_WORDING } from "./transcript";
import { textOf } from "./values";

const REJECTED_EDIT = /^\s*(Your proposed edit has introduced new syntax error|No replacement was performed)/;
const TRACEBACK = /^Traceback \(most recent call last\):/;

function answerOf(output: string): Answer {
  if (REJECTED_EDIT.test(output)) return { outcome: "refused", output, source: READ_FROM_WORDING };
  return TRACEBACK.test(output)
    ? { outcome: "failed", output, source: READ_FROM_WORDING }
    : { outcome: "unknown", output };
}

/** Of `history`, only what sets the task: the rest repeats the steps. */
function promptOf(run: JsonNode): JsonNode[] {
  const history = run.list("history").filter(({ fields }) => fields.is_demo !== true);
  const firstReply = history.findIndex(({ fields }) => fields.role === "assistant");
  return firstReply < 0 ? history : history.slice(0, firstReply);
}

const readRun =
  (run: JsonNode): EpisodeReader =>
  (transcript) => {
    for (const { fields, raw } of promptOf(run)) {
      transcript.enter({ raw });
      transcript.message(fields.role === "user" ? "user" : "system", textOf(fields.content));
    }
    for (const { fields: step, raw } of run.list("trajectory")) {
      transcript.enter({ raw });
      transcript.modelCall({});
      transcript.message("assistant", textOf(step.thought));
      const command = textOf(step.action).trim();
      const key = transcript.start(/^\S+/.exec(command)?.[0], { command });
      if (step.observation === undefined) transcript.omit("unanswered-call");
      else transcript.finish(key, answerOf(textOf(step.observation)));
    }
  };

export const SWE_AGENT: DocumentFormat = {
  name: "swe-agent",
  label: "SWE-agent",
  recognises: (record) =>
    (record.has("trajectory.action") &&
      ["trajectory.observation", "trajectory.thought", "history"].some((path) => record.has(path))) ||
    (record.has("history") && record.has("trajectory")) ||
    (record.has("history.role") && record.has("history.agent")),
  episodes: (roots) =>
    roots
      .flatMap((root) => root.spread())
      .filter(({ fields }) => Array.isArray(fields.trajectory))
      .map(readRun),
};
