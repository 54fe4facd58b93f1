import type { Instant } from "../../model";
import type { DocumentFormat, EpisodeReader } from "./format";
import type { JsonNode } from "./json-node";
import { fromAiSdk } from "./otlp-ai-sdk";
import { attribute, kindOf, messagesOf, usageOf } from "./otlp-attributes";
import { fromClaudeCode } from "./otlp-claude-code";
import { fromGemini } from "./otlp-gemini";
import { type Span, spansOf } from "./otlp-spans";
import { isShellTool } from "./shell";
import { type Answer, READ_FROM_WORDING, type Transcript } from "./transcript";
import { embeddedFields, integerOf, textOf, wordOf } from "./values";

/** Also ends the walk where parents form a loop. */
const MAX_ANCESTORS = 200;
/** How much two instrumentations of one model call may differ in when it began and ended. */
const SAME_CALL_MS = 100;
const COMPARED_NEIGHBOURS = 8;

const hasUsage = (span: Span): boolean => attribute(span, "inputTokens") !== undefined;

function isSameCall(a: Span, b: Span): boolean {
  const [responseA, responseB] = [a, b].map((span) => wordOf(attribute(span, "response")));
  if (responseA !== undefined && responseB !== undefined) return responseA === responseB;
  const isNear = (x?: Instant, y?: Instant): boolean =>
    x !== undefined && y !== undefined && Math.abs(x - y) <= SAME_CALL_MS;
  const differsInUsage = hasUsage(a) && hasUsage(b) && usageOf(a).context_tokens !== usageOf(b).context_tokens;
  return a.name !== b.name && !differsInUsage && isNear(a.start, b.start) && isNear(a.end, b.end);
}

/** A tool that returns its failure, as an exit code or an MCP error, leaves its span's status clean. */
function answerOf(span: Span): Answer {
  const result = attribute(span, "result");
  const { stdout, stderr, exitCode, exit_code, isError } = embeddedFields(result);
  const output =
    typeof stdout === "string" ? [stdout, textOf(stderr)].filter(Boolean).join("\n") : textOf(result ?? span.error);
  if (span.error !== undefined || span.ending) return { outcome: "failed", output, ...span.ending };
  const code = integerOf(exitCode ?? exit_code);
  if (code || isError === true) return { outcome: "failed", output, exit_code: code, source: READ_FROM_WORDING };
  return { outcome: "succeeded", output, exit_code: code };
}

/** Turns the spans of one conversation into events in the order of time. */
class ConversationReader {
  readonly #transcript: Transcript;
  readonly #spans: readonly Span[];
  readonly #byId: Map<string, Span>;
  readonly #moments: { at: Instant | undefined; span: Span; add(): void }[] = [];
  /** By agent. Every model call repeats the conversation so far. */
  readonly #lastPrompts = new Map<string | undefined, string>();
  /** A tool may take none, but where no call has any they were not recorded. */
  readonly #hasArguments: boolean;

  constructor(transcript: Transcript, spans: readonly Span[]) {
    this.#hasArguments = spans.some((span) => kindOf(span) === "tool" && attribute(span, "arguments") !== undefined);
    this.#transcript = transcript;
    this.#spans = spans;
    this.#byId = new Map(spans.map((span) => [`${span.trace} ${span.id}`, span]));
  }

  read(): void {
    const transcript = this.#transcript;
    const modelCalls = this.#modelCalls();
    const hasToolSpans = this.#spans.some((span) => kindOf(span) === "tool");
    for (const span of this.#spans) {
      if (kindOf(span) === "tool") this.#planToolCall(span);
      else if (modelCalls.has(span)) this.#planModelCall(span, hasToolSpans);
      else if (span.prompt !== undefined) {
        this.#moments.push({ at: span.start, span, add: () => transcript.message("user", span.prompt ?? "") });
      } else transcript.omit("other-spans", undefined, span.raw.line);
    }
    for (const { at, span, add } of this.#moments.sort((a, b) => (a.at ?? 0) - (b.at ?? 0))) {
      transcript.enter({ raw: span.raw, at: at && Math.floor(at), agent: span.agent ?? this.#agentOf(span) });
      add();
    }
  }

  /** Nearest first. */
  #ancestorsOf(span: Span): Span[] {
    const parentOf = ({ trace, parentId }: Span): Span | undefined =>
      parentId === undefined ? undefined : this.#byId.get(`${trace} ${parentId}`);
    const ancestors: Span[] = [];
    for (let next = parentOf(span); next && next !== span && ancestors.length < MAX_ANCESTORS; next = parentOf(next)) {
      ancestors.push(next);
    }
    return ancestors;
  }

  /** One span for each call: the innermost that has usage, and only one of two instrumentations. */
  #modelCalls(): Set<Span> {
    const candidates = this.#spans.filter((span) => kindOf(span) === "model");
    const repeats = new Set<Span>();
    for (const span of candidates) {
      const ancestors = this.#ancestorsOf(span);
      const tool = ancestors.findIndex((ancestor) => kindOf(ancestor) === "tool");
      for (const wrapper of ancestors
        .slice(0, tool < 0 ? undefined : tool)
        .filter((outer) => kindOf(outer) === "model")) {
        repeats.add(hasUsage(wrapper) && !hasUsage(span) ? span : wrapper);
      }
    }
    const calls: Span[] = [];
    for (const span of candidates.filter((candidate) => !repeats.has(candidate))) {
      const twin = calls.slice(-COMPARED_NEIGHBOURS).find((call) => isSameCall(call, span));
      if (twin === undefined) calls.push(span);
      else if (!hasUsage(twin)) calls[calls.lastIndexOf(twin)] = span;
    }
    return new Set(calls);
  }

  /** Frameworks mark many helper spans as agents, so one counts only under a tool or under an agent of another name. */
  #agentOf(span: Span): string | undefined {
    const plain = (name: string): string => name.toLowerCase().replaceAll(/[-_ ]/g, "");
    let [main, agent]: (string | undefined)[] = [];
    let isUnderTool = false;
    for (const ancestor of this.#ancestorsOf(span).reverse()) {
      isUnderTool ||= kindOf(ancestor) === "tool";
      if (kindOf(ancestor) !== "agent") continue;
      const name = wordOf(attribute(ancestor, "agent"));
      if (isUnderTool) agent = name ?? agent ?? ancestor.name;
      else if (name !== undefined) {
        main ??= name;
        agent = plain(name) === plain(main) ? undefined : name;
      }
    }
    return agent;
  }

  #planToolCall(span: Span): void {
    const transcript = this.#transcript;
    let key: string | undefined;
    const start = (): void => {
      const tool = wordOf(attribute(span, "tool")) ?? wordOf(span.name.replace(/^execute_tool /, ""));
      const args = attribute(span, "arguments");
      key = transcript.start(tool, args, span.via);
      if (span.lacksArguments || (args === undefined && (!this.#hasArguments || isShellTool(tool ?? ""))))
        transcript.omit("unrecorded-arguments", tool);
      if (span.end === undefined && span.error === undefined) transcript.omit("unanswered-call");
    };
    const finish = (): void => transcript.finish(key, answerOf(span));
    this.#moments.push({ at: span.start, span, add: start });
    if (span.end !== undefined || span.error !== undefined) this.#moments.push({ at: endOf(span), span, add: finish });
  }

  #planModelCall(span: Span, hasToolSpans: boolean): void {
    const transcript = this.#transcript;
    const ask = (): void => {
      const prompts = messagesOf(span, "input").filter(({ role, text }) => role === "user" && text !== "");
      const text = prompts.at(-1)?.text ?? "";
      const seen = `${prompts.length} ${text}`;
      if (this.#lastPrompts.get(transcript.origin.agent) !== seen) transcript.message("user", text);
      this.#lastPrompts.set(transcript.origin.agent, seen);
    };
    const answer = (): void => {
      transcript.modelCall(usageOf(span));
      for (const { text, requests } of messagesOf(span, "output")) {
        transcript.message("assistant", text);
        for (const tool of hasToolSpans ? [] : requests) transcript.omit("unproven-call", tool);
      }
      for (const tool of span.unproven ?? []) transcript.omit("unproven-call", tool);
    };
    this.#moments.push({ at: span.start, span, add: ask }, { at: endOf(span), span, add: answer });
  }
}

const endOf = ({ start, end }: Span): Instant | undefined => (end === undefined || end < (start ?? end) ? start : end);

/** A conversation may take several traces, and only some of a trace's spans may name it. */
function episodes(roots: readonly JsonNode[]): EpisodeReader[] {
  const spans = fromAiSdk(fromGemini(fromClaudeCode(spansOf(roots))));
  const sessions = new Map<string, string | undefined>();
  for (const span of spans) sessions.set(span.trace, sessions.get(span.trace) ?? wordOf(attribute(span, "session")));
  const conversations = new Map<string, Span[]>();
  for (const span of spans) {
    const name = sessions.get(span.trace) ?? span.trace;
    const members = conversations.get(name) ?? [];
    conversations.set(name, members);
    members.push(span);
  }
  const hasActivity = (members: Span[]): boolean => members.some((span) => /tool|model/.test(kindOf(span) ?? ""));
  const idle = [...conversations.values()].filter((members) => !hasActivity(members)).flat();
  const active = [...conversations].filter(([, members]) => hasActivity(members));
  return active.map(([name, members], index) => (transcript) => {
    // An id tells conversations apart, but the file's name says more about a lone one.
    if (active.length > 1) transcript.title = wordOf(name);
    for (const { raw } of index === 0 ? idle : []) transcript.omit("other-spans", undefined, raw.line);
    new ConversationReader(transcript, members).read();
  });
}

export const OTLP: DocumentFormat = {
  name: "otlp",
  label: "OTLP",
  recognises: (record) =>
    [
      "resourceSpans",
      "resource_spans",
      "batches.resource",
      "batches.scopeSpans",
      "batches.instrumentationLibrarySpans",
    ].some((path) => record.has(path)) ||
    (record.has("_spanContext.spanId") && record.has("startTime")) ||
    ["", "spans."].some(
      (holder) =>
        ["span_id", "spanId", "context.span_id"].some((id) => record.has(holder + id)) &&
        ["start_time", "startTimeUnixNano"].some((time) => record.has(holder + time)),
    ),
  episodes,
  whyNotFollowed: "a trace cannot be followed as it grows, because its spans come in any order. Open it as it is",
};
