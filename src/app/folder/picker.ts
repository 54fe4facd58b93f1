import type { App } from "../app";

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
