import { FINDING_LABELS } from "../../analysis";
import {
  formatNamedAction,
  formatPlan,
  formatReported,
  formatValue,
  isWarning,
  type Project,
  plural,
  type ReportEvent,
  type ToolCallEvent,
  type WorldEvent,
} from "../../model";
import {
  describeInvalidation,
  describeMachineCycle,
  describeReasons,
  describeRejection,
  describeTransitionCause,
  isUnmet,
  type Note,
  unmarked,
} from "../../world";
import type { TermId } from "../widgets/terms";
import type { Tone } from "../widgets/tone";
import { formatPercent } from "../widgets/wording";
import { withoutColours } from "./excerpt";

interface Summary {
  /** For a label that is not itself a term. */
  term?: TermId;
  tone: Tone;
  label: string;
  text: string;
}

function describeReport({ key, value = true, likelihood, confidence = 1, valid_for }: ReportEvent): string {
  const reading = typeof value === "object" ? JSON.stringify(value) : formatReported(value);
  const weights = Object.entries(likelihood ?? {}).map(([name, weight]) => `${name} ${weight}`);
  const said = likelihood ? `${key}: ${weights.join(", ")}` : `${key} = ${reading}`;
  return `${said}${confidence < 1 ? `, ${formatPercent(confidence)} sure` : ""}${valid_for ? `, valid for ${valid_for}` : ""}`;
}

export const firstLine = (text: string): string =>
  withoutColours(text.slice(0, 2000)).trim().replace(/\s+/g, " ").slice(0, 300);

/** The arguments that say most about a call, best first. */
const TELLING_ARGUMENTS = [
  "command",
  "pattern",
  "file_path",
  "filePath",
  "path",
  "query",
  "url",
  "description",
  "input",
];

/** What a call asked for, in one line. */
export function describeArguments({ args }: ToolCallEvent): string {
  const telling = TELLING_ARGUMENTS.map((name) => args[name]).find((value) => typeof value === "string");
  const listed = Object.entries(args).map(
    ([name, value]) => `${name} ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return firstLine(telling ?? listed.join(", "));
}

function describeCall(call: ToolCallEvent): string {
  const text = describeArguments(call);
  return text === "" ? call.tool : `${call.tool}: ${text}`;
}

const OUTCOME_WORDS = {
  succeeded: "succeeded",
  failed: "failed",
  refused: "was refused",
  running: "is still running",
  unknown: "answered",
} as const;

export const OUTCOME_TONES = {
  succeeded: "good",
  failed: "bad",
  refused: "warn",
  running: "neutral",
  unknown: "neutral",
} as const;

const RESULTS = {
  success: ["good", "succeeded"],
  partial: ["warn", "partly succeeded"],
  failed: ["bad", "failed"],
} as const;

/** One line for an event. A result names its tool when it is given its `call`. */
export function describeEvent(project: Project, event: WorldEvent, seq: number, call?: WorldEvent): Summary {
  const summary = (tone: Tone, text: string): Summary => ({ tone, label: event.type, text });
  const action =
    "skill" in event && event.skill !== undefined
      ? formatNamedAction(project, { skill: event.skill, args: event.args })
      : "";
  switch (event.type) {
    case "observe":
      return summary("info", describeReport(event));
    case "infer":
      return summary("conflict", describeReport(event));
    case "scenario":
      return summary("accent", `A run of ${event.name} began, with seed ${event.seed}`);
    case "truth":
      return summary("neutral", `Unseen by the agent, ${event.key} is now ${formatValue(event.value)}`);
    case "verdict": {
      const [breach] = event.breaches;
      return breach ? summary("bad", `Failed: ${breach.cause}`) : summary("good", `Passed: ${event.ending}`);
    }
    case "prompt":
      return summary("neutral", `The model was sent ${plural(event.tokens, "token")}`);
    case "answer":
      return summary("conflict", firstLine(event.text) || "An empty answer");
    case "refusal":
      return summary("bad", event.text);
    case "objection":
      return event.call === undefined ? summary("bad", event.text) : summary("warn", `Only watching: ${event.text}`);
    case "writeback":
      return summary("neutral", "The cycle ended, and R_Working was cleared");
    case "retract":
      return summary("neutral", `${event.key} was forgotten`);
    case "start":
      return summary("neutral", `${action} started`);
    case "skill": {
      const [tone, verb] = RESULTS[event.result];
      return summary(tone, `${action} ${verb}${event.summary ? `: ${event.summary}` : ""}`);
    }
    case "unblock":
      return summary("neutral", `${action} may run again`);
    case "goal": {
      const goal = event.conditions?.join(", ") || "none";
      return summary(
        "accent",
        { set: `The goal is ${goal}`, push: `First ${goal}`, pop: "Back to the earlier goal" }[event.op ?? "set"],
      );
    }
    case "plan":
      return summary("accent", formatPlan(project, event));
    case "critique": {
      const texts = {
        accept: "The plan was accepted",
        skip: `Skip ${action}`,
        force: `Run ${action} next`,
        reset: "Skips and forced steps were withdrawn",
      };
      return summary("accent", texts[event.op]);
    }
    case "message":
      return { tone: event.role === "user" ? "accent" : "neutral", label: event.role, text: firstLine(event.text) };
    case "model_call": {
      const read = event.context_tokens === undefined ? "was called" : `read ${plural(event.context_tokens, "token")}`;
      return { tone: "neutral", label: "model", text: `${event.model ?? "The model"} ${read}` };
    }
    case "compaction":
      return { tone: "warn", label: "compact", text: "The history was replaced by a summary" };
    case "tool_call":
      return { tone: "info", label: "call", text: describeCall(event) };
    case "tool_result": {
      const verdict = `${call?.type === "tool_call" ? call.tool : "The call"} ${OUTCOME_WORDS[event.outcome]}`;
      const code = event.exit_code ? ` (exit ${event.exit_code})` : "";
      const output = firstLine(event.output);
      return {
        tone: OUTCOME_TONES[event.outcome],
        label: "result",
        text: `${verdict}${code}${output && `: ${output}`}`,
      };
    }
    case "signal":
      return summary("warn", event.name);
    case "reset":
      return summary("neutral", "Completed and failed skills were forgotten");
    case "restore":
      return summary(
        "accent",
        `A world state with ${plural(event.active_states.length, "true flag")} and ${plural(event.records.length, "skill record")}`,
      );
    case "tick":
      if (event.source === "planner") return summary("neutral", "A wait ended");
      return summary("neutral", seq === 1 ? "The session began" : "Time passed");
  }
}

/** One line for something that the reducer derived. */
export function describeNote(project: Project, note: Note, mark = unmarked): Summary {
  switch (note.kind) {
    case "rejected":
      return {
        tone: "bad",
        term: "refusal",
        label: `${note.effect ? "effect " : ""}refused: ${note.reason}`,
        text: describeRejection(note, mark),
      };
    case "violation":
      return {
        tone: "bad",
        label: "ran past the gate",
        text: `${formatNamedAction(project, note)} ${describeReasons(note.reasons, mark)}`,
      };
    case "call-check": {
      const { code, skill, reasons } = note;
      const label = FINDING_LABELS[code];
      if (code === "repeated") return { tone: "warn", label, text: `${skill} runs only once` };
      const isError = reasons
        .filter(isUnmet)
        .some(({ truth, condition }) => truth === "false" && !isWarning(condition));
      const subject =
        code === "postcondition-false" || code === "postcondition-unknown" ? `The result of ${skill}` : skill;
      return { tone: isError ? "bad" : "warn", label, text: `${subject} ${describeReasons(reasons, mark)}` };
    }
    case "call-result": {
      const text = note.evidence ?? (note.keys.length > 0 ? `It set ${note.keys.join(", ")}` : "It set nothing");
      if (note.result === "failed") return { tone: "bad", label: `${note.skill} failed`, text };
      if (note.result === "unknown")
        return { tone: "warn", label: `${note.skill}: outcome unknown`, text: "The result does not show how it ended" };
      // Only a message takes effect at its own event.
      if (note.callSeq === note.seq) return { tone: "neutral", label: `${note.skill} matched`, text };
      return { tone: "good", label: `${note.skill} succeeded`, text };
    }
    case "fired":
      return { tone: "warn", term: "trigger", label: `${note.trigger} fired`, text: `It woke ${note.wake}` };
    case "goal-popped":
      return { tone: "good", label: "goal resumed", text: `The goal that ${note.trigger} set was reached` };
    case "transition":
      return {
        tone: "neutral",
        term: "machine",
        label: `${note.machine} → ${note.to}`,
        text: `From ${note.from}: ${describeTransitionCause(note.cause)}`,
      };
    case "cycle":
      return { tone: "bad", label: "cycle cut", text: describeMachineCycle(note) };
    case "plan-invalidated":
      return { tone: "warn", label: "plan invalidated", text: describeInvalidation(note.invalidation, mark) };
  }
}
