import { proxy, type Remote, releaseProxy } from "comlink";
import { groupRecordings, type SensorChoices, type SessionFormat } from "../../formats";
import { plural } from "../../model";
import type { SessionRow } from "../../store";
import { asRecordingFile, type OfferedFile, withSmallOnesRead } from "../../workers/blob-files";
import { bySessionName } from "../../workers/recordings/imported";
import type { Imported, Importer, ImportListener, ImportRequest } from "../../workers/session/import-recording";
import type { App } from "../app";
import { keepOwnWork } from "../lessons/own-work";
import { openSession } from "../session/actions";
import { useWorkbench } from "../session/workbench";
import { describeError, isCancellation, notify, reportFailure } from "../shell/notices";
import { type Job, withProgress } from "../shell/progress";
import { showSheet, useScreen } from "../shell/screen";
import { showPanel } from "../shell/workspaces";
import { whileUnstored } from "../storage/unstored";
import { EarlyView } from "./early-view";
import { askEncoding, type EncodingQuestion } from "./encodings";
import { projectForTranscripts, takesTranscripts } from "./transcripts-project";

interface ImportOptions {
  /** By default the open project; but transcripts leave an example or a lesson for a project of their own. */
  projectId?: string;
  /** Names a session that has no title, in place of its file's name. */
  label?: string;
  sensors?: SensorChoices;
  /** For the files that are not UTF-8. Without it, the user is asked. */
  encoding?: string;
  /** The files are still being written, so whatever a later line could change is held back. */
  isGrowing?: boolean;
  /** A single long recording is opened as soon as its start is stored. */
  showsEarly?: boolean;
}

const isTranscript = (format: SessionFormat | undefined): boolean =>
  format !== undefined && !["event-log", "world-state", "sensor-log"].includes(format);

const MANY_RECORDINGS = 10;
const FILES_AT_ONCE = 100;
const BYTES_AT_ONCE = 4 << 20;

const sizeOf = (files: readonly OfferedFile[]): number => files.reduce((sum, { blob }) => sum + blob.size, 0);

/** Sorts files into recordings, each with its main file first. It opens every file. */
export function groupFiles(files: readonly OfferedFile[], signal: AbortSignal): Promise<OfferedFile[][]> {
  const cancellable = files.map(asRecordingFile).map((file) => ({
    ...file,
    chunks() {
      signal.throwIfAborted();
      return file.chunks();
    },
  }));
  return groupRecordings(cancellable);
}

interface Stored {
  imported: Imported[];
  failures: string[];
  /** After some of the recordings had been stored. */
  isCancelled: boolean;
}

/** Imports one recording, and starts again in each encoding that the user chooses for it. */
async function importDecoded(
  app: App,
  importer: Remote<Importer>,
  request: ImportRequest,
  listener: ImportListener,
): Promise<Imported> {
  let question: EncodingQuestion | undefined;
  const onUndecodable: ImportListener["onUndecodable"] = async (path, undecodable) => {
    question = { path, undecodable, samples: undecodable.samples };
  };
  try {
    return await importer.add(request, proxy({ ...listener, onUndecodable }));
  } catch (error) {
    const answer = question && (await askEncoding(app, question));
    if (!answer) throw error;
    return importDecoded(app, importer, { ...request, encoding: answer.encoding }, listener);
  }
}

/** Calls a recording by its file's name, with as many of its folders as tell it from the others. */
function labellerOf(groups: readonly OfferedFile[][]): (files: readonly OfferedFile[]) => string {
  const endingsOf = ([main]: readonly OfferedFile[]): string[] =>
    (main?.path ?? "").split("/").map((_, index, names) => names.slice(-1 - index).join("/"));
  const counts = new Map<string, number>();
  for (const ending of groups.flatMap(endingsOf)) counts.set(ending, (counts.get(ending) ?? 0) + 1);
  return (files) => endingsOf(files).find((ending) => counts.get(ending) === 1) ?? files[0]?.path ?? "";
}

/** Small recordings go together, since most of their time is spent waiting for the disk. A large one goes alone. */
function inBatches(groups: readonly OfferedFile[][]): OfferedFile[][][] {
  const batches: OfferedFile[][][] = [];
  for (const files of groups) {
    const last = batches.at(-1);
    const fits =
      groups.length >= MANY_RECORDINGS &&
      last &&
      last.length < FILES_AT_ONCE &&
      sizeOf([...last.flat(), ...files]) <= BYTES_AT_ONCE;
    if (fits) last.push(files);
    else batches.push([files]);
  }
  return batches;
}

/** Each recording is kept whole or not at all. One that fails does not stop the others; a cancel does. */
async function importEach(
  app: App,
  importer: Remote<Importer>,
  groups: OfferedFile[][],
  { projectId: wanted, showsEarly, ...options }: ImportOptions,
  { signal, report }: Job,
): Promise<Stored> {
  const { bench } = useWorkbench.of(app).getState();
  let made: ReturnType<typeof projectForTranscripts> | undefined;
  const otherProject = async (): Promise<string> => {
    made ??= projectForTranscripts(app, groups);
    return (await made).id;
  };
  const projectId = wanted ?? bench?.session.projectId ?? (await otherProject());
  const staysPut = wanted !== undefined || !bench || (await takesTranscripts(app, bench));
  const projectFor = async (format: SessionFormat | undefined): Promise<string> =>
    staysPut || !isTranscript(format) ? projectId : otherProject();
  const view = showsEarly && groups.length === 1 ? new EarlyView(app) : undefined;
  const onStarted = async (id: string): Promise<void> => view?.show(id);
  const onGivenUp = async (): Promise<void> => view?.withdraw();
  const labelOf = labellerOf(groups);
  const imported: Imported[] = [];
  const failures: unknown[] = [];
  const total = Math.max(1, sizeOf(groups.flat()));
  let done = 0;
  for (const batch of inBatches(groups)) {
    const size = sizeOf(batch.flat());
    const onProgress = (part: number): void => report((done + part * size) / total);
    const requests = batch.map((files) => ({
      ...options,
      projectId,
      label: options.label ?? labelOf(files),
      files: files.map(({ path, blob, bytes }) => ({ path, blob, bytes })),
    }));
    // Whatever is not stored with the others is tried alone, which tells why.
    const together =
      requests.length > 1
        ? await importer.addTogether(requests, proxy({ onProgress, projectFor })).catch(() => [])
        : [];
    for (const [index, request] of requests.entries()) {
      try {
        if (!together[index]) onProgress(0);
        imported.push(
          together[index] ??
            (await importDecoded(app, importer, request, { onProgress, projectFor, onStarted, onGivenUp })),
        );
      } catch (error) {
        failures.push(error);
      }
    }
    if (signal.aborted) break;
    done += size;
  }
  const unused = await made;
  if (unused?.isNew && !imported.some(({ sessions }) => sessions[0]?.projectId === unused.id))
    await app.workers.library.removeProject(unused.id);
  if (imported.length === 0) signal.throwIfAborted();
  const told = failures.filter((error) => !signal.aborted || !isCancellation(error)).map(describeError);
  if (imported.length === 0) throw new Error(describeFailures(told));
  return { imported, failures: told, isCancelled: signal.aborted && imported.length + told.length < groups.length };
}

const describeFailures = ([first = "", ...others]: readonly string[]): string =>
  others.length > 0 ? `${first} ${plural(others.length, "more file")} failed too.` : first;

function reportSkipped(app: App, { sessions, diagnostics }: Imported): void {
  const problems = diagnostics.filter(({ severity }) => severity !== "info");
  const [first] = problems;
  if (!first) return;
  const text = `${first.file} was opened with ${plural(problems.length, "problem")}. Line ${first.line}: ${first.message}`;
  notify(app, "warning", text, {
    label: "Show",
    run: () => reportFailure(app, showSkipped(app, sessions[0] as SessionRow)),
  });
}

async function showSkipped(app: App, { id, recordingId }: SessionRow): Promise<void> {
  if (useWorkbench.of(app).getState().bench?.session.recordingId !== recordingId) await openSession(app, id);
  showPanel(app, "problems");
}

/** Makes a session of each episode of each recording among the files. Rejects if nothing was kept. */
export async function storeRecordings(
  app: App,
  files: readonly OfferedFile[],
  options: ImportOptions,
): Promise<Stored> {
  const label = `Importing ${files.length === 1 ? files[0]?.path : plural(files.length, "file")}`;
  const storing = withProgress(app, label, async (job) => {
    // Grouping is a small part of the work, so it only listens for a cancel.
    const groups = await groupFiles(await withSmallOnesRead(files, () => job.signal.throwIfAborted()), job.signal);
    // Two tabs that are given one file must not both store it.
    return app.locks.request("worldbench.importing", { signal: job.signal }, async () => {
      const importer = (await app.workers.library.importer()) as unknown as Remote<Importer>;
      const isMany = groups.length >= MANY_RECORDINGS;
      if (isMany) await app.workers.library.setWatchingPace("now-and-then");
      try {
        return await importEach(app, importer, groups, options, job);
      } finally {
        importer[releaseProxy]();
        if (isMany) await app.workers.library.setWatchingPace("each-change");
      }
    });
  });
  return whileUnstored(app, storing);
}

function describeImport(imported: readonly Imported[]): string {
  const [added, grown, known] = (["new", "grown", "known"] as const).map((wanted) =>
    imported.filter(({ outcome }) => outcome === wanted),
  ) as [Imported[], Imported[], Imported[]];
  const addedCount = added.flatMap(({ sessions }) => sessions).length;
  const which = ({ length }: readonly Imported[]): string =>
    imported.length === 1 ? "That recording" : plural(length, "recording");
  const was = ({ length }: readonly Imported[]): string => (length === 1 ? "was" : "were");
  return [
    addedCount > 0 && `Imported ${plural(addedCount, "session")}.`,
    grown.length > 0 && `${which(grown)} ${was(grown)} here in part, and ${was(grown)} brought up to date.`,
    known.length > 0 &&
      `${which(known)} ${was(known)} here already${known.length === imported.length ? ", so nothing was added" : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Tells what was stored and what was not. `action` leads to the sessions, if they are not on screen. */
export function reportStored(
  app: App,
  { imported, failures, isCancelled }: Stored,
  action?: Parameters<typeof notify>[3],
): void {
  if (isCancelled) notify(app, "info", "The import was cancelled. Files already read were kept.", undefined, []);
  const isOneNewSession = imported.length === 1 && imported[0]?.outcome === "new" && imported[0].sessions.length === 1;
  if (action || !isOneNewSession) notify(app, "info", describeImport(imported), action);
  const troubled = imported.find(({ diagnostics }) => diagnostics.some(({ severity }) => severity !== "info"));
  if (troubled) reportSkipped(app, troubled);
  if (failures.length > 0) notify(app, "error", describeFailures(failures));
}

/** Opens the first session, under the overview if there are more. If the opening is cancelled, they all stay in the list. */
export async function showStored(app: App, stored: Stored): Promise<SessionRow> {
  // A file may have been overtaken by a longer copy that came with it.
  const held = new Set((await app.workers.library.read()).sessions.map(({ id }) => id));
  const sessions = stored.imported.flatMap((recording) => recording.sessions).filter(({ id }) => held.has(id));
  const [first] = sessions.toSorted(bySessionName) as [SessionRow];
  await keepOwnWork(app);
  const { bench } = useWorkbench.of(app).getState();
  const skipped = stored.imported[0]?.diagnostics ?? [];
  // One that was shown early keeps its playhead.
  if (bench?.session.id === first.id && stored.imported[0]?.outcome === "new")
    useWorkbench.of(app).setState({ bench: { ...bench, skipped }, importDiagnostics: skipped });
  else await openSession(app, first.id);
  if (sessions.length > 1) showSheet(app, { kind: "overview" });
  else if (useScreen.of(app).getState().sheet?.kind === "overview") showSheet(app, undefined);
  reportStored(app, stored);
  return first;
}

/** Stores the recordings among the files, and gives the session that it opened. */
export async function importRecording(
  app: App,
  files: readonly OfferedFile[],
  options: ImportOptions = {},
): Promise<SessionRow> {
  return showStored(app, await storeRecordings(app, files, { ...options, showsEarly: !options.isGrowing }));
}
