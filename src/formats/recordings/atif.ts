import type { Fields } from "../session/json";
import type { DocumentFormat } from "./format";
import type { JsonNode } from "./json-node";
import { type Answer, outcomeOfExit, READ_FROM_WORDING, type Role, type Transcript } from "./transcript";
import { fieldsOf, integerOf, listOf, textOf, timeOf, tokensOf, wordOf } from "./values";

const MAX_AGENT_DEPTH = 20;
const MAX_CALLS_A_STEP = 1000;
const ROLES = new Map<string | undefined, Role>([
  ["system", "system"],
  ["user", "user"],
  ["agent", "assistant"],
]);

/** The format has no field for failure, so this looks where producers tend to put one. */
function answerOf(result: Fields): Answer {
  const output = textOf(result.content);
  const extra = { ...fieldsOf(result.content), ...fieldsOf(result.extra) };
  const code = integerOf(extra.exit_code ?? extra.returncode ?? /^Exit code:? (\d+)/.exec(output)?.[1]);
  const isError = extra.is_error ?? extra.tool_result_is_error;
  const outcome = isError === true ? "failed" : outcomeOfExit(code ?? 0);
  if (outcome === "failed") return { outcome, output, exit_code: code, source: READ_FROM_WORDING };
  return { outcome: code === undefined && isError !== false ? "unknown" : outcome, output, exit_code: code };
}

/** Reads a trajectory, and those of its sub-agents where they were called. */
class TrajectoryReader {
  readonly #transcript: Transcript;
  readonly #trajectory: JsonNode;
  readonly #depth: number;
  readonly #agent: string | undefined;
  readonly #unread: Set<JsonNode>;

  constructor(transcript: Transcript, trajectory: JsonNode, depth = 0) {
    this.#transcript = transcript;
    this.#trajectory = trajectory;
    this.#depth = depth;
    const { agent, trajectory_id } = trajectory.fields;
    const name = [wordOf(fieldsOf(agent).name), wordOf(trajectory_id)].filter(Boolean).join(" ");
    this.#agent = depth === 0 ? undefined : name || "sub-agent";
    this.#unread = new Set(depth < MAX_AGENT_DEPTH ? trajectory.list("subagent_trajectories") : []);
  }

  read(): void {
    const transcript = this.#transcript;
    const steps = this.#trajectory.list("steps");
    const times = steps.map(({ fields }) => timeOf(fields.timestamp));
    let at = times.find((time) => time !== undefined);
    for (const [index, { fields: step, raw }] of steps.entries()) {
      at = times[index] ?? at;
      transcript.enter({ raw, at, agent: this.#agent });
      const source = wordOf(step.source)?.trim();
      const role = ROLES.get(source?.toLowerCase());
      if (step.is_copied_context === true) transcript.omit("copied-history");
      else if (role) this.#readStep(step, role);
      // A trajectory is often one line long, so the line alone would not find the step.
      else transcript.omit("unknown-source", `step ${index + 1}: ${source || "no source"}`);
    }
    for (const child of this.#unread) this.#readChild(child);
    const next = wordOf(this.#trajectory.fields.continued_trajectory_ref);
    if (next !== undefined) transcript.omit("continued", next);
  }

  #readStep(step: Fields, role: Role): void {
    const transcript = this.#transcript;
    if (fieldsOf(step.extra).context_management !== undefined) transcript.compaction();
    if (role === "assistant") this.#readUsage(step);
    if (wordOf(step.reasoning_content) !== undefined) transcript.omit("reasoning");
    transcript.message(role, textOf(step.message));
    const open = listOf(step.tool_calls)
      .map(fieldsOf)
      .map((call) => ({
        id: wordOf(call.tool_call_id),
        key: transcript.start(wordOf(call.function_name), call.arguments),
      }));
    const results = listOf(fieldsOf(step.observation).results).map(fieldsOf);
    const isOnlyPair = open.length === 1 && results.length === 1;
    for (const result of results) {
      for (const reference of [result.subagent_trajectory_ref ?? []].flat()) this.#follow(fieldsOf(reference));
      const id = wordOf(result.source_call_id);
      const index = open.findIndex((call) => (id === undefined ? isOnlyPair : call.id === id));
      transcript.finish(index < 0 ? undefined : open.splice(index, 1)[0]?.key, answerOf(result));
    }
    for (const _call of open) transcript.omit("unanswered-call");
  }

  #readUsage(step: Fields): void {
    const model = wordOf(step.model_name) ?? wordOf(fieldsOf(this.#trajectory.fields.agent).model_name);
    const metrics = fieldsOf(step.metrics);
    const calls = Math.min(tokensOf(step.llm_call_count) ?? 1, MAX_CALLS_A_STEP);
    // The metrics of several calls are a sum, which is not the size of any context.
    const usage = calls === 1 && {
      context_tokens: tokensOf(metrics.prompt_tokens),
      output_tokens: tokensOf(metrics.completion_tokens),
    };
    for (let call = 0; call < calls; call++) this.#transcript.modelCall({ model, ...usage });
  }

  #follow({ trajectory_id, trajectory_path }: Fields): void {
    const child = [...this.#unread].find(
      ({ fields }) => trajectory_id !== undefined && fields.trajectory_id === trajectory_id,
    );
    if (child) this.#readChild(child);
    else this.#transcript.omit("separate-sub-agent", wordOf(trajectory_path ?? trajectory_id));
  }

  #readChild(child: JsonNode): void {
    const transcript = this.#transcript;
    const { origin } = transcript;
    this.#unread.delete(child);
    new TrajectoryReader(transcript, child, this.#depth + 1).read();
    // The parent hears back when the child is done.
    transcript.enter({ ...origin, at: transcript.clock });
  }
}

export const ATIF: DocumentFormat = {
  name: "atif",
  label: "ATIF",
  recognises: (record) =>
    /^ATIF/i.test(record.get("schema_version") ?? "") ||
    (record.has("schema_version") && record.has("agent.name") && (record.has("session_id") || record.has("steps"))) ||
    (record.has("steps.source") && (record.has("steps.step_id") || record.has("steps.message"))) ||
    record.has("agent.tool_definitions"),
  episodes: (roots) =>
    roots
      .flatMap((root) => root.spread())
      .filter(({ fields }) => Array.isArray(fields.steps))
      .map((trajectory) => (transcript) => new TrajectoryReader(transcript, trajectory).read()),
};
