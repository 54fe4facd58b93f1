import type { FolderEntry, SkillResources } from "../../formats";
import { bytesOfBlob, type OfferedFile } from "../../workers/blob-files";

function entriesOf(files: readonly OfferedFile[], signal: AbortSignal): FolderEntry[] {
  signal.throwIfAborted();
  const entries: FolderEntry[] = [];
  const folders = new Map<string, OfferedFile[]>();
  for (const { path, blob } of files) {
    const [name = "", ...rest] = path.split("/");
    const head = (length: number): Promise<Uint8Array> => bytesOfBlob(blob.slice(0, length));
    if (rest.length === 0)
      entries.push({ name, kind: "file", status: async () => ({ size: blob.size, stamp: "", modifiedAt: 0, head }) });
    else {
      const inner = folders.get(name) ?? [];
      inner.push({ path: rest.join("/"), blob });
      folders.set(name, inner);
    }
  }
  for (const [name, inner] of folders)
    entries.push({ name, kind: "folder", entries: async () => entriesOf(inner, signal) });
  return entries;
}

/** The scripts and data of the skills in a drop or a zip, chosen as they are in a folder on the disk. */
export async function resourcesAmong(files: readonly OfferedFile[], signal: AbortSignal): Promise<SkillResources> {
  const { readSkillResources } = await import("../../formats/project/skill-resources");
  const causeOf = (error: unknown): string => {
    if (signal.aborted || !(error instanceof DOMException)) throw error;
    return "it could not be read";
  };
  return readSkillResources({ entries: async () => entriesOf(files, signal), causeOf });
}
