import type { RecordingBatch, RecordingOptions } from "../session/recording";
import { checkDecodes, type Source } from "../session/source";
import { UnusableRecording } from "../session/unusable-recording";
import type { DocumentFormat, TranscriptFormatName } from "./format";
import { JsonBytes } from "./json-bytes";
import { readRoots } from "./json-node";
import { Omissions } from "./omissions";
import { Transcript } from "./transcript";

const BATCH_EVENTS = 5000;

/** What was skipped in the whole file comes with its last batch. */
export async function* readDocument(
  format: DocumentFormat,
  source: Source,
  { isGrowing = false }: RecordingOptions,
): AsyncGenerator<RecordingBatch & { format: TranscriptFormatName }> {
  if (isGrowing && format.whyNotFollowed) throw new UnusableRecording(format.whyNotFollowed);
  const omissions = new Omissions(source.path);
  const [decoding, bytes] = [await source.decoding(), await source.readWhole()];
  const damagedLine = checkDecodes(source.path, bytes, decoding, true);
  if (damagedLine !== undefined) omissions.add("encoding", damagedLine);
  const roots = readRoots(new JsonBytes(bytes, decoding), omissions, isGrowing);
  const name = format.nameFor?.(roots) ?? format.name;
  const readers = format.episodes(roots);
  if (readers.length === 0 && !isGrowing) {
    throw new UnusableRecording(
      `the file looks like ${format.label}, but holds no messages, model calls or tool calls`,
    );
  }
  if (readers.length === 0) readers.push(() => undefined);
  for (const [index, read] of readers.entries()) {
    const transcript = new Transcript(omissions);
    read(transcript);
    if (!isGrowing) transcript.settle();
    const { title, reward, isTimed = false } = transcript;
    const episode = { number: index + 1, title, isTimed, ...(reward !== undefined && { reward }) };
    const events = transcript.take();
    const batches = Math.max(1, Math.ceil(events.length / BATCH_EVENTS));
    for (let batch = 1; batch <= batches; batch++) {
      const progress = (index + batch / batches) / readers.length;
      yield {
        format: name,
        episode,
        events: events.slice((batch - 1) * BATCH_EVENTS, batch * BATCH_EVENTS),
        diagnostics: progress === 1 ? omissions.diagnostics() : [],
        progress,
      };
    }
  }
}
