import type { Instant, RawSpan } from "../../model";
import { type Fields, isRecord, parseJson, valueIfOk } from "../session/json";
import type { JsonNode } from "./json-node";
import type { Answer } from "./transcript";
import { fieldsOf, listOf, textOf, timeOf, wordOf } from "./values";

const MAX_VALUE_DEPTH = 50;
/** What holds what, from an export down to its spans. */
const ENVELOPE = [
  ["resourceSpans", "resource_spans", "batches"],
  ["scopeSpans", "scope_spans", "instrumentationLibrarySpans"],
  ["spans"],
].flat();

export interface Span {
  id: string | undefined;
  parentId: string | undefined;
  trace: string;
  name: string;
  start: Instant | undefined;
  end: Instant | undefined;
  attributes: Fields;
  /** The status message, when the span failed. */
  error: string | undefined;
  /** The attributes of its events, by name. */
  events: ReadonlyMap<string | undefined, Fields>;
  raw: RawSpan;
  /** These are what a producer says and the conventions cannot. */
  ending?: Partial<Answer> | undefined;
  agent?: string | undefined;
  prompt?: string | undefined;
  via?: "nested" | undefined;
  lacksArguments?: boolean;
  /** The tools that a model call asked for, and that nothing shows to have run. */
  unproven?: string[];
}

export const OPERATION = "gen_ai.operation.name";

export const adding = (span: Span, attributes: Fields): Span => ({
  ...span,
  attributes: { ...span.attributes, ...attributes },
});

/** An attribute cannot hold a map, so producers write JSON text. */
export const unpacked = (value: unknown): unknown =>
  typeof value === "string" ? (valueIfOk(parseJson(value)) ?? value) : value;

/** Stands for a call that has no span of its own, at the end of the span that tells of it. */
export const unspannedCall = (teller: Span, tool: unknown, args: unknown, result: unknown): Span => ({
  ...teller,
  id: undefined,
  start: teller.end ?? teller.start,
  end: teller.end ?? teller.start,
  error: undefined,
  attributes: {
    [OPERATION]: "execute_tool",
    "gen_ai.tool.name": tool,
    "gen_ai.tool.call.arguments": args,
    "gen_ai.tool.call.result": result,
  },
});

function plainValue(typed: unknown, depth: number): unknown {
  if (!isRecord(typed) || depth > MAX_VALUE_DEPTH) return typed;
  if (typed.arrayValue) return listOf(fieldsOf(typed.arrayValue).values).map((item) => plainValue(item, depth + 1));
  return typed.kvlistValue ? attributesOf(fieldsOf(typed.kvlistValue).values, depth + 1) : Object.values(typed)[0];
}

function attributesOf(recorded: unknown, depth = 0): Fields {
  if (!Array.isArray(recorded)) return fieldsOf(recorded);
  return Object.fromEntries(recorded.map(fieldsOf).map(({ key, value }) => [wordOf(key), plainValue(value, depth)]));
}

function instantOf(time: unknown): Instant | undefined {
  // Node's SDK gives seconds and nanoseconds.
  const nanoseconds = Array.isArray(time) ? Number(time[0]) * 1e9 + Number(time[1]) : Number(wordOf(time));
  if (Number.isNaN(nanoseconds)) return timeOf(time);
  // To the microsecond, so that spans within one millisecond keep their order.
  return nanoseconds === 0 ? undefined : timeOf(Math.round(nanoseconds / 1000) / 1000);
}

function spanOf({ fields, raw }: JsonNode): Span {
  const context = fieldsOf(fields.context ?? fields._spanContext);
  const attributes = attributesOf(fields.attributes);
  const status = fieldsOf(fields.status);
  const code = wordOf(status.code ?? status.status_code ?? fields.status_code ?? fields.status) ?? "";
  const hasFailed = /^(2|(STATUS_CODE_)?ERROR)$/i.test(code) || wordOf(attributes["error.type"]) !== undefined;
  const start = instantOf(
    fields.startTimeUnixNano ?? fields.start_time_unix_nano ?? fields.start_time ?? fields.startTime,
  );
  const end = instantOf(fields.endTimeUnixNano ?? fields.end_time_unix_nano ?? fields.end_time ?? fields.endTime);
  return {
    id: wordOf(fields.spanId ?? fields.span_id ?? context.span_id ?? context.spanId),
    parentId: wordOf(
      fields.parentSpanId ?? fields.parent_span_id ?? fields.parent_id ?? fieldsOf(fields.parentSpanContext).spanId,
    ),
    trace: wordOf(fields.traceId ?? fields.trace_id ?? context.trace_id ?? context.traceId) ?? "",
    name: wordOf(fields.name) ?? "",
    start,
    // Node's SDK rounds starts down to the millisecond, so a finer end would seem to come after the next start.
    end: end && Number.isInteger(start) ? Math.floor(end) : end,
    attributes,
    error: hasFailed ? textOf(status.message || status.description || attributes["error.type"]) : undefined,
    events: new Map(
      listOf(fields.events)
        .map(fieldsOf)
        .map((event) => [wordOf(event.name), attributesOf(event.attributes)]),
    ),
    raw,
  };
}

/** Gemini CLI's telemetry file has log records between its spans. */
const isSpan = ({ name, attributes, hrTime }: Fields): boolean =>
  (name ?? attributes) !== undefined && hrTime === undefined;

/** Every span of a file, in whichever envelope, by start time. */
export function spansOf(roots: readonly JsonNode[]): Span[] {
  const spans: Span[] = [];
  const gather = (node: JsonNode, depth: number): void => {
    const holder = ENVELOPE.find((name) => Array.isArray(node.fields[name]));
    if (holder !== undefined && depth > 0) for (const child of node.list(holder)) gather(child, depth - 1);
    else if (isSpan(node.fields)) spans.push(spanOf(node));
  };
  for (const root of roots) for (const node of root.spread()) gather(node, 3);
  return spans.sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
}
