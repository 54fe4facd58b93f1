import type { Diagnostic, WorldEvent } from "../../model";
import type { RecordingBatch, RecordingOptions } from "../session/recording";
import { checkDecodes, type Source } from "../session/source";
import { UnusableRecording } from "../session/unusable-recording";
import type { DocumentFormat, EpisodeReader, TranscriptFormatName } from "./format";
import { JsonBytes } from "./json-bytes";
import { readRoots } from "./json-node";
import { Omissions } from "./omissions";
import { interleave, SubAgents } from "./sub-agents";
import { Transcript } from "./transcript";

const BATCH_EVENTS = 5000;

interface Document {
  name: TranscriptFormatName;
  omissions: Omissions;
  readers: EpisodeReader[];
}

async function parse(format: DocumentFormat, source: Source, isGrowing: boolean): Promise<Document> {
  const omissions = new Omissions(source.path);
  const [decoding, bytes] = [await source.decoding(), await source.readWhole()];
  const damagedLine = checkDecodes(source.path, bytes, decoding, true);
  if (damagedLine !== undefined) omissions.add("encoding", damagedLine);
  const roots = readRoots(new JsonBytes(bytes, decoding), omissions, isGrowing);
  return { name: format.nameFor?.(roots) ?? format.name, omissions, readers: format.episodes(roots) };
}

function subAgentEvents({ omissions, readers }: Document, file: number, subAgents: SubAgents): WorldEvent[] {
  const transcript = new Transcript(omissions, `f${file}`);
  for (const read of readers) read(transcript, subAgents);
  transcript.settle();
  return transcript.take().map((event) => (event.raw ? { ...event, raw: { file, ...event.raw } } : event));
}

/** The `others` are sub-agents of the first episode. What was skipped in any file comes with the last batch. */
export async function* readDocument(
  format: DocumentFormat,
  source: Source,
  others: readonly Source[],
  { isGrowing = false }: RecordingOptions,
): AsyncGenerator<RecordingBatch & { format: TranscriptFormatName }> {
  if (isGrowing && format.whyNotFollowed) throw new UnusableRecording(format.whyNotFollowed);
  const { name, omissions, readers } = await parse(format, source, isGrowing);
  if (readers.length === 0 && !isGrowing) {
    throw new UnusableRecording(
      `the file looks like ${format.label}, but holds no messages, model calls or tool calls`,
    );
  }
  if (readers.length === 0) readers.push(() => undefined);
  const children: Document[] = [];
  for (const other of others) children.push(await parse(format, other, isGrowing));
  const diagnostics = (): Diagnostic[] => [{ omissions }, ...children].flatMap((each) => each.omissions.diagnostics());
  for (const [index, read] of readers.entries()) {
    const [transcript, subAgents] = [new Transcript(omissions), new SubAgents()];
    read(transcript, subAgents);
    const delegated = index > 0 ? [] : children.map((child, at) => subAgentEvents(child, at + 1, subAgents));
    if (!isGrowing) {
      transcript.settle();
      subAgents.reportMissing();
    }
    const { title, reward, isTimed = false } = transcript;
    const episode = { number: index + 1, title, isTimed, ...(reward !== undefined && { reward }) };
    const events = delegated.length === 0 ? transcript.take() : interleave([transcript.take(), ...delegated]);
    const batches = Math.max(1, Math.ceil(events.length / BATCH_EVENTS));
    for (let batch = 1; batch <= batches; batch++) {
      const progress = (index + batch / batches) / readers.length;
      yield {
        format: name,
        episode,
        events: events.slice((batch - 1) * BATCH_EVENTS, batch * BATCH_EVENTS),
        diagnostics: progress === 1 ? diagnostics() : [],
        progress,
      };
    }
  }
}
