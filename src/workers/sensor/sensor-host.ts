import { applyEdits, previewSensorLog, type SensorChoices } from "../../formats";
import type { PreviewResult } from "../../formats/sensors/preview";
import { formatBytes, LIMITS, type ProjectEdit, type ProjectFile, unreadable, withChanges } from "../../model";
import { bytesOfBlob, type OfferedFile } from "../blob-files";

/** Looks through a sensor log before it is imported. */
export class SensorHost {
  async preview(
    { path, blob, encoding }: OfferedFile & { encoding?: string },
    choices: SensorChoices,
    onProgress: (share: number) => void,
  ): Promise<PreviewResult> {
    const limit = LIMITS.wholeRecordingBytes;
    if (blob.size > limit) return unreadable(`the file is over the limit of ${formatBytes(limit)} for a sensor log`);
    return previewSensorLog({ path, bytes: await bytesOfBlob(blob), encoding }, choices, onProgress);
  }

  /** The files of a new project that holds only these edits. */
  filesFor(edits: ProjectEdit[]): ProjectFile[] {
    const made = applyEdits([], edits);
    if (!made.ok) throw new Error(made.problem);
    return withChanges([], made.value.changes);
  }
}
