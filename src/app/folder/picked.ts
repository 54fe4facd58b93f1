import {
  type FileStatus,
  type FolderEntry,
  type FolderListing,
  folderLister,
  isProjectPath,
  OversizedFolder,
  recoverSave,
  roleOf,
  type SaveTarget,
  saveWhole,
} from "../../formats";
import { type FileChange, formatBytes, LIMITS, sameBytes } from "../../model";
import { blobOf, bytesOfBlob } from "../../workers/blob-files";
import { type Folder, FolderNotAllowed, FolderUnreachable } from "./folder";
import { ACCESS, isNamed } from "./picker";

/** Not the command's name for its own: each must leave alone a save that the other has under way. */
const JOURNAL = ".worldbench-browser-save.tmp";

/** Chromium's part of the File System Access API, which TypeScript's DOM types leave out. */
declare global {
  interface FileSystemFileHandle {
    move(folder: FileSystemDirectoryHandle, name: string): Promise<void>;
  }
  interface FileSystemHandle {
    queryPermission(options: typeof ACCESS): Promise<PermissionState>;
    requestPermission(options: typeof ACCESS): Promise<PermissionState>;
  }
}

function causeOf(error: unknown): string | undefined {
  if (!(error instanceof DOMException)) throw error;
  return isNamed(error, "NotFoundError") ? undefined : error.message;
}

async function statusOf(handle: FileSystemFileHandle): Promise<FileStatus> {
  const file = await handle.getFile();
  return {
    size: file.size,
    stamp: `${file.size},${file.lastModified}`,
    modifiedAt: file.lastModified,
    head: (end) => bytesOfBlob(file.slice(0, end)),
  };
}

async function entriesOf(folder: FileSystemDirectoryHandle): Promise<FolderEntry[]> {
  const entries: FolderEntry[] = [];
  for await (const [name, handle] of folder) {
    entries.push(
      handle.kind === "file"
        ? { name, kind: "file", status: () => statusOf(handle) }
        : { name, kind: "folder", entries: () => entriesOf(handle) },
    );
  }
  return entries;
}

async function parentOf(
  root: FileSystemDirectoryHandle,
  path: string,
  options = { create: false },
): Promise<[folder: FileSystemDirectoryHandle, name: string]> {
  const names = path.split("/");
  let folder = root;
  for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, options);
  return [folder, names.at(-1) ?? ""];
}

async function fileAt(root: FileSystemDirectoryHandle, path: string): Promise<File> {
  const [folder, name] = await parentOf(root, path);
  return (await folder.getFileHandle(name)).getFile();
}

const readFile = async (root: FileSystemDirectoryHandle, path: string): Promise<Uint8Array> =>
  bytesOfBlob(await fileAt(root, path));

async function removeFile(root: FileSystemDirectoryHandle, path: string): Promise<void> {
  const [folder, name] = await parentOf(root, path);
  await folder.removeEntry(name);
  if (roleOf(path) !== "skill" || folder === root || (await entriesOf(folder)).length > 0) return;
  const [above, folderName] = await parentOf(root, path.slice(0, -name.length - 1));
  await above.removeEntry(folderName);
}

const heldIn = (root: FileSystemDirectoryHandle, path: string): Promise<Uint8Array | null> =>
  readFile(root, path).catch((error: unknown) => {
    if (isNamed(error, "NotFoundError")) return null;
    throw error;
  });

async function writeFile(root: FileSystemDirectoryHandle, path: string, bytes: Uint8Array | null): Promise<void> {
  if (bytes === null) return removeFile(root, path);
  const [folder, name] = await parentOf(root, path, { create: true });
  // The browser writes beside the file, and swaps the two on closing.
  const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await blobOf(bytes).stream().pipeTo(stream);
}

async function replaceFile(root: FileSystemDirectoryHandle, { path, before, after }: FileChange): Promise<boolean> {
  if (!isProjectPath(path)) throw new Error(`${path}: only project files are written`);
  if (after && after.length > LIMITS.projectFileBytes)
    throw new Error(`${path}: it is over the limit of ${formatBytes(LIMITS.projectFileBytes)}`);
  if (!sameBytes(await heldIn(root, path), before)) return false;
  await writeFile(root, path, after).catch((cause: unknown) => {
    throw new Error(`${path}: ${causeOf(cause) ?? "its folder has gone"}`, { cause });
  });
  return true;
}

/** A browser moves files but not folders. Moving keeps a script's mode, so a file is copied only where that is refused. */
async function moveEntries(from: FileSystemDirectoryHandle, to: FileSystemDirectoryHandle): Promise<void> {
  const handles = [];
  for await (const [, handle] of from) handles.push(handle);
  const isSkill = ({ name }: FileSystemHandle): number => Number(roleOf(name) === "skill");
  for (const handle of handles.sort((a, b) => isSkill(b) - isSkill(a))) {
    if (handle.kind === "directory") {
      await moveEntries(handle, await to.getDirectoryHandle(handle.name, { create: true }));
      await from.removeEntry(handle.name);
    } else {
      await handle.move(to, handle.name).catch(async (error: unknown) => {
        if (!isNamed(error, "NotSupportedError") && !isNamed(error, "NotAllowedError")) throw error;
        const copy = await (await to.getFileHandle(handle.name, { create: true })).createWritable();
        await (await handle.getFile()).stream().pipeTo(copy);
        await from.removeEntry(handle.name);
      });
    }
  }
}

async function moveFolder(
  root: FileSystemDirectoryHandle,
  from: string,
  to: string,
  isTakingBack: boolean,
): Promise<void> {
  const [[parent, name], [, newName]] = [await parentOf(root, from), await parentOf(root, to)];
  const [source, target] = [
    await parent.getDirectoryHandle(name),
    await parent.getDirectoryHandle(newName, { create: true }),
  ];
  if (!isTakingBack && (await entriesOf(target)).length > 0)
    throw new Error(`${from}: ${to} is in the way. Move it, or give the skill another name`);
  await moveEntries(source, target);
  await parent.removeEntry(name);
}

const saveTarget = (root: FileSystemDirectoryHandle): SaveTarget => ({
  read: (path) => heldIn(root, path),
  replace: (change) => replaceFile(root, change),
  moveFolder: (from, to, isTakingBack) => moveFolder(root, from, to, isTakingBack),
  // A new file is first made empty.
  canBeCutShort: ({ before, after }, part) => (before === null || after === null) && part.length === 0,
  readJournal: () => heldIn(root, JOURNAL),
  writeJournal: (journal) => writeFile(root, JOURNAL, journal),
});

export function pickedFolder(root: FileSystemDirectoryHandle): Folder {
  const [source, target] = [{ entries: () => entriesOf(root), causeOf }, saveTarget(root)];
  const listFiles = folderLister(source);
  // Any tab may have crashed in a save since the last look.
  const list = (signal?: AbortSignal): Promise<FolderListing> => recoverSave(target).then(() => listFiles(signal));
  return {
    async list(signal) {
      if ((await root.queryPermission(ACCESS)) !== "granted") {
        const message = `The browser needs your permission again to read and save ${root.name}.`;
        throw new FolderNotAllowed(message, () => root.requestPermission(ACCESS));
      }
      return list(signal).catch((error: unknown) => {
        const cause = error instanceof OversizedFolder ? error.message : causeOf(error);
        throw new FolderUnreachable(`The folder cannot be read: ${cause ?? "it has been moved or deleted"}.`);
      });
    },
    async read(paths) {
      const files: (Uint8Array | null)[] = [];
      for (const path of paths) {
        const unread = (error: unknown): null => {
          if (error instanceof DOMException) return null;
          throw error;
        };
        files.push(await readFile(root, path).catch(unread));
      }
      return files;
    },
    recording: (path) => fileAt(root, path).catch((error: unknown) => void causeOf(error)),
    save: (changes) => saveWhole(target, changes),
    resources: async () => (await import("../../formats/project/skill-resources")).readSkillResources(source),
  };
}
