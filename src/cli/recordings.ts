// Finds and reads the recordings that `audit` and `learn` are given.
import { resolve } from "node:path";
import {
  groupRecordings,
  type RecordingFile,
  type RecordingOptions,
  readRecording,
  type SessionBatch,
} from "../formats";
import type { Diagnostic } from "../model";
import { InputError } from "../node/input-error";
import { checkBatch } from "./encoding-option";
import { isFolder, recordingFiles, recordingsUnder } from "./session-file";

export interface FoundRecording {
  /** Its own file, then those of its sub-agents. */
  files: readonly RecordingFile[];
  /** False if it was only found in a folder. */
  isNamed: boolean;
}

/** Each once, however often it is named. */
export async function findRecordings(locations: readonly string[]): Promise<FoundRecording[]> {
  const found = locations.map((location) => (isFolder(location) ? recordingsUnder : recordingFiles)(location));
  const empty = found.findIndex((files) => files.length === 0);
  if (empty >= 0) throw new InputError(`${locations[empty]}: the folder holds no .json, .jsonl, .ndjson or .traj file`);
  const named = new Set(locations.map((location) => resolve(location)));
  const files = new Map(found.flat().map((file) => [resolve(file.path), file]));
  const groups = await groupRecordings([...files.values()]);
  return groups.map((group) => ({ files: group, isNamed: named.has(resolve(group[0]?.path ?? "")) }));
}

const PURPOSES = { audit: ["audit", "audited"], learn: ["learn from", "learned from"] };

/**
 * Adds what is wrong with the recording to `diagnostics`. A file that was only found in a folder is passed over, with a
 * warning, if it is no recording at all.
 */
export async function* recordingBatches(
  { files, isNamed }: FoundRecording,
  options: RecordingOptions,
  diagnostics: Diagnostic[],
  purpose: keyof typeof PURPOSES,
): AsyncGenerator<SessionBatch> {
  const [file, firstDiagnostic, [verb, participle]] = [files[0]?.path ?? "", diagnostics.length, PURPOSES[purpose]];
  const passOver = (cause: string): void => {
    diagnostics.push({
      severity: "warning",
      code: "ignored-file",
      file,
      line: 1,
      message: `not ${participle}: ${cause}`,
    });
  };
  let eventCount = 0;
  for await (const batch of readRecording(files, options)) {
    const { format, refusal, undecodable } = batch;
    if (!isNamed && !format && refusal !== undefined && !undecodable && eventCount === 0) return passOver(refusal);
    checkBatch(file, batch);
    for (const diagnostic of batch.diagnostics) diagnostics.push(diagnostic);
    eventCount += batch.events.length;
    yield batch;
  }
  if (eventCount > 0) return;
  if (!isNamed) return passOver("the file holds no events");
  // Else a recording that was never written would pass.
  const cause = diagnostics[firstDiagnostic];
  const why = cause ? `holds no events (line ${cause.line}: ${cause.message})` : "holds no events";
  throw new InputError(`${file}: the file ${why}, so there is nothing to ${verb}`);
}

export const noRecordingIn = (locations: readonly string[]): InputError =>
  new InputError(`${locations.join(", ")}: no file there is a recording`);
