import { appendFileSync, closeSync, existsSync, openSync, readSync } from "node:fs";
import { writeEventLog } from "../formats";
import { parseEvent } from "../formats/session/event";
import { parseJson } from "../formats/session/json";
import type { WorldEvent } from "../model";
import type { EventLog } from "../session";
import { countLeading } from "../world";
import { InputError } from "./input-error";

const BLOCK_BYTES = 128 * 1024;
const LINE_FEED = 10;

/** A place between two lines: how many events, bytes and lines come before it. */
interface Mark {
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

/** A session's events in a file of JSON Lines in UTF-8, which the first append creates. It takes no lock. */
export class JsonLinesLog implements EventLog {
  readonly #path: string;
  /** Where reading can start, in order. */
  readonly #marks: Mark[] = [{ position: 0, offset: 0, line: 0 }];

  constructor(path: string) {
    this.#path = path;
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

  #eventsIn(text: string, line: number): WorldEvent[] {
    if (text.trim() === "") return [];
    const json = parseJson(text.trim());
    const event = json.ok ? parseEvent(json.value) : json;
    if (!event.ok) throw new InputError(`${this.#path}:${line}: ${event.problem}`);
    return [event.value];
  }

  /** From the last mark at or before `position` to the end of the file. */
  *#blocksFrom(position: number): Generator<Block> {
    let mark = this.#marks[countLeading(this.#marks, (each) => each.position <= position) - 1] as Mark;
    for (let isDone = !existsSync(this.#path); !isDone; ) {
      const { bytes, isLast } = this.#bytesAt(mark.offset);
      const lines = bytes.toString().split("\n");
      const rest = (lines.pop() as string).trim();
      const lastLine = rest === "" ? undefined : parseJson(rest).ok ? "whole" : "torn";
      const line = mark.line + lines.length;
      if (lastLine === "whole") lines.push(rest);
      const events = lines.flatMap((text, index) => this.#eventsIn(text, mark.line + index + 1));
      mark = { position: mark.position + events.length, offset: mark.offset + bytes.length, line };
      if (!lastLine && mark.offset > (this.#marks.at(-1) as Mark).offset) this.#marks.push(mark);
      yield { events, next: mark, lastLine };
      isDone = isLast;
    }
  }

  async *read(from: number, to = Number.POSITIVE_INFINITY): AsyncGenerator<WorldEvent[]> {
    for (const { events, next } of this.#blocksFrom(from)) {
      const before = next.position - events.length;
      const wanted = events.slice(Math.max(0, from - before), Math.max(0, to - before));
      if (wanted.length > 0) yield wanted;
      if (next.position >= to) return;
    }
  }

  async append(position: number, events: readonly WorldEvent[]): Promise<boolean> {
    let last: Block | undefined;
    for (const block of this.#blocksFrom(Number.POSITIVE_INFINITY)) last = block;
    if ((last?.next.position ?? 0) !== position) return false;
    if (last?.lastLine === "torn")
      throw new InputError(`${this.#path}:${last.next.line + 1}: the last line is cut short. Remove it to go on.`);
    appendFileSync(this.#path, (last?.lastLine ? "\n" : "") + writeEventLog(events), { mode: 0o600 });
    return true;
  }
}
