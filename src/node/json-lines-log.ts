import { appendFileSync, closeSync, existsSync, openSync, readSync, truncateSync } from "node:fs";
import { parseJson } from "../formats/session/json";
import { writeEventLog } from "../formats/session/write-event-log";
import type { WorldEvent } from "../model";
import type { EventLog } from "../session";
import { countLeading } from "../world";
import { withFileLock } from "./file-lock";
import { InputError } from "./input-error";

const BLOCK_BYTES = 128 * 1024;
const LINE_FEED = 10;

/** A place between two lines: how many events, bytes and lines come before it. */
export interface Mark {
  position: number;
  offset: number;
  line: number;
}

interface Block {
  events: WorldEvent[];
  next: Mark;
  /** Of a last line without a line end: whether it is whole. A torn one may still be being written, and is not read. */
  lastLine?: "whole" | "torn";
}

interface LogOptions {
  /** A place that an earlier reader reached, so that what comes before it need not be read. */
  known?: Mark;
  /** Only writers that take the lock write this file, so a torn last line is a dead writer's, and is dropped. */
  dropsTornLine?: boolean;
}

/** A session's events in a file of JSON Lines in UTF-8, which the first append creates. Writers take turns by a lock. */
export class JsonLinesLog implements EventLog {
  readonly #path: string;
  /** Where reading can start, in order. */
  readonly #marks: Mark[] = [{ position: 0, offset: 0, line: 0 }];
  readonly #dropsTornLine: boolean;

  constructor(path: string, { known, dropsTornLine = false }: LogOptions = {}) {
    this.#path = path;
    this.#dropsTornLine = dropsTornLine;
    if (known) this.#marks.push(known);
  }

  /** The furthest line end that has been read or written. */
  get reached(): Mark {
    return this.#marks.at(-1) as Mark;
  }

  /** Whole lines from `offset` on, unless the file ends first. */
  #bytesAt(offset: number): { bytes: Buffer; isLast: boolean } {
    const file = openSync(this.#path, "r");
    try {
      for (let size = BLOCK_BYTES; ; size *= 2) {
        const buffer = Buffer.allocUnsafe(size);
        const bytes = buffer.subarray(0, readSync(file, buffer, 0, size, offset));
        if (bytes.length < size) return { bytes, isLast: true };
        const end = bytes.lastIndexOf(LINE_FEED) + 1;
        if (end > 0) return { bytes: bytes.subarray(0, end), isLast: false };
      }
    } finally {
      closeSync(file);
    }
  }

  async #eventsIn(lines: readonly string[], linesBefore: number): Promise<WorldEvent[]> {
    if (lines.length === 0) return [];
    // Loaded late, since a hook that is up to date reads no line.
    const { parseEvent } = await import("../formats/session/event");
    return lines.flatMap((text, index) => {
      if (text.trim() === "") return [];
      const json = parseJson(text.trim());
      const event = json.ok ? parseEvent(json.value) : json;
      if (!event.ok) throw new InputError(`${this.#path}:${linesBefore + index + 1}: ${event.problem}`);
      return [event.value];
    });
  }

  /** From the last mark at or before `position` to the end of the file. */
  async *#blocksFrom(position: number): AsyncGenerator<Block> {
    let mark = this.#marks[countLeading(this.#marks, (each) => each.position <= position) - 1] as Mark;
    for (let isDone = !existsSync(this.#path); !isDone; ) {
      const { bytes, isLast } = this.#bytesAt(mark.offset);
      const lines = bytes.toString().split("\n");
      const rest = (lines.pop() as string).trim();
      const lastLine = rest === "" ? undefined : parseJson(rest).ok ? "whole" : "torn";
      const line = mark.line + lines.length;
      if (lastLine === "whole") lines.push(rest);
      const events = await this.#eventsIn(lines, mark.line);
      const length = lastLine === "torn" ? bytes.lastIndexOf(LINE_FEED) + 1 : bytes.length;
      mark = { position: mark.position + events.length, offset: mark.offset + length, line };
      if (lastLine !== "whole" && mark.offset > this.reached.offset) this.#marks.push(mark);
      yield { events, next: mark, lastLine };
      isDone = isLast;
    }
  }

  async *read(from: number, to = Number.POSITIVE_INFINITY): AsyncGenerator<WorldEvent[]> {
    for await (const { events, next } of this.#blocksFrom(from)) {
      const before = next.position - events.length;
      const wanted = events.slice(Math.max(0, from - before), Math.max(0, to - before));
      if (wanted.length > 0) yield wanted;
      if (next.position >= to) return;
    }
  }

  append(position: number, events: readonly WorldEvent[]): Promise<boolean> {
    return withFileLock(this.#path, () => this.appendWhileLocked(position, events));
  }

  /** `append`, for a caller that is inside `withFileLock` on this file. */
  async appendWhileLocked(position: number, events: readonly WorldEvent[]): Promise<boolean> {
    let last: Block | undefined;
    for await (const block of this.#blocksFrom(Number.POSITIVE_INFINITY)) last = block;
    const { next, lastLine } = last ?? { next: this.#marks[0] as Mark };
    if (next.position !== position) return false;
    if (lastLine === "torn") {
      if (!this.#dropsTornLine)
        throw new InputError(`${this.#path}:${next.line + 1}: the last line is cut short. Remove it to go on.`);
      truncateSync(this.#path, next.offset);
    }
    const lineEnd = lastLine === "whole" ? "\n" : "";
    const bytes = Buffer.from(lineEnd + writeEventLog(events));
    appendFileSync(this.#path, bytes, { mode: 0o600 });
    const line = next.line + lineEnd.length + events.length;
    if (bytes.length > 0)
      this.#marks.push({ position: position + events.length, offset: next.offset + bytes.length, line });
    return true;
  }
}
