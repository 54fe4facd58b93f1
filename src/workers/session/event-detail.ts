import type { FactChange } from "../../analysis";
import { decodingOf, guessedEncoding, lenientDecoder } from "../../formats";
import type { RawSpan, Value } from "../../model";
import type { Session } from "../../session";
import * as store from "../../store";
import { bytesOfBlob } from "../blob-files";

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

export async function effectOf(session: Session, eventSeq: number): Promise<EventEffect> {
  const { factChanges } = await import("../../analysis/fact-changes");
  const seq = session.index.endOf(eventSeq);
  return { seq, changes: (await factChanges(session, seq, seq)).get(seq) ?? [] };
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
