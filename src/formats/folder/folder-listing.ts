import { byCodePoint, figure, formatBytes, LIMITS } from "../../model";
import { isProjectPath, isSkippedPath, roleOf } from "../project/paths";
import { isSubAgentNote } from "../recordings/sub-agents";

export interface FileStatus {
  size: number;
  /** Changes whenever the file does. */
  stamp: string;
  modifiedAt: number;
  head(length: number): Promise<Uint8Array>;
}

/** One name in a folder, on whichever file system. */
export type FolderEntry = { name: string } & (
  | { kind: "folder"; entries(): Promise<FolderEntry[]> }
  | { kind: "file"; status(): Promise<FileStatus> }
  | { kind: "left-out"; reason: string }
);

export interface FolderListing {
  files: { path: string; stamp: string }[];
  /** Conversations and their sub-agents' notes, which are imported and not kept as files of the project. */
  recordings: { path: string; size: number; modifiedAt: number }[];
  leftOut: { path: string; reason: string }[];
}

export interface FolderSource {
  entries(): Promise<FolderEntry[]>;
  /** Why a call failed, in a few words; undefined if the file has just gone. Throws on what is not the disk's doing. */
  causeOf(error: unknown): string | undefined;
}

/** Past a limit of a whole folder. */
export class OversizedFolder extends Error {}

const MOST_ENTRIES = 200_000;

export const mayBeSessionPath = (path: string): boolean =>
  /\.(json|jsonl|ndjson|traj|log|txt)(\.gz)?$/i.test(path) && !isSkippedPath(path);

/** A lesson names the session that it starts from, so those in its folder stay files of the project. */
export const isBesideLesson = (path: string, projectPaths: readonly string[]): boolean =>
  projectPaths.some((other) => roleOf(other) === "lesson" && path.startsWith(other.replace(/[^/]*$/, "")));

/** Lists the project and session files of a folder, again and again: only what has changed is opened a second time. */
export function folderLister({ entries, causeOf }: FolderSource): (signal?: AbortSignal) => Promise<FolderListing> {
  const sniffed = new Map<string, { stamp: string; kind: "conversation" | "state" | undefined }>();

  async function kindOf(path: string, { size, stamp, head }: FileStatus): Promise<string | undefined> {
    const held = sniffed.get(path);
    if (held?.stamp === stamp) return held.kind;
    if (size === 0) return undefined;
    const { sessionKindOf, PACKED_HEAD_BYTES } = await import("../session/holds-session");
    const kind = isSubAgentNote(path) ? "conversation" : sessionKindOf(await head(PACKED_HEAD_BYTES));
    sniffed.set(path, { stamp, kind });
    return kind;
  }

  return async (signal) => {
    const { files, recordings, leftOut }: FolderListing = { files: [], recordings: [], leftOut: [] };
    const lessons: string[] = [];
    const total = { entries: 0, bytes: 0 };

    async function addFile(path: string, status: FileStatus): Promise<void> {
      const kind = isProjectPath(path) ? "source" : await kindOf(path, status);
      if (!kind) return;
      if (kind === "conversation" && !isBesideLesson(path, lessons)) {
        recordings.push({ path, size: status.size, modifiedAt: status.modifiedAt });
        return;
      }
      if (status.size > LIMITS.projectFileBytes) {
        leftOut.push({ path, reason: `over the limit of ${formatBytes(LIMITS.projectFileBytes)}` });
        return;
      }
      files.push({ path, stamp: status.stamp });
      total.bytes += status.size;
      if (total.bytes > LIMITS.unpackedZipBytes)
        throw new OversizedFolder(`its files are over the limit of ${formatBytes(LIMITS.unpackedZipBytes)}`);
    }

    async function visit(path: string, entry: FolderEntry): Promise<void> {
      if (entry.kind === "left-out") leftOut.push({ path, reason: entry.reason });
      else if (entry.kind === "folder") await walk(`${path}/`, await entry.entries());
      else if (isProjectPath(path) || mayBeSessionPath(path)) await addFile(path, await entry.status());
    }

    async function walk(prefix: string, found: readonly FolderEntry[]): Promise<void> {
      lessons.push(...found.flatMap(({ name }) => (roleOf(name) === "lesson" ? prefix + name : [])));
      total.entries += found.length;
      if (total.entries > MOST_ENTRIES)
        throw new OversizedFolder(`it is over the limit of ${figure(MOST_ENTRIES)} files and folders`);
      for (const entry of found.filter(({ name }) => !isSkippedPath(name))) {
        signal?.throwIfAborted();
        const path = prefix + entry.name;
        try {
          await visit(path, entry);
        } catch (error) {
          const reason = causeOf(error);
          if (reason !== undefined) leftOut.push({ path, reason });
        }
      }
    }

    await walk("", await entries());
    const byPath = (a: { path: string }, b: { path: string }): number => byCodePoint(a.path, b.path);
    return { files: files.sort(byPath), recordings: recordings.sort(byPath), leftOut: leftOut.sort(byPath) };
  };
}
