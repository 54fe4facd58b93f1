import { decodingOf, guessedEncoding, lenientDecoder } from "../../formats";
import { byCodePoint, type RawSpan, valuesDiffer, type WorldEvent } from "../../model";
import * as store from "../../store";
import { type Belief, beliefOf, type Replay } from "../../world";
import { bytesOfBlob } from "../blob-files";

interface FactChange {
  key: string;
  before: Belief;
  after: Belief;
}

export interface EventEffect {
  /** Where it took effect: for a call, at the result that ended it. */
  seq: number;
  changes: FactChange[];
}

export interface RawRecord {
  path: string;
  text: string;
  /** The record is longer than `text`. */
  isCut: boolean;
}

const MOST_RAW_BYTES = 1 << 20;
const CONFIDENCE_TOLERANCE = 0.005;
const FURTHEST_PARTNER = 2000;

export function partnerOf(events: readonly WorldEvent[], seq: number): { seq: number; event: WorldEvent } | undefined {
  const own = events[seq - 1];
  if ((own?.type !== "tool_call" && own?.type !== "tool_result") || own.call === undefined) return undefined;
  const [wanted, step] = own.type === "tool_call" ? (["tool_result", 1] as const) : (["tool_call", -1] as const);
  for (let other = seq + step; Math.abs(other - seq) <= FURTHEST_PARTNER; other += step) {
    const event = events[other - 1];
    if (event?.type === wanted && event.call === own.call) return { seq: other, event };
  }
}

/** Both sides are read at the event's time, so that what time alone did is not put down to it. */
function factChanges(replay: Replay, seq: number): FactChange[] {
  const time = replay.clockAt(seq);
  const [earlier, later] = [replay.worldAt({ position: seq - 1, time }), replay.worldAt({ position: seq, time })];
  const keys = [...new Set([...earlier.facts.keys(), ...later.facts.keys()])];
  return keys
    .map((key) => ({
      key,
      before: beliefOf(replay.project, earlier, key, time),
      after: beliefOf(replay.project, later, key, time),
    }))
    .filter(
      ({ before, after }) =>
        valuesDiffer(before.value, after.value) ||
        before.status !== after.status ||
        Math.abs(before.confidence - after.confidence) >= CONFIDENCE_TOLERANCE,
    )
    .sort((a, b) => byCodePoint(a.key, b.key));
}

/** A call that ran in the background has results that say so before the one that ends it. */
function endOfCall(events: readonly WorldEvent[], seq: number): number | undefined {
  const call = events[seq - 1];
  if (call?.type !== "tool_call") return undefined;
  for (let index = seq; index < events.length; index++) {
    const event = events[index];
    if (event?.type === "tool_call" && event.call === call.call) return undefined;
    if (event?.type === "tool_result" && event.call === call.call && event.outcome !== "running") return index + 1;
  }
  return undefined;
}

export function effectOf(replay: Replay, eventSeq: number): EventEffect {
  const seq = endOfCall(replay.events, eventSeq) ?? eventSeq;
  return { seq, changes: factChanges(replay, seq) };
}

export async function rawRecord(
  database: store.Database,
  recordingId: string,
  span: RawSpan,
): Promise<RawRecord | undefined> {
  const head = await store.readRaw(database, recordingId, { ...span, offset: 0, length: MOST_RAW_BYTES });
  const record = await store.readRaw(database, recordingId, { ...span, length: Math.min(span.length, MOST_RAW_BYTES) });
  if (!head || !record?.blob.size) return undefined;
  const start = await bytesOfBlob(head.blob);
  const named = (await database.recordings.get(recordingId))?.encoding;
  const { encoding } = decodingOf(start, named ?? guessedEncoding(start), true);
  const text = lenientDecoder(encoding)(await bytesOfBlob(record.blob));
  return { path: record.path, text, isCut: span.length > MOST_RAW_BYTES };
}
