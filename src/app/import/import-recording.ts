import { proxy, type Remote, releaseProxy } from "comlink";
import { groupRecordings, type SensorChoices, type SessionFormat } from "../../formats";
import type { SessionRow } from "../../store";
import { asRecordingFile, type OfferedFile } from "../../workers/blob-files";
import { bySessionName } from "../../workers/recordings/imported";
import type { Imported, Importer, ImportListener, ImportRequest } from "../../workers/session/import-recording";
import { hasMatch } from "../../world";
import type { App } from "../app";
import { keepOwnWork } from "../lessons/own-work";
import { useLessons } from "../lessons/progress";
import { EXAMPLES, exampleProject } from "../project/library";
import { BUILT_IN_RULES } from "../project/rule-set";
import { openSession } from "../session/actions";
import { useWorkbench } from "../session/workbench";
import { describeError, notify, reportFailure } from "../shell/notices";
import { plural } from "../shell/plural";
import { type Job, withProgress } from "../shell/progress";
import { showSheet, useScreen } from "../shell/screen";
import { showPanel } from "../shell/workspaces";
import { EarlyView } from "./early-view";
import { askEncoding, type EncodingQuestion } from "./encodings";

interface ImportOptions {
  /** By default the open project; but a transcript leaves one of our own examples or lessons that has no use for it. */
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

const sizeOf = (files: readonly OfferedFile[]): number => files.reduce((sum, { blob }) => sum + blob.size, 0);

/** Sorts files into recordings, each with its main file first. It opens every file, one after another. */
export function groupFiles(files: readonly OfferedFile[], report: Job["report"]): Promise<OfferedFile[][]> {
  let opened = 0;
  const reporting = files.map(asRecordingFile).map((file) => ({
    ...file,
    chunks() {
      report(Math.min(1, opened++ / files.length));
      return file.chunks();
    },
  }));
  return groupRecordings(reporting);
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

/** Each recording is kept whole or not at all. One that fails does not stop the others; a cancel does. */
async function importEach(
  app: App,
  importer: Remote<Importer>,
  groups: OfferedFile[][],
  { projectId: wanted, showsEarly, ...options }: ImportOptions,
  { signal, report }: Job,
): Promise<Stored> {
  const { bench } = useWorkbench.of(app).getState();
  const projectId = wanted ?? bench?.session.projectId ?? (await exampleProject(app, BUILT_IN_RULES));
  const isInBuiltInLesson = useLessons.of(app).getState().sittings[projectId]?.slug !== undefined;
  const { projects } = await app.workers.library.read();
  const isExample = projects.find(({ id }) => id === projectId)?.origin.kind === "example";
  const takesTranscripts =
    wanted !== undefined || !bench || (!isInBuiltInLesson && (!isExample || hasMatch(bench.project)));
  let builtIn: Promise<string> | undefined;
  const projectFor = async (format: SessionFormat | undefined): Promise<string> => {
    if (takesTranscripts || !isTranscript(format)) return projectId;
    builtIn ??= exampleProject(app, BUILT_IN_RULES);
    return builtIn;
  };
  const labelOf = labellerOf(groups);
  const imported: Imported[] = [];
  const failures: string[] = [];
  const total = Math.max(1, sizeOf(groups.flat()));
  let done = 0;
  for (const files of groups) {
    const onProgress = (part: number): void => report((done + part * sizeOf(files)) / total);
    try {
      onProgress(0);
      const request = {
        ...options,
        projectId,
        label: options.label ?? labelOf(files),
        files: files.map(({ path, blob }) => ({ path, blob })),
      };
      const view = showsEarly && groups.length === 1 ? new EarlyView(app) : undefined;
      const onStarted = async (id: string): Promise<void> => view?.show(id);
      const onGivenUp = async (): Promise<void> => view?.withdraw();
      imported.push(await importDecoded(app, importer, request, { onProgress, projectFor, onStarted, onGivenUp }));
    } catch (error) {
      if (signal.aborted && imported.length === 0) throw error;
      if (signal.aborted) return { imported, failures, isCancelled: true };
      failures.push(describeError(error));
    }
    done += sizeOf(files);
  }
  if (imported.length === 0) throw new Error(describeFailures(failures));
  return { imported, failures, isCancelled: false };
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
  return withProgress(app, label, async (job) => {
    // Grouping is a small part of the work, so it only listens for a cancel.
    const groups = await groupFiles(files, () => job.signal.throwIfAborted());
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
  const before = useWorkbench.of(app).getState().bench?.session.projectId;
  const first = await showStored(
    app,
    await storeRecordings(app, files, { ...options, showsEarly: !options.isGrowing }),
  );
  if (options.projectId === undefined && first.projectId !== before) {
    notify(app, "info", `Opened in “${EXAMPLES[BUILT_IN_RULES]}”, the built-in rules for transcripts.`);
  }
  return first;
}
