import type { Diagnostic, WorldEvent } from "../../model";
import { FileReader } from "../recordings/read-lines";
import { interleave, isSubAgentNote, SubAgents } from "../recordings/sub-agents";
import { TRANSCRIPT_FORMATS } from "../recordings/table";
import type { Decoding } from "../syntax/decoding";
import { LogReader } from "./event-log";
import type { RecordingFile } from "./recording";
import { recogniseSource, SESSION_HEAD_BYTES, type SessionFormat } from "./session";
import { Source } from "./source";

/** What the command tells the page about the recording that it serves. The main file comes first. */
export interface RecordingListing {
  path: string;
  isFollowed: boolean;
  /** From `--encoding`. */
  encoding?: string;
  files: { path: string; size: number; modifiedAt: number }[];
}

/** Only a file that grows by whole records, a line each, can be followed. */
export function whyNotFollowed(name: SessionFormat): string | undefined {
  if (name === "event-log" || TRANSCRIPT_FORMATS.some((format) => format.name === name && "reader" in format)) return;
  return `only event logs and Claude Code, Codex, Copilot CLI, Gemini CLI, pi and OpenClaw transcripts can be followed, and this is ${name}`;
}

interface Tail {
  push(chunk: Uint8Array): WorldEvent[];
  diagnostics(): Diagnostic[];
}

function logTail(path: string, head: Uint8Array, decoding: Decoding): Tail {
  const reader = new LogReader(path, head, decoding, true);
  const found: Diagnostic[] = [];
  return {
    push(chunk) {
      const { events, diagnostics } = reader.read(chunk);
      found.push(...diagnostics);
      return events;
    },
    diagnostics: () => found,
  };
}

/** Reads a recording as it is written, each byte once. */
export class GrowingRecording {
  readonly #subAgents = new SubAgents();
  readonly #tails = new Map<number, Tail>();
  readonly #known: number[];
  readonly #encoding: string | undefined;
  #format: Awaited<ReturnType<typeof recogniseSource>> | undefined;

  /** `known` counts, for each file, the first events that the caller already has. They are not given again. */
  constructor(known: readonly number[] = [], encoding?: string) {
    this.#encoding = encoding;
    this.#known = [...known];
  }

  /** What has been skipped so far. */
  get diagnostics(): Diagnostic[] {
    return [...this.#tails.values()].flatMap((tail) => tail.diagnostics());
  }

  /** `added` holds each file's new bytes, always in the same order, with new files last. */
  async read(added: readonly RecordingFile[]): Promise<WorldEvent[]> {
    const sources = added.map((file) => new Source(file, this.#encoding));
    const isNote = (source: Source): boolean => source !== sources[0] && isSubAgentNote(source.path);
    for (const note of sources.filter(isNote)) await this.#subAgents.readNote(note);
    const files: WorldEvent[][] = [];
    for (const [index, source] of sources.entries()) {
      if (!isNote(source) && source.size > 0) files.push(await this.#eventsOf(source, index));
      await source.close();
    }
    return interleave(files);
  }

  async #eventsOf(source: Source, index: number): Promise<WorldEvent[]> {
    const tail = this.#tails.get(index) ?? (await this.#newTail(source, index));
    this.#tails.set(index, tail);
    const parts: WorldEvent[][] = [];
    for (let chunk = await source.read(); chunk; chunk = await source.read()) {
      const [events, known = 0] = [tail.push(chunk), this.#known[index]];
      parts.push(events.slice(known));
      this.#known[index] = Math.max(0, known - events.length);
    }
    return parts.flat();
  }

  async #newTail(source: Source, index: number): Promise<Tail> {
    this.#format ??= await recogniseSource(source, { isGrowing: true });
    const obstacle = whyNotFollowed(this.#format.name);
    if (obstacle) throw new Error(obstacle);
    const decoding = await source.decoding();
    if (!("reader" in this.#format)) return logTail(source.path, await source.peek(SESSION_HEAD_BYTES), decoding);
    const reader = new FileReader(this.#format, source, index, this.#subAgents, true);
    return { push: (chunk) => reader.push(chunk, decoding), diagnostics: () => reader.omissions.diagnostics() };
  }
}
