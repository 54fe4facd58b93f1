import { decodingOf, guessedEncoding, lenientDecoder } from "../../formats";
import { byCodePoint, type RawSpan, type Value, valuesDiffer } from "../../model";
import type { Session } from "../../session";
import * as store from "../../store";
import { type Belief, beliefOf } from "../../world";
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

/** Both sides are read at the event's time, so that what time alone did is not put down to it. */
async function factChanges(session: Session, seq: number): Promise<FactChange[]> {
  const time = session.index.clockAt(seq);
  const earlier = await session.worldAt({ position: seq - 1, time });
  const later = await session.worldAt({ position: seq, time });
  const keys = [...new Set([...earlier.facts.keys(), ...later.facts.keys()])];
  return keys
    .map((key) => ({
      key,
      before: beliefOf(session.project, earlier, key, time),
      after: beliefOf(session.project, later, key, time),
    }))
    .filter(
      ({ before, after }) =>
        valuesDiffer(before.value, after.value) ||
        before.status !== after.status ||
        Math.abs(before.confidence - after.confidence) >= CONFIDENCE_TOLERANCE,
    )
    .sort((a, b) => byCodePoint(a.key, b.key));
}

export async function effectOf(session: Session, eventSeq: number): Promise<EventEffect> {
  const seq = session.index.endOf(eventSeq);
  return { seq, changes: await factChanges(session, seq) };
}

export interface ReportDetail {
  value: Value;
  /** The call that the reporting event was the result of. */
  call: { seq: number; tool: string } | undefined;
}

/** What one event reported of a fact, read from the log. */
export async function reportOf(session: Session, key: string, seq: number): Promise<ReportDetail | undefined> {
  const world = await session.worldAt({ position: seq, time: session.index.clockAt(seq) });
  const report = world.facts.get(key)?.reports.findLast((each) => each.seq === seq);
  const callSeq = session.index.partnerOf(seq) ?? seq;
  const event = callSeq > 0 ? await session.eventAt(callSeq) : undefined;
  const call = event?.type === "tool_call" ? { seq: callSeq, tool: event.tool } : undefined;
  return report && { value: report.value, call };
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
