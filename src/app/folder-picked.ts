import { type FileStatus, type FolderEntry, folderLister, isProjectPath, OversizedFolder, roleOf } from "../formats";
import { type FileChange, formatBytes, LIMITS, sameBytes } from "../model";
import { blobOf, bytesOfBlob } from "../workers/blob-files";
import { type Folder, FolderNotAllowed, FolderUnreachable } from "./folder";

const ACCESS = { mode: "readwrite" } as const;

/** Chromium's part of the File System Access API, which TypeScript's DOM types leave out. */
declare global {
  var showDirectoryPicker: ((options: typeof ACCESS) => Promise<FileSystemDirectoryHandle>) | undefined;
  interface FileSystemHandle {
    queryPermission(options: typeof ACCESS): Promise<PermissionState>;
    requestPermission(options: typeof ACCESS): Promise<PermissionState>;
  }
}

export const canPickFolder = (): boolean => globalThis.showDirectoryPicker !== undefined;

const isNamed = (error: unknown, name: string): boolean => error instanceof DOMException && error.name === name;

/** Undefined if the user backs out. */
export async function pickHandle(): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await globalThis.showDirectoryPicker?.(ACCESS);
  } catch (error) {
    if (isNamed(error, "AbortError")) return undefined;
    throw error;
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

async function readFile(root: FileSystemDirectoryHandle, path: string): Promise<Uint8Array> {
  const [folder, name] = await parentOf(root, path);
  return bytesOfBlob(await (await folder.getFileHandle(name)).getFile());
}

async function removeFile(root: FileSystemDirectoryHandle, path: string): Promise<void> {
  const [folder, name] = await parentOf(root, path);
  await folder.removeEntry(name);
  if (roleOf(path) !== "skill" || folder === root || (await entriesOf(folder)).length > 0) return;
  const [above, folderName] = await parentOf(root, path.slice(0, -name.length - 1));
  await above.removeEntry(folderName);
}

async function writeFile(root: FileSystemDirectoryHandle, { path, before, after }: FileChange): Promise<boolean> {
  if (!isProjectPath(path)) throw new Error("only project files are written");
  if (after && after.length > LIMITS.projectFileBytes)
    throw new Error(`it is over the limit of ${formatBytes(LIMITS.projectFileBytes)}`);
  const held = await readFile(root, path).catch((error: unknown) => {
    if (isNamed(error, "NotFoundError")) return null;
    throw error;
  });
  if (!sameBytes(held, before)) return false;
  if (after === null) await removeFile(root, path);
  else {
    const [folder, name] = await parentOf(root, path, { create: true });
    // The browser writes beside the file, and swaps the two on closing.
    const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
    await blobOf(after).stream().pipeTo(stream);
  }
  return true;
}

export function pickedFolder(root: FileSystemDirectoryHandle): Folder {
  const list = folderLister({ entries: () => entriesOf(root), causeOf });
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
    write: (change) => writeFile(root, change),
  };
}
