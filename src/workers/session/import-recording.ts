import { Auditor, whyUnchecked } from "../../analysis";
import {
  type Episode,
  type RecordingOptions,
  readRecording,
  type SessionFormat,
  type Undecodable,
} from "../../formats";
import { type Diagnostic, specOf } from "../../model";
import { Fold } from "../../session";
import * as store from "../../store";
import { hasMatch, loadShellFor } from "../../world";
import { asRecordingFile, type OfferedFile } from "../blob-files";
import { whyNotWhole } from "./audit-host";
import { loadProject, type OpenProject } from "./open-project";
import { type OnProgress, paced } from "./open-session";
import { unusedName } from "./unused-name";

export interface ImportRequest extends Pick<RecordingOptions, "sensors" | "isGrowing" | "encoding"> {
  /** One recording, with its main file first. */
  files: OfferedFile[];
  /** The project whose declared facts a sensor log is read by. */
  projectId: string;
}

export interface ImportListener {
  onProgress: OnProgress;
  /** Asked once, when the file has been recognised: the id of the project that gets the sessions. */
  projectFor(format: SessionFormat | undefined): Promise<string>;
  /** Told of a file that is not text in the encoding given, before the import fails. */
  onUndecodable?(path: string, undecodable: Undecodable): Promise<void>;
}

export interface Imported {
  /** One for each episode. */
  sessions: store.SessionRow[];
  diagnostics: Diagnostic[];
}

function nameOf(path: string, { number, title }: Episode, episodeCount: number): string {
  const file = path.slice(path.lastIndexOf("/") + 1);
  if (episodeCount === 1) return title ?? file;
  return `${number}. ${title ?? "Episode"} · ${file}`;
}

/** Notes on each session how many findings it has and whether anything was checked, and gives the ids of those that have any. */
export async function countFindings(
  database: store.Database,
  sessions: readonly store.SessionRow[],
): Promise<string[]> {
  const counted = [];
  let source: OpenProject | undefined;
  for (const { id, projectId, isUntimed, recordingId } of sessions) {
    if (source?.row.id !== projectId) source = await loadProject(database, projectId);
    if (!hasMatch(source.project)) continue;
    const auditor = new Auditor(source.project, !isUntimed);
    const fold = new Fold(source.project, auditor);
    for await (const events of store.readEvents(database, id)) {
      await loadShellFor(events);
      fold.read(events);
    }
    const isChecked =
      (whyUnchecked(source.project, auditor.coverage) ?? (await whyNotWhole(database, recordingId))) === undefined;
    const audited = { revision: source.revision, findings: auditor.listedFindings().length, isChecked };
    counted.push({ key: id, changes: { audited } });
  }
  await database.sessions.bulkUpdate(counted);
  return counted.filter(({ changes }) => changes.audited.findings > 0).map(({ key }) => key);
}

export async function importRecording(
  database: store.Database,
  { files, projectId, ...options }: ImportRequest,
  listener: ImportListener,
): Promise<Imported> {
  const path = files[0]?.path ?? "";
  const { project } = await loadProject(database, projectId);
  const reading: RecordingOptions = { ...options, declaredType: (key) => specOf(project, key).type };
  const report = paced((fraction) => listener.onProgress(fraction));
  const diagnostics: Diagnostic[] = [];
  const recordingId = crypto.randomUUID();

  async function fill(writer: store.SessionWriter): Promise<void> {
    const episodes: Episode[] = [];
    let eventCount = 0;
    let home: store.ProjectRow | undefined;
    for await (const batch of readRecording(files.map(asRecordingFile), reading)) {
      if (batch.undecodable) await listener.onUndecodable?.(batch.undecodable.path, batch.undecodable);
      if (batch.refusal !== undefined) throw new Error(`${path} was not opened: ${batch.refusal}.`);
      home ??= await store.projectRow(database, await listener.projectFor(batch.format));
      if (episodes.at(-1)?.number === batch.episode.number) episodes.pop();
      else writer.begin({ projectId: home.id, revision: home.revision, name: path, recordingId });
      // A title may come at the end of a file, so the last batch's word counts.
      episodes.push(batch.episode);
      for (const diagnostic of batch.diagnostics) diagnostics.push(diagnostic);
      eventCount += batch.events.length;
      await writer.add(batch.events);
      await report(batch.progress);
    }
    if (eventCount === 0 && !options.isGrowing) {
      const [first] = diagnostics;
      const cause = first ? `it holds no events (line ${first.line}: ${first.message})` : "it is empty";
      throw new Error(`${path} was not opened: ${cause}.`);
    }
    const homeId = home?.id ?? projectId;
    const siblings = await database.sessions.filter((row) => row.projectId === homeId && !row.isUnfinished).toArray();
    for (const [index, session] of writer.sessions.entries()) {
      const episode = episodes[index] as Episode;
      session.name = unusedName(nameOf(path, episode, episodes.length), siblings);
      if (!episode.isTimed) session.isUntimed = true;
    }
    const pieces = files.map((offered, file) => ({ ...offered, file, offset: 0 }));
    writer.keep(
      {
        id: recordingId,
        projectId: homeId,
        paths: [],
        diagnostics,
        ...(options.encoding && { encoding: options.encoding }),
      },
      pieces,
    );
  }

  return { sessions: await store.writeSessions(database, fill, () => listener.onProgress(1)), diagnostics };
}
