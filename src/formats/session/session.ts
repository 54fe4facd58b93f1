import {
  type Diagnostic,
  LIMITS,
  type Parsed,
  type ProjectFile,
  parsed,
  unreadable,
  type WorldEvent,
} from "../../model";
import type { TranscriptFormatName } from "../recordings/format";
import { LINE_FEED } from "../recordings/json-bytes";
import { describeLookAlike } from "../recordings/look-alikes";
import { readDocument } from "../recordings/read-document";
import { readLines } from "../recordings/read-lines";
import { outlineRecords } from "../recordings/record-outline";
import { isSubAgentNote } from "../recordings/sub-agents";
import { TRANSCRIPT_FORMATS, type TranscriptFormat } from "../recordings/table";
import { mayBeSensorLog } from "../sensors/layout";
import { readSensorLog } from "../sensors/sensor-log";
import { type Decoding, decodingOf, findUndecodable, lenientDecoder } from "../syntax/decoding";
import { checkEventCount, countAhead } from "./event-limit";
import { isEventLog, LogReader } from "./event-log";
import { gunzipped } from "./gzip";
import { parseJson } from "./json";
import {
  ONLY_EPISODE,
  type RecordingBatch,
  type RecordingFile,
  type RecordingOptions,
  type SessionPart,
} from "./recording";
import { checkDecodes, progressOf, Source } from "./source";
import { UndecodableRecording, UnusableRecording } from "./unusable-recording";
import { isWorldState, readWorldState } from "./world-state";

export type SessionFormat = "event-log" | "world-state" | "sensor-log" | TranscriptFormatName;

/** `format` is undefined only in the refusal of a file that was not recognised. */
export type SessionBatch = RecordingBatch & { format: SessionFormat | undefined };

/** How much of a file `detectSession` looks at. */
export const SESSION_HEAD_BYTES = 64 * 1024;

type Recognised = TranscriptFormat | { name: "event-log" } | { name: "world-state" } | { name: "sensor-log" };

const textOf = (head: Uint8Array, { encoding, markLength }: Decoding): string =>
  lenientDecoder(encoding)(head.subarray(markLength, SESSION_HEAD_BYTES));

function recognise(head: Uint8Array, decoding: Decoding): Recognised | undefined {
  if (describeLookAlike(head) !== undefined) return undefined;
  // Our own events may carry any other field, but no transcript's record has `at`.
  const records = outlineRecords(head, decoding).filter((record) => !record.has("at"));
  const transcript = TRANSCRIPT_FORMATS.find((format) => records.some(format.recognises));
  if (transcript) return transcript;
  const text = textOf(head, decoding);
  // A log comes first, because a restore event holds a world state.
  if (isEventLog(text)) return { name: "event-log" };
  if (isWorldState(text)) return { name: "world-state" };
  return !/^\s*[[{]\s*["[{]/.test(text) && mayBeSensorLog(head.subarray(0, SESSION_HEAD_BYTES), decoding)
    ? { name: "sensor-log" }
    : undefined;
}

/** By content alone. An empty file is an empty log. */
export const detectSession = (head: Uint8Array): SessionFormat | undefined =>
  recognise(head.subarray(0, SESSION_HEAD_BYTES), decodingOf(head))?.name;

/** What a file of lines was, before a tool such as `jq -s` made one list of it. */
function wrappedInList(head: Uint8Array): string | undefined {
  const record = new Map(outlineRecords(head)[0]);
  if (!record.delete("[]")) return undefined;
  if (record.has("at") && record.has("type")) return "an event log";
  const format = TRANSCRIPT_FORMATS.find((each) => "reader" in each && each.recognises(record));
  return format && `a ${format.label} transcript`;
}

export async function recogniseSource(source: Source, { isGrowing }: RecordingOptions): Promise<Recognised> {
  const head = await source.peek(SESSION_HEAD_BYTES);
  const lookAlike = describeLookAlike(head);
  if (lookAlike !== undefined) throw new UnusableRecording(lookAlike);
  const decoding = await source.decoding();
  // What tells a JSON file's format may come after a long value.
  const isJson = outlineRecords(head, decoding).length > 0;
  const format =
    recognise(head, decoding) ?? (isJson ? recognise(await source.peek(LIMITS.lineBytes), decoding) : undefined);
  if (format) return format;
  // Until its first line is whole, a growing file is as good as empty.
  if (isGrowing && isJson && !head.includes(LINE_FEED) && !parseJson(textOf(head, decoding)).ok)
    return { name: "event-log" };
  // An image or a program is no text in any encoding.
  const isBinary = head.some((byte, index) => byte === 0 && head[index + 1] === 0 && head[index + 2] === 0);
  if (!isBinary) checkDecodes(source.path, head, decoding, true);
  const wrapped = wrappedInList(head);
  if (wrapped !== undefined) {
    throw new UnusableRecording(
      `the file is ${wrapped} wrapped in one JSON list. Save it with one record a line, as jq -c ".[]" does`,
    );
  }
  if (textOf(head, decoding).trimStart().startsWith("```"))
    throw new UnusableRecording("the file starts with a Markdown fence. Remove the lines of backticks around it");
  const labels = [...new Set(TRANSCRIPT_FORMATS.map(({ label }) => label))].join(", ");
  throw new UnusableRecording(
    `the file is not an event log (one JSON event a line) or a CtxFST world state, nor a recording in a known format (${labels}), nor a table with a column of dates or times`,
  );
}

async function* readLog(source: Source, { isGrowing }: RecordingOptions): AsyncGenerator<RecordingBatch> {
  const counting = !isGrowing && source.size <= LIMITS.streamedRecordingBytes ? countAhead(source.file) : undefined;
  const reader = new LogReader(source.path, await source.peek(SESSION_HEAD_BYTES), await source.decoding(), isGrowing);
  try {
    for (let chunk = await source.read(); chunk; chunk = await source.read()) {
      await counting?.next();
      yield { episode: ONLY_EPISODE, ...reader.read(chunk), progress: progressOf([source]) };
    }
  } finally {
    await counting?.return();
  }
  yield { episode: ONLY_EPISODE, ...reader.read(), progress: 1 };
}

async function* readState(source: Source, { encoding }: RecordingOptions): AsyncGenerator<RecordingBatch> {
  const bytes = await source.readWhole();
  checkDecodes(source.path, bytes, decodingOf(bytes, encoding));
  const state = readWorldState(source.path, bytes, encoding);
  if (!state.ok) throw new UnusableRecording(state.problem);
  yield { episode: ONLY_EPISODE, ...state.value, progress: 1 };
}

function batchesOf(
  format: Recognised,
  main: Source,
  sources: readonly Source[],
  options: RecordingOptions,
): AsyncIterable<RecordingBatch & { format?: SessionFormat }> {
  if (sources.length > 1 && !["claude-code", "gemini-cli", "opencode"].includes(format.name)) {
    throw new UnusableRecording(
      "only a Claude Code, Gemini CLI or opencode session can be several files: open these one at a time",
    );
  }
  if ("reader" in format) return readLines(format, sources, options);
  if ("episodes" in format) return readDocument(format, main, sources.slice(1), options);
  if (format.name === "sensor-log") return readSensorLog(main, options);
  return format.name === "event-log" ? readLog(main, options) : readState(main, options);
}

/** Reads any session: one file, or one of the groups that `groupRecordings` makes. Always gives at least one batch. */
export async function* readRecording(
  files: readonly RecordingFile[],
  options: RecordingOptions = {},
): AsyncGenerator<SessionBatch> {
  const sources = files.map((file) => new Source(options.isGrowing ? file : gunzipped(file), options.encoding));
  let format: SessionFormat | undefined;
  let episode = ONLY_EPISODE;
  let eventCount = 0;
  try {
    const main = sources.find(({ path }) => !isSubAgentNote(path)) ?? sources[0];
    if (main === undefined) throw new UnusableRecording("there is no file to read");
    const recognised = await recogniseSource(main, options);
    format = recognised.name;
    for await (const batch of batchesOf(recognised, main, sources, options)) {
      eventCount = (batch.episode.number === episode.number ? eventCount : 0) + batch.events.length;
      episode = batch.episode;
      checkEventCount(eventCount);
      yield { format, ...batch };
    }
  } catch (error) {
    if (!(error instanceof UnusableRecording)) throw error;
    const cause = error instanceof UndecodableRecording && { undecodable: error.undecodable };
    yield { format, episode, events: [], diagnostics: [], progress: 1, refusal: error.message, ...cause };
  } finally {
    await Promise.all(sources.map((source) => source.close()));
  }
}

interface SessionContent {
  format: SessionFormat;
  events: WorldEvent[];
  diagnostics: Diagnostic[];
}

/** Reads a small event log or world state at once. */
export function readSession({ path, bytes }: ProjectFile): Parsed<SessionContent> {
  const format = detectSession(bytes);
  if (format === "world-state") {
    const state = readWorldState(path, bytes);
    return state.ok ? parsed({ format, ...state.value }) : state;
  }
  if (format !== "event-log")
    return unreadable("the file is not an event log (one JSON event a line) or a CtxFST world state");
  const decoding = decodingOf(bytes);
  const undecodable = findUndecodable(bytes, decoding.encoding, true);
  if (undecodable) return unreadable(new UndecodableRecording(path, undecodable).message);
  const reader = new LogReader(path, bytes, decoding);
  const parts: SessionPart[] = [reader.read(bytes), reader.read()];
  return parsed({
    format,
    events: parts.flatMap(({ events }) => events),
    diagnostics: parts.flatMap(({ diagnostics }) => diagnostics),
  });
}
