import {
  detectSession,
  isBesideLesson,
  isProjectPath,
  isShareManifest,
  isSkippedPath,
  isSubAgentNote,
  mayBeSessionPath,
  readProject,
  roleOf,
  SESSION_HEAD_BYTES,
  type SessionFormat,
  sessionKindOf,
} from "../../formats";
import { formatBytes, LIMITS, type ProjectFile } from "../../model";
import { bytesOfBlob, type OfferedFile, startOf, withSmallOnesRead } from "../../workers/blob-files";
import { askZipWorker } from "../../workers/zip/zip-client";
import type { App } from "../app";
import { addProject, startSession } from "../project/library";
import { openSharedFile } from "../share/open";
import { notify } from "../shell/notices";
import { type Job, withProgress } from "../shell/progress";
import { showWorkspace } from "../shell/screen";
import { resourcesAmong } from "./dropped-resources";
import { gunzipFiles } from "./gzipped-files";
import { groupFiles, importRecording } from "./import-recording";
import { importProjectRecordings } from "./project-recordings";
import { offerSensorLog } from "./sensor-import";

/** Logs that are rotated or reset get a further ending, as in `run.jsonl.1`. */
const RECORDING_NAME = /\.(jsonl?|ndjson|traj|log|csv|tsv)(\.[^/]*)?$/i;

const FILES_AT_ONCE = 100;

const formatOf = async (file: OfferedFile): Promise<SessionFormat | undefined> =>
  file.blob.size > 0 ? detectSession(await startOf(file, SESSION_HEAD_BYTES)) : undefined;
const isZip = async ({ blob }: OfferedFile): Promise<boolean> => (await blob.slice(0, 4).text()) === "PK\u0003\u0004";

async function unzipped(app: App, { path, blob }: OfferedFile): Promise<OfferedFile[]> {
  if (blob.size > LIMITS.unpackedZipBytes)
    throw new Error(`${path} is over the limit of ${formatBytes(LIMITS.unpackedZipBytes)}.`);
  const read = await withProgress(app, `Unpacking ${path}`, ({ signal }) =>
    askZipWorker(app.startWorker, async (host) => host.unpack(blob), signal),
  );
  if (!read.ok) throw new Error(`${path}: ${read.problem}`);
  return read.value;
}

/** The folder that holds everything, which is the project's root. */
function withoutRoot(files: readonly OfferedFile[]): { root: string | undefined; files: readonly OfferedFile[] } {
  const root = files[0]?.path.split("/")[0];
  if (!files.every(({ path }) => path.startsWith(`${root}/`))) return { root: undefined, files };
  return { root, files: files.map(({ path, blob }) => ({ path: path.slice(`${root}/`.length), blob })) };
}

async function readAll(files: readonly OfferedFile[], report: Job["report"]): Promise<ProjectFile[]> {
  const read: ProjectFile[] = [];
  while (read.length < files.length) {
    const batch = files.slice(read.length, read.length + FILES_AT_ONCE);
    read.push(...(await Promise.all(batch.map(async ({ path, blob }) => ({ path, bytes: await bytesOfBlob(blob) })))));
    report(read.length / files.length);
  }
  return read;
}

function readProjectFiles(app: App, files: readonly OfferedFile[], report: Job["report"]): Promise<ProjectFile[]> {
  const tooLarge = files.filter(({ blob }) => blob.size > LIMITS.projectFileBytes).map(({ path }) => path);
  if (tooLarge.length > 0) {
    const limit = formatBytes(LIMITS.projectFileBytes);
    notify(
      app,
      "warning",
      `Left out, as over the limit of ${limit} for a project file: ${tooLarge.join(", ")}. A session that large can be dropped by itself.`,
      undefined,
      ["moved-on"],
    );
  }
  const kept = files.filter(({ blob }) => blob.size <= LIMITS.projectFileBytes);
  return readAll(kept, report);
}

/** The project's files, and the conversations that lie among them. Undefined if they are no project. */
async function readAsProject(
  app: App,
  sources: readonly OfferedFile[],
  others: readonly OfferedFile[],
  { signal, report }: Job,
): Promise<{ files: ProjectFile[]; recordings: OfferedFile[] } | undefined> {
  const [sessions, recordings]: [OfferedFile[], OfferedFile[]] = [[], []];
  const lessons = sources.flatMap(({ path }) => (roleOf(path) === "lesson" ? path : []));
  for (const file of await gunzipFiles(app, others, signal)) {
    const head = await bytesOfBlob(file.blob.slice(0, SESSION_HEAD_BYTES));
    const kind = isSubAgentNote(file.path) ? "conversation" : head.length > 0 && sessionKindOf(head);
    signal.throwIfAborted();
    if (kind) (kind === "conversation" && !isBesideLesson(file.path, lessons) ? recordings : sessions).push(file);
  }
  const share = sources.length / (sources.length + sessions.length);
  const read = await readProjectFiles(app, sources, (fraction) => report(fraction * share));
  // Agents keep Markdown notes beside their transcripts, and those are no project.
  const isOnlyNotes = sources.every(({ path }) => roleOf(path) === "markdown");
  if (recordings.length > 0 && isOnlyNotes && readProject(read).skills.size === 0) return undefined;
  const states = await readProjectFiles(app, sessions, (fraction) => report(share + fraction * (1 - share)));
  return { files: [...read, ...states], recordings };
}

/** Of a folder, only what is recognised is opened. A file chosen by itself always goes to a reader, which says what is wrong. */
export async function openRecordings(app: App, files: readonly OfferedFile[]): Promise<void> {
  const recordings: OfferedFile[] = [];
  const sensorLogs: OfferedFile[] = [];
  const isLoose = ({ path }: OfferedFile): boolean => !path.includes("/");
  const candidates = files.filter((file) => files.length === 1 || isLoose(file) || RECORDING_NAME.test(file.path));
  await withProgress(app, "Looking at the files", async ({ signal, report }) => {
    let looked = 0;
    const read = await withSmallOnesRead(candidates, () => report(looked++ / candidates.length));
    for (const [main, ...rest] of await groupFiles(await gunzipFiles(app, read, signal), signal)) {
      signal.throwIfAborted();
      if (!main) continue;
      const format = await formatOf(main);
      if (format === "sensor-log") sensorLogs.push({ path: main.path, blob: main.blob });
      else if (format !== undefined || isLoose(main)) recordings.push(main, ...rest);
    }
  });
  if (recordings.length + sensorLogs.length === 0) {
    const name = withoutRoot(files).root ?? "That folder";
    throw new Error(
      `${name} holds nothing to open: no SKILL.md, CtxFST document, world.yaml, recording, world state or event log.`,
    );
  }
  for (const log of sensorLogs) offerSensorLog(app, log);
  if (recordings.length > 0) await importRecording(app, recordings);
  // A world state is a place to plan from, with no history to read.
  const [only] = recordings;
  if (only && recordings.length === 1 && (await formatOf(only)) === "world-state") showWorkspace(app, "simulate");
}

/** Skills become a new project, which also gets the sessions found beside them. Sessions alone join the open project. */
export async function openFiles(app: App, offered: OfferedFile[]): Promise<void> {
  const [first] = offered;
  if (!first) throw new Error("That folder is empty.");
  const { isBackup, restore } = await import("../storage/backup");
  if (offered.length === 1 && (await isBackup(app, first))) return restore(app, first);
  const isZipped = offered.length === 1 && (await isZip(first));
  const unpacked = isZipped ? await unzipped(app, first) : offered;
  const kept = unpacked.filter(({ path }) => !isSkippedPath(path));
  // Unpacking has taken off a zip's own outer folder. One more, such as .claude, is part of the project.
  const { root, files } = isZipped ? { root: undefined, files: kept } : withoutRoot(kept);
  const name = root ?? (offered.length === 1 ? first.path.replace(/\.zip$/i, "") : "Dropped files");
  if (files.some(({ path }) => isShareManifest(path))) {
    const entries = await withProgress(app, `Reading ${name}`, ({ report }) => readAll(files, report));
    return openSharedFile(app, root ?? first.path, entries);
  }
  const sources = files.filter(({ path }) => isProjectPath(path));
  if (sources.every(({ path }) => roleOf(path) === "test-log")) return openRecordings(app, kept);
  const others = files.filter(({ path }) => !isProjectPath(path) && ((!root && !isZipped) || mayBeSessionPath(path)));
  const read = await withProgress(app, `Reading ${name}`, (job) => readAsProject(app, sources, others, job));
  if (!read) return openRecordings(app, kept);
  app.workers.prepareLayout();
  const resources = await withProgress(app, `Reading ${name}`, ({ signal }) => resourcesAmong(files, signal));
  await addProject(app, name, { kind: "copy" }, read.files, async (projectId) => {
    await app.workers.library.keepResources(projectId, resources);
    await startSession(app, projectId);
  });
  notify(app, "info", `Opened a copy of ${name}. It lives in this browser, and your own files are not touched.`);
  await importProjectRecordings(app, read.recordings);
}
