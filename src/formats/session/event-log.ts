import {
  type Diagnostic,
  formatBytes,
  formatInstant,
  LIMITS,
  type Parsed,
  parsed,
  unreadable,
  type WorldEvent,
} from "../../model";
import { counted, Findings } from "../syntax/findings";
import { type Encoding, LINE_END, REPLACEMENT, sniffEncoding } from "../syntax/text";
import { EVENT_TYPES, parseEvent } from "./event";

export interface EventBatch {
  events: WorldEvent[];
  diagnostics: Diagnostic[];
  /** In all, so far. */
  bytesRead: number;
  /** Set on the last batch when the log is past a limit. The earlier batches must then be thrown away. */
  refusal?: string;
}

/** Past this many bad lines the rest are only counted, so that a wrong file cannot fill the memory. */
const MAX_REPORTED_LINES = 1000;
const SNIFFED_BYTES = 4;
const SLICE_BYTES = 1 << 20;

function parseJson(line: string): Parsed<unknown> {
  try {
    return parsed(JSON.parse(line));
  } catch (error) {
    return unreadable(`not valid JSON: ${(error as Error).message}`);
  }
}

/** Turns the bytes of a log, cut anywhere, into events. */
class LogReader {
  readonly #findings: Findings;
  readonly #ids = new Set<string>();
  #decoder: TextDecoder | undefined;
  #encoding: Encoding = "utf-8";
  #head: Uint8Array = new Uint8Array();
  #unfinished = "";
  #endedInReturn = false;
  #line = 0;
  #bytesRead = 0;
  #eventCount = 0;
  #badLines = 0;
  #hasWarnedOfEncoding = false;

  constructor(path: string) {
    this.#findings = new Findings(path);
  }

  /** No chunk means the end of the file. */
  read(chunk?: Uint8Array): EventBatch {
    this.#bytesRead += chunk?.length ?? 0;
    const events: WorldEvent[] = [];
    const refusal = this.#readLines(this.#split(this.#decode(chunk), chunk === undefined), events);
    if (refusal !== undefined) return { events: [], diagnostics: [], bytesRead: this.#bytesRead, refusal };
    if (chunk === undefined && this.#badLines > MAX_REPORTED_LINES) {
      const message = `${counted(this.#badLines - MAX_REPORTED_LINES)} more lines are not events, and were skipped`;
      this.#findings.error(this.#line, "bad-event", message);
    }
    return { events, diagnostics: this.#findings.diagnostics.splice(0), bytesRead: this.#bytesRead };
  }

  #decode(chunk: Uint8Array | undefined): string {
    const stream = chunk !== undefined;
    if (this.#decoder) return this.#decoder.decode(chunk, { stream });
    this.#head = chunk && this.#head.length === 0 ? chunk : Uint8Array.from([...this.#head, ...(chunk ?? [])]);
    if (stream && this.#head.length < SNIFFED_BYTES) return "";
    this.#encoding = sniffEncoding(this.#head).encoding;
    this.#decoder = new TextDecoder(this.#encoding);
    return this.#decoder.decode(this.#head, { stream });
  }

  #split(text: string, isLast: boolean): string[] {
    const fresh = this.#endedInReturn && text.startsWith("\n") ? text.slice(1) : text;
    if (text !== "") this.#endedInReturn = text.endsWith("\r");
    const lines = fresh.split(fresh.includes("\r") ? LINE_END : "\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = isLast ? "" : (lines.pop() ?? "");
    return lines;
  }

  /** Gives the limit that was passed, if any. */
  #readLines(lines: readonly string[], events: WorldEvent[]): string | undefined {
    const tooLong = (): string => `line ${this.#line + 1} is longer than the limit of ${formatBytes(LIMITS.lineBytes)}`;
    if (this.#bytesRead > LIMITS.streamedRecordingBytes) {
      return `the log is larger than the limit of ${formatBytes(LIMITS.streamedRecordingBytes)}`;
    }
    for (const line of lines) {
      if (line.length > LIMITS.lineBytes) return tooLong();
      this.#line++;
      const event = this.#readLine(line.trim());
      if (event === undefined) continue;
      if (++this.#eventCount > LIMITS.sessionEvents) {
        return `the log has more than the limit of ${counted(LIMITS.sessionEvents)} events`;
      }
      events.push(event);
    }
    return this.#unfinished.length > LIMITS.lineBytes ? tooLong() : undefined;
  }

  #readLine(line: string): WorldEvent | undefined {
    if (line === "") return undefined;
    if (!this.#hasWarnedOfEncoding && line.includes(REPLACEMENT)) {
      this.#hasWarnedOfEncoding = true;
      const message = `some characters are not valid ${this.#encoding.toUpperCase()}`;
      this.#findings.warn(this.#line, "encoding", message, "Save the log as UTF-8.");
    }
    const json = parseJson(line);
    const event = json.ok ? parseEvent(json.value) : json;
    if (!event.ok) {
      const isReported = ++this.#badLines <= MAX_REPORTED_LINES;
      return isReported ? this.#findings.error(this.#line, "bad-event", `line skipped: ${event.problem}`) : undefined;
    }
    const { id } = event.value;
    if (id === undefined) return event.value;
    if (this.#ids.has(id)) return undefined;
    this.#ids.add(id);
    return event.value;
  }
}

/** A batch for each chunk, and one at the end. */
export async function* streamEventLog(path: string, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<EventBatch> {
  const reader = new LogReader(path);
  for await (const chunk of chunks) {
    const batch = reader.read(chunk);
    yield batch;
    if (batch.refusal !== undefined) return;
  }
  yield reader.read();
}

export function readEventLog(
  path: string,
  bytes: Uint8Array,
): Parsed<{ events: WorldEvent[]; diagnostics: Diagnostic[] }> {
  const reader = new LogReader(path);
  const batches: EventBatch[] = [];
  // In slices, because a string cannot be as long as a log may be.
  for (let start = 0; start < bytes.length + SLICE_BYTES; start += SLICE_BYTES) {
    const batch = reader.read(start < bytes.length ? bytes.subarray(start, start + SLICE_BYTES) : undefined);
    if (batch.refusal !== undefined) return unreadable(batch.refusal);
    batches.push(batch);
  }
  return parsed({
    events: batches.flatMap(({ events }) => events),
    diagnostics: batches.flatMap(({ diagnostics }) => diagnostics),
  });
}

function looksLikeEvent(line: string): boolean {
  if (!line.startsWith("{")) return false;
  const json = parseJson(line);
  // The line may be broken, or cut off by the end of the sample.
  if (!json.ok) return /^\{\s*"(at|type)"/.test(line) && /"at"\s*:/.test(line) && /"type"\s*:/.test(line);
  const { at, type } = json.value as { at?: unknown; type?: unknown };
  return typeof type === "string" && (at !== undefined || EVENT_TYPES.includes(type));
}

export function isEventLog(head: string): boolean {
  const text = head.trim();
  return text === "" || (!/^\[\s*\{/.test(text) && text.split(LINE_END).some((line) => looksLikeEvent(line.trim())));
}

/** Times are written as ISO 8601, except those that it would round. */
export function writeEventLog(events: readonly WorldEvent[]): string {
  return events
    .map(({ at, type, ...fields }) => {
      const isIsoExact = Number.isInteger(at) && at >= 0;
      return `${JSON.stringify({ at: isIsoExact ? formatInstant(at) : at, type, ...fields })}\n`;
    })
    .join("");
}
