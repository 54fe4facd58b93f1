import type { App } from "../app";
import type { Folder } from "./folder";

export const ACCESS = { mode: "readwrite" } as const;

export const canPickFolder = (app: App): boolean => app.pickDirectory !== undefined;

export const isNamed = (error: unknown, name: string): boolean => error instanceof DOMException && error.name === name;

/** Undefined if the user backs out. */
export async function pickHandle(app: App): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await app.pickDirectory?.(ACCESS);
  } catch (error) {
    if (isNamed(error, "AbortError")) return undefined;
    throw error;
  }
}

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
    resources: async () => (await folder()).resources(),
  };
}
