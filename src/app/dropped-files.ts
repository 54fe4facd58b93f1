import {
  detectSession,
  groupRecordings,
  isProjectPath,
  isShareManifest,
  isSkippedFolder,
  mayBeSessionPath,
  readProject,
  readZip,
  SESSION_HEAD_BYTES,
  type SessionFormat,
} from "../formats";
import { formatBytes, LIMITS, type ProjectFile } from "../model";
import { asRecordingFile, bytesOfBlob, type OfferedFile } from "../workers/blob-files";
import { importRecording, isTranscript } from "./import-recording";
import { addProject } from "./library";
import { notify, withProgress } from "./notices";
import { offerSensorLog } from "./sensor-import";
import { openSharedFile } from "./share-open";

/** Logs that are rotated or reset get a further ending, as in `run.jsonl.1`. */
const RECORDING_NAME = /\.(jsonl?|ndjson|traj|log|csv|tsv)(\.[^/]*)?$/i;

const formatOf = async ({ blob }: OfferedFile): Promise<SessionFormat | undefined> =>
  blob.size > 0 ? detectSession(await bytesOfBlob(blob.slice(0, SESSION_HEAD_BYTES))) : undefined;
const isZip = async ({ blob }: OfferedFile): Promise<boolean> => (await blob.slice(0, 4).text()) === "PK\u0003\u0004";

async function unzipped({ path, blob }: OfferedFile): Promise<OfferedFile[]> {
  if (blob.size > LIMITS.unpackedZipBytes)
    throw new Error(`${path} is over the limit of ${formatBytes(LIMITS.unpackedZipBytes)}.`);
  const read = readZip(await bytesOfBlob(blob));
  if (!read.ok) throw new Error(`${path}: ${read.problem}`);
  return read.value.map((file) => ({ path: file.path, blob: new Blob([file.bytes as Uint8Array<ArrayBuffer>]) }));
}

/** The folder that holds everything, which is the project's root. */
function withoutRoot(files: readonly OfferedFile[]): { root: string | undefined; files: readonly OfferedFile[] } {
  const root = files[0]?.path.split("/")[0];
  if (!files.every(({ path }) => path.startsWith(`${root}/`))) return { root: undefined, files };
  return { root, files: files.map(({ path, blob }) => ({ path: path.slice(`${root}/`.length), blob })) };
}

async function readProjectFiles(files: readonly OfferedFile[]): Promise<ProjectFile[]> {
  const tooLarge = files.filter(({ blob }) => blob.size > LIMITS.projectFileBytes).map(({ path }) => path);
  if (tooLarge.length > 0) {
    const limit = formatBytes(LIMITS.projectFileBytes);
    notify(
      "warning",
      `Left out, as over the limit of ${limit} for a project file: ${tooLarge.join(", ")}. A session that large can be dropped by itself.`,
    );
  }
  const kept = files.filter(({ blob }) => blob.size <= LIMITS.projectFileBytes);
  return Promise.all(kept.map(async ({ path, blob }) => ({ path, bytes: await bytesOfBlob(blob) })));
}

/** Of a folder, only what is recognised is opened. A file chosen by itself always goes to a reader, which says what is wrong. */
export async function openRecordings(files: readonly OfferedFile[]): Promise<void> {
  const recordings: OfferedFile[] = [];
  const sensorLogs: OfferedFile[] = [];
  const isLoose = ({ path }: OfferedFile): boolean => !path.includes("/");
  const candidates = files.filter((file) => files.length === 1 || isLoose(file) || RECORDING_NAME.test(file.path));
  await withProgress({ label: "Looking at the files" }, async () => {
    for (const [main, ...rest] of await groupRecordings(candidates.map(asRecordingFile))) {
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
  for (const log of sensorLogs) offerSensorLog(log);
  if (recordings.length > 0) await importRecording(recordings);
}

/** Skills become a new project, which also keeps the sessions found beside them. Sessions alone join the open project. */
export async function openFiles(offered: OfferedFile[]): Promise<void> {
  const [first] = offered;
  if (!first) throw new Error("That folder is empty.");
  const { isBackup, restore } = await import("./backup");
  if (offered.length === 1 && (await isBackup(first))) return restore(first);
  const unpacked = offered.length === 1 && (await isZip(first)) ? await unzipped(first) : offered;
  const kept = unpacked.filter(({ path }) => !path.split("/").slice(0, -1).some(isSkippedFolder));
  const { root, files } = withoutRoot(kept);
  const name = root ?? (offered.length === 1 ? first.path.replace(/\.zip$/i, "") : "Dropped files");
  if (files.some(({ path }) => isShareManifest(path))) {
    const entries = await Promise.all(files.map(async ({ path, blob }) => ({ path, bytes: await bytesOfBlob(blob) })));
    return openSharedFile(root ?? first.path, entries);
  }
  const sources = files.filter(({ path }) => isProjectPath(path));
  if (sources.length === 0) return openRecordings(kept);
  const sessions: OfferedFile[] = [];
  let hasTranscript = false;
  for (const file of files.filter(({ path }) => !isProjectPath(path) && (!root || mayBeSessionPath(path)))) {
    const format = await formatOf(file);
    if (format !== undefined) sessions.push(file);
    hasTranscript ||= isTranscript(format);
  }
  const read = await withProgress({ label: `Reading ${name}` }, () => readProjectFiles(sources));
  // Agents keep Markdown notes beside their transcripts, and those are no project.
  if (hasTranscript && readProject(read).skills.size === 0) return openRecordings(kept);
  await addProject(name, { kind: "copy" }, [...read, ...(await readProjectFiles(sessions))]);
  notify("info", `Opened a copy of ${name}. It lives in this browser, and your own files are not touched.`);
}
