import type { RawSpan, WorldEvent } from "../../model";
import { isRecord, parseJson, valueIfOk } from "../session/json";
import { LineSplitter } from "../session/lines";
import type { RecordingBatch, RecordingOptions } from "../session/recording";
import { progressOf, type Source } from "../session/source";
import type { Decoding } from "../syntax/decoding";
import type { LineFormat, RecordReader } from "./format";
import { Omissions } from "./omissions";
import { isSubAgentNote, SubAgents } from "./sub-agents";
import { Transcript } from "./transcript";

const SNIFFED_BYTES = 64 * 1024;

/** The events of one line, and when that line was written. Files are merged by this, which never runs backwards. */
interface Written {
  clock: number;
  events: WorldEvent[];
}

/** One file of a recording, read only as far as the merge needs. */
export class FileReader {
  readonly transcript: Transcript;
  readonly omissions: Omissions;
  isEnded = false;
  readonly #source: Source;
  readonly #index: number;
  readonly #reader: RecordReader;
  readonly #isGrowing: boolean;
  #lines: LineSplitter | undefined;
  #written: Written[] = [];
  #taken = 0;

  constructor(format: LineFormat, source: Source, index: number, subAgents: SubAgents, isGrowing: boolean) {
    this.omissions = new Omissions(source.path);
    this.transcript = new Transcript(this.omissions, index === 0 ? "" : `f${index}`);
    this.#source = source;
    this.#index = index;
    this.#reader = format.reader(this.transcript, subAgents);
    this.#isGrowing = isGrowing;
  }

  get next(): Written | undefined {
    return this.#written[this.#taken];
  }

  get isDry(): boolean {
    return this.next === undefined && !this.isEnded;
  }

  take(): WorldEvent[] {
    return this.#written[this.#taken++]?.events ?? [];
  }

  async readMore(): Promise<void> {
    this.#written = [];
    this.#taken = 0;
    this.#lines ??= this.#splitter(await this.#source.peek(SNIFFED_BYTES), await this.#source.decoding());
    const chunk = await this.#source.read();
    if (chunk) return this.#lines.push(chunk);
    this.#lines.end();
    this.isEnded = true;
    if (this.#lines.damagedLine !== undefined) this.omissions.add("encoding", this.#lines.damagedLine);
    if (this.#isGrowing) return;
    this.#reader.end?.();
    this.transcript.settle();
    // Last of all, since a growing recording shows everything else without these.
    this.#collect(Number.POSITIVE_INFINITY);
  }

  /** For a file that is followed, in place of `readMore`. A line is read once its end has come. */
  push(chunk: Uint8Array, decoding: Decoding): WorldEvent[] {
    this.#lines ??= this.#splitter(chunk, decoding);
    this.#lines.push(chunk);
    return this.#written.splice(0).flatMap(({ events }) => events);
  }

  #splitter(head: Uint8Array, decoding: Decoding): LineSplitter {
    return new LineSplitter(this.#source.path, head, decoding, (...line) => this.#readLine(...line));
  }

  #readLine(text: string, raw: RawSpan, isEnded: boolean): void {
    if (text.trim() === "") return;
    const record = valueIfOk(parseJson(text));
    if (isRecord(record)) {
      this.#reader.read(record, this.#index === 0 ? raw : { file: this.#index, ...raw });
      this.#collect(this.transcript.clock ?? Number.NEGATIVE_INFINITY);
    } else if (isEnded) this.omissions.add("bad-line", raw.line);
    else if (!this.#isGrowing) this.omissions.add("unfinished-line", raw.line);
  }

  #collect(clock: number): void {
    const events = this.transcript.take();
    if (events.length > 0) this.#written.push({ clock, events });
  }
}

function earliestOf(files: readonly FileReader[]): FileReader | undefined {
  let earliest: FileReader | undefined;
  for (const file of files) {
    if (file.next && (earliest?.next === undefined || file.next.clock < earliest.next.clock)) earliest = file;
  }
  return earliest;
}

/** Stops when a file has to be read further before the next event is known. */
function merge(files: readonly FileReader[]): WorldEvent[] {
  const events: WorldEvent[] = [];
  if (files.some((file) => file.isDry)) return events;
  for (let file = earliestOf(files); file; file = file.isDry ? undefined : earliestOf(files)) {
    for (const event of file.take()) events.push(event);
  }
  return events;
}

/** Holds about a chunk of each file at a time. What was skipped comes with the last batch. */
export async function* readLines(
  format: LineFormat,
  sources: readonly Source[],
  { isGrowing = false }: RecordingOptions,
): AsyncGenerator<RecordingBatch> {
  const subAgents = new SubAgents();
  const files: FileReader[] = [];
  for (const [index, source] of sources.entries()) {
    if (sources.length > 1 && isSubAgentNote(source.path)) await subAgents.readNote(source);
    else files.push(new FileReader(format, source, index, subAgents, isGrowing));
  }
  const episode = (): RecordingBatch["episode"] => ({
    number: 1,
    title: files[0]?.transcript.title,
    isTimed: !files.some(({ transcript }) => transcript.isTimed === false),
  });
  while (files.some((file) => !file.isEnded || file.next)) {
    for (const file of files) if (file.isDry) await file.readMore();
    const events = merge(files);
    if (events.length > 0) yield { episode: episode(), events, diagnostics: [], progress: progressOf(sources) };
  }
  if (!isGrowing) subAgents.reportMissing();
  const diagnostics = files.flatMap(({ omissions }) => omissions.diagnostics());
  yield { episode: episode(), events: [], diagnostics, progress: 1 };
}
