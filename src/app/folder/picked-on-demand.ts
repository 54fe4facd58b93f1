import type { Folder } from "./folder";

/** A picked folder, whose code is fetched at the first look. */
export function pickedOnDemand(root: FileSystemDirectoryHandle): Folder {
  let loaded: Folder | undefined;
  async function folder(): Promise<Folder> {
    const { pickedFolder } = await import("./picked");
    loaded ??= pickedFolder(root);
    return loaded;
  }
  return {
    list: async (signal) => (await folder()).list(signal),
    read: async (paths, signal) => (await folder()).read(paths, signal),
    save: async (changes) => (await folder()).save(changes),
    recording: async (path, signal) => (await folder()).recording(path, signal),
    resources: async () => (await folder()).resources(),
  };
}
