import { proxy } from "comlink";
import { groupRecordings, type SensorChoices, type SessionFormat } from "../formats";
import type { SessionRow } from "../store";
import { asRecordingFile, type OfferedFile } from "../workers/blob-files";
import type { Imported } from "../workers/import-recording";
import { libraryWorker } from "../workers/session-client";
import { hasMatch } from "../world";
import { EXAMPLES, exampleProject } from "./library";
import { describeError, notify, reportFailure, showProgress, withProgress } from "./notices";
import { plural } from "./plural";
import { useScreen } from "./screen";
import { openSession } from "./session";
import { useWorkbench } from "./workbench";

interface ImportOptions {
  /** By default the open project; but a transcript goes to the built-in rules unless that project has a `match`. */
  projectId?: string;
  sensors?: SensorChoices;
  /** The files are still being written, so whatever a later line could change is held back. */
  isGrowing?: boolean;
}

export const isTranscript = (format: SessionFormat | undefined): boolean =>
  format !== undefined && !["event-log", "world-state", "sensor-log"].includes(format);

const BUILT_IN_RULES = "coding-agent";

const sizeOf = (files: readonly OfferedFile[]): number => files.reduce((sum, { blob }) => sum + blob.size, 0);

/** Each recording is kept whole or not at all. One that fails does not stop the others; a cancel does. */
async function importEach(
  groups: OfferedFile[][],
  { projectId: wanted, ...options }: ImportOptions,
): Promise<{ imported: Imported[]; failures: string[]; isCancelled: boolean }> {
  const { bench } = useWorkbench.getState();
  const projectId = wanted ?? bench?.session.projectId ?? (await exampleProject(BUILT_IN_RULES));
  const takesTranscripts = wanted !== undefined || !bench || hasMatch(bench.project);
  const projectFor = async (format: SessionFormat | undefined): Promise<string> =>
    takesTranscripts || !isTranscript(format) ? projectId : exampleProject(BUILT_IN_RULES);
  const result = { imported: [] as Imported[], failures: [] as string[], isCancelled: false };
  const cancel = (): void => {
    result.isCancelled = true;
    void libraryWorker.cancelImport();
  };
  const total = Math.max(1, sizeOf(groups.flat()));
  let done = 0;
  for (const files of groups) {
    if (result.isCancelled) break;
    const label = `Importing ${files[0]?.path}`;
    const onProgress = (part: number): void =>
      showProgress({ label, cancel, fraction: (done + part * sizeOf(files)) / total });
    onProgress(0);
    try {
      const request = { ...options, projectId, files: files.map(({ path, blob }) => ({ path, blob })) };
      const imported = await libraryWorker.importRecording(request, proxy({ onProgress, projectFor }));
      if (imported) result.imported.push(imported);
    } catch (error) {
      result.failures.push(describeError(error));
    }
    done += sizeOf(files);
  }
  return result;
}

function reportSkipped({ sessions, diagnostics }: Imported): void {
  const problems = diagnostics.filter(({ severity }) => severity !== "info");
  const [first] = problems;
  if (!first) return;
  const text = `${first.file} was opened with ${plural(problems.length, "problem")}. Line ${first.line}: ${first.message}`;
  notify("warning", text, { label: "Show", run: () => void showSkipped(sessions[0] as SessionRow) });
}

async function showSkipped({ id, recordingId }: SessionRow): Promise<void> {
  if (useWorkbench.getState().bench?.session.recordingId !== recordingId) await openSession(id);
  useScreen.setState({ bottomTab: "problems" });
}

/** Makes a session of each episode of each recording among the files, and opens the first. Empty if cancelled at once. */
export async function importRecording(
  files: readonly OfferedFile[],
  options: ImportOptions = {},
): Promise<SessionRow[]> {
  const before = useWorkbench.getState().bench?.session.projectId;
  const { imported, failures, isCancelled } = await withProgress({ label: "Looking at the files" }, async () =>
    importEach(await groupRecordings(files.map(asRecordingFile)), options),
  );
  const sessions = imported.flatMap((recording) => recording.sessions);
  const [first] = sessions;
  const failure =
    failures.length > 1 ? `${failures[0]} ${plural(failures.length - 1, "more file")} failed too.` : failures[0];
  if (isCancelled)
    notify(
      "info",
      `The import was cancelled. ${first ? "Files already read" : "Nothing"} ${first ? "were" : "was"} kept.`,
    );
  if (!first) {
    if (failure !== undefined) throw new Error(failure);
    return [];
  }
  await openSession(first.id);
  if (options.projectId === undefined && first.projectId !== before) {
    notify("info", `Opened in “${EXAMPLES[BUILT_IN_RULES]}”, the built-in rules for transcripts.`);
  }
  if (sessions.length > 1) {
    useScreen.setState({ sideSection: "sessions" });
    notify("info", `Imported ${plural(sessions.length, "session")}, listed on the left.`);
    reportFailure(libraryWorker.countFindings(sessions));
  }
  const troubled = imported.find(({ diagnostics }) => diagnostics.some(({ severity }) => severity !== "info"));
  if (troubled) reportSkipped(troubled);
  if (failure !== undefined) notify("error", failure);
  return sessions;
}
