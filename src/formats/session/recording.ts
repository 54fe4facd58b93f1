import type { Diagnostic, WorldEvent } from "../../model";
import type { DeclaredType, SensorChoices } from "../sensors/mapping";
import type { Undecodable } from "../syntax/decoding";

/** A file that can be read more than once, and need not fit in memory. */
export interface RecordingFile {
  path: string;
  size: number;
  chunks(): AsyncIterable<Uint8Array>;
}

/** One independent run in a recording. Each becomes a session, and starts from a fresh world. */
export interface Episode {
  /** From 1. */
  number: number;
  title: string | undefined;
  /** How a benchmark graded its outcome. */
  reward?: number | undefined;
  /** False when the recording has no times. `at` then counts steps, a second each, from 0. */
  isTimed: boolean;
}

export const ONLY_EPISODE: Episode = { number: 1, title: undefined, isTimed: true };

/** The batches of one episode come together, and in order. */
export interface RecordingBatch {
  episode: Episode;
  events: WorldEvent[];
  /** What was skipped or is missing, and why. */
  diagnostics: Diagnostic[];
  /** How much of the work is done, from 0 to 1. */
  progress: number;
  /** Set on the last batch when the recording cannot be used. The earlier batches must then be thrown away. */
  refusal?: string;
  /** Set beside a refusal that naming the encoding could mend. */
  undecodable?: Undecodable & { path: string };
  /** Set on the last batch of a sensor log: how many rows were read, and the keys that they report. */
  table?: { rows: number; keys: string[] };
}

export type SessionPart = Pick<RecordingBatch, "events" | "diagnostics">;

export interface RecordingOptions {
  /** The files are still being written: whatever a later line could change is held back. */
  isGrowing?: boolean;
  /** For the files that are not UTF-8. */
  encoding?: string;
  sensors?: SensorChoices;
  declaredType?: DeclaredType;
}
