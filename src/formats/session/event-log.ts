import { EVENT_TYPES, figure, type RawSpan, type WorldEvent } from "../../model";
import type { Decoding } from "../syntax/decoding";
import { Findings } from "../syntax/findings";
import { LINE_END } from "../syntax/text";
import { parseEvent } from "./event";
import { isRecord, parseJson } from "./json";
import { LineSplitter } from "./lines";
import { PlainReports } from "./plain-report";
import type { SessionPart } from "./recording";

/** Past this many bad lines the rest are only counted, so that a wrong file cannot fill the memory. */
const MAX_REPORTED_LINES = 1000;

/** Turns the bytes of a log, cut anywhere, into events. */
export class LogReader {
  readonly #findings: Findings;
  readonly #lines: LineSplitter;
  readonly #reports = new PlainReports();
  readonly #ids = new Set<string>();
  #events: WorldEvent[] = [];
  #badLines = 0;
  #lastBadLine = 0;

  constructor(path: string, head: Uint8Array, decoding: Decoding, isGrowing = false) {
    this.#findings = new Findings(path);
    this.#lines = new LineSplitter(path, head, decoding, (text, raw, isEnded) =>
      this.#readLine(text, raw, isGrowing && !isEnded),
    );
  }

  /** No chunk means the end of the file. */
  read(chunk?: Uint8Array): SessionPart {
    this.#events = [];
    if (chunk) this.#lines.push(chunk);
    else this.#end();
    return { events: this.#events, diagnostics: this.#findings.diagnostics.splice(0) };
  }

  #end(): void {
    this.#lines.end();
    const { damagedLine, encoding } = this.#lines;
    if (damagedLine !== undefined) this.#findings.warnOfDamage(damagedLine, encoding);
    if (this.#badLines > MAX_REPORTED_LINES) {
      const message = `${figure(this.#badLines - MAX_REPORTED_LINES)} more lines are not events, and were skipped`;
      this.#findings.error(this.#lastBadLine, "bad-event", message);
    }
  }

  #readLine(text: string, raw: RawSpan, mayBeUnfinished: boolean): void {
    const line = text.trim();
    if (line === "") return;
    const json = parseJson(line);
    if (!json.ok) {
      if (!mayBeUnfinished) this.#skip(raw, json.problem);
      return;
    }
    const event = this.#eventOf(json.value, raw);
    if (event === undefined) return;
    if (event.id !== undefined) {
      if (this.#ids.has(event.id)) return;
      this.#ids.add(event.id);
    }
    event.raw = raw;
    this.#events.push(event);
  }

  #eventOf(record: unknown, raw: RawSpan): WorldEvent | undefined {
    if (isRecord(record)) {
      // An exported event names its place in a file that is not at hand. Its raw record is now this line.
      if (record.raw !== undefined) delete record.raw;
      const report = this.#reports.read(record);
      if (report) return report;
    }
    const event = parseEvent(record);
    return event.ok ? event.value : this.#skip(raw, event.problem);
  }

  #skip({ line }: RawSpan, problem: string): undefined {
    this.#lastBadLine = line;
    if (++this.#badLines <= MAX_REPORTED_LINES)
      this.#findings.error(line, "bad-event", { subject: "line skipped", problem });
  }
}

/** Other programs' logs have these too. */
const COMMON_TYPES = ["message", "model_call", "compaction", "tool_call", "tool_result"];

function looksLikeEvent(line: string): boolean {
  if (!line.startsWith("{")) return false;
  const json = parseJson(line);
  // The line may be broken, or cut off by the end of the sample.
  if (!json.ok) return /^\{\s*"(at|type)"/.test(line) && /"at"\s*:/.test(line) && /"type"\s*:/.test(line);
  const { at, type } = json.value as { at?: unknown; type?: unknown };
  return typeof type === "string" && (at !== undefined || (EVENT_TYPES.includes(type) && !COMMON_TYPES.includes(type)));
}

export function isEventLog(head: string): boolean {
  const text = head.trim();
  return text === "" || (!/^\[\s*\{/.test(text) && text.split(LINE_END).some((line) => looksLikeEvent(line.trim())));
}
