import { gunzipped, isGzip, withoutGz } from "../../formats";
import { formatBytes, LIMITS } from "../../model";
import { asRecordingFile, type OfferedFile, startOf } from "../../workers/blob-files";
import type { App } from "../app";
import { describeError, notify } from "../shell/notices";

const BYTES_PER_PART = 1 << 23;

async function unpack(file: OfferedFile, signal: AbortSignal): Promise<OfferedFile> {
  // Gathered as blobs, which a browser may keep on the disk.
  const parts: Blob[] = [];
  let [pending, pendingBytes, size]: [Uint8Array<ArrayBuffer>[], number, number] = [[], 0, 0];
  for await (const chunk of gunzipped(asRecordingFile(file)).chunks()) {
    signal.throwIfAborted();
    size += chunk.length;
    if (size > LIMITS.streamedRecordingBytes)
      throw new Error(`unpacked, it is larger than the limit of ${formatBytes(LIMITS.streamedRecordingBytes)}`);
    pending.push(chunk as Uint8Array<ArrayBuffer>);
    pendingBytes += chunk.length;
    if (pendingBytes < BYTES_PER_PART) continue;
    parts.push(new Blob(pending));
    [pending, pendingBytes] = [[], 0];
  }
  return { path: withoutGz(file.path), blob: new Blob([...parts, ...pending]) };
}

/**
 * Unpacks the gzipped ones, so that what is stored can be read by byte range. One that cannot be unpacked is
 * reported and left out.
 */
export async function gunzipFiles(
  app: App,
  files: readonly OfferedFile[],
  signal: AbortSignal,
): Promise<OfferedFile[]> {
  const unpacked: OfferedFile[] = [];
  for (const file of files) {
    try {
      unpacked.push(isGzip(await startOf(file, 2)) ? await unpack(file, signal) : file);
    } catch (error) {
      signal.throwIfAborted();
      const failure = `${file.path} was not opened: ${describeError(error)}.`;
      if (files.length === 1) throw new Error(failure);
      notify(app, "error", failure);
    }
    signal.throwIfAborted();
  }
  return unpacked;
}
