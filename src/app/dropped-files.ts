import {
  detectSession,
  isProjectPath,
  isSkippedFolder,
  mayBeSessionPath,
  readZip,
  SESSION_HEAD_BYTES,
} from "../formats";
import { formatBytes, LIMITS, type ProjectFile } from "../model";
import { addProject, importSession } from "./library";
import { notify, withProgress } from "./notices";

/** A file from a drop or a picker. `path` starts with the dropped folder's name, if there was one. */
export interface OfferedFile {
  path: string;
  blob: Blob;
}

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());
const isSession = async ({ blob }: OfferedFile): Promise<boolean> =>
  blob.size > 0 && detectSession(await bytesOf(blob.slice(0, SESSION_HEAD_BYTES))) !== undefined;
const isZip = async ({ blob }: OfferedFile): Promise<boolean> => (await blob.slice(0, 4).text()) === "PK\u0003\u0004";

export async function filesUnder(entry: FileSystemEntry): Promise<OfferedFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  if (isSkippedFolder(entry.name)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: OfferedFile[][] = [];
  // A reader gives about a hundred entries a call, then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

async function unzipped({ path, blob }: OfferedFile): Promise<OfferedFile[]> {
  if (blob.size > LIMITS.unpackedZipBytes)
    throw new Error(`${path} is over the limit of ${formatBytes(LIMITS.unpackedZipBytes)}.`);
  const read = readZip(await bytesOf(blob));
  if (!read.ok) throw new Error(`${path}: ${read.problem}`);
  return read.value.map((file) => ({ path: file.path, blob: new Blob([file.bytes as Uint8Array<ArrayBuffer>]) }));
}

/** The folder that holds everything, which is the project's root. */
function withoutRoot(files: OfferedFile[]): { root: string | undefined; files: OfferedFile[] } {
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
  return Promise.all(kept.map(async ({ path, blob }) => ({ path, bytes: await bytesOf(blob) })));
}

/** Skills become a new project, which also keeps the sessions found beside them. Sessions alone join the open project. */
export async function openFiles(offered: OfferedFile[]): Promise<void> {
  const [first] = offered;
  if (!first) throw new Error("That folder is empty.");
  const unpacked = offered.length === 1 && (await isZip(first)) ? await unzipped(first) : offered;
  const { root, files } = withoutRoot(
    unpacked.filter(({ path }) => !path.split("/").slice(0, -1).some(isSkippedFolder)),
  );
  const name = root ?? (offered.length === 1 ? first.path.replace(/\.zip$/i, "") : "Dropped files");
  const sources = files.filter(({ path }) => isProjectPath(path));
  const sessions: OfferedFile[] = [];
  for (const file of files.filter(({ path }) => !isProjectPath(path) && (!root || mayBeSessionPath(path)))) {
    if (await isSession(file)) sessions.push(file);
  }
  if (sources.length > 0) {
    const read = await withProgress({ label: `Reading ${name}` }, () => readProjectFiles([...sources, ...sessions]));
    await addProject(name, { kind: "copy" }, read);
    notify("info", `Opened a copy of ${name}. It lives in this browser, and your own files are not touched.`);
    return;
  }
  // A lone file that nothing recognises goes to the session reader, which says what is wrong with it.
  const imports = sessions.length === 0 && !root && files.length === 1 ? files : sessions;
  if (imports.length === 0) {
    throw new Error(
      `${name} holds nothing to open: no SKILL.md, CtxFST document, world.yaml, world state or event log.`,
    );
  }
  for (const { path, blob } of imports) await importSession(path, blob);
}

const sessionKinds = new WeakMap<ProjectFile, boolean>();

/** The world states and event logs that came with a project. */
export function sessionFilesIn(files: readonly ProjectFile[]): ProjectFile[] {
  return files.filter((file) => {
    const isSessionFile =
      sessionKinds.get(file) ??
      (!isProjectPath(file.path) && detectSession(file.bytes.subarray(0, SESSION_HEAD_BYTES)) !== undefined);
    sessionKinds.set(file, isSessionFile);
    return isSessionFile;
  });
}
