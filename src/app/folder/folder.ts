import type { FolderListing, SavedChange, SkillResources } from "../../formats";
import type { Job } from "../shell/progress";

/** A folder on the user's disk, reached through the local server or the browser's directory picker. */
export interface Folder {
  list(signal?: AbortSignal): Promise<FolderListing>;
  /** Null for a file that has gone or cannot be read. */
  read(paths: readonly string[], signal?: AbortSignal): Promise<(Uint8Array | null)[]>;
  /** Makes all of the changes or none. False if a file does not hold its `before`. */
  save(changes: readonly SavedChange[]): Promise<boolean>;
  /** Undefined for one that has gone or cannot be read. */
  recording(path: string, signal: AbortSignal): Promise<Blob | undefined>;
  resources(): Promise<SkillResources>;
}

/** The whole folder is out of reach, as against one file. The message says what to do. */
export class FolderUnreachable extends Error {}

/** Out of reach until the user says yes to the browser, which asks only after a click or a key. */
export class FolderNotAllowed extends FolderUnreachable {
  readonly ask: () => Promise<unknown>;

  constructor(message: string, ask: () => Promise<unknown>) {
    super(message);
    this.ask = ask;
  }
}

interface DiskFile {
  stamp: string;
  bytes: Uint8Array | null;
}

/** Long enough for an editor that saves by moving the old file away to put the new one in its place. */
const SETTLE_MS = 150;
const PATHS_IN_A_READ = 200;

/** What a folder held when it was last looked at. */
export class FolderView {
  readonly folder: Folder;
  leftOut: FolderListing["leftOut"] = [];
  /** Goes up whenever a look finds something new. */
  version = 0;
  /** How long the last listing took. */
  listingMs = 0;
  #files = new Map<string, DiskFile>();

  constructor(folder: Folder) {
    this.folder = folder;
  }

  get contents(): Map<string, Uint8Array> {
    return new Map([...this.#files].flatMap(([path, { bytes }]) => (bytes ? [[path, bytes]] : [])));
  }

  /** Makes the next look read a file whatever its stamp: two saves can fall within one tick of the disk's clock. */
  distrust(path: string): void {
    this.#files.set(path, { stamp: "", bytes: this.#files.get(path)?.bytes ?? null });
  }

  /** A look that is cancelled changes nothing. */
  async look(job?: Job): Promise<void> {
    const before = this.#files;
    await this.#scan(job);
    if (this.#files === before) return;
    if ([...before].some(([path, { bytes }]) => bytes?.length && !this.#files.get(path)?.bytes?.length)) {
      await new Promise((resume) => setTimeout(resume, SETTLE_MS));
      await this.#scan(job);
    }
  }

  async #scan(job?: Job): Promise<void> {
    const started = performance.now();
    const { files, leftOut } = await this.folder.list(job?.signal);
    this.listingMs = performance.now() - started;
    const changed = files.filter(({ path, stamp }) => this.#files.get(path)?.stamp !== stamp).map(({ path }) => path);
    if (changed.length > 0 || files.length !== this.#files.size) {
      const read: (Uint8Array | null)[] = [];
      for (let from = 0; from < changed.length; from += PATHS_IN_A_READ) {
        read.push(...(await this.folder.read(changed.slice(from, from + PATHS_IN_A_READ), job?.signal)));
        job?.report(read.length / changed.length);
      }
      const fresh = new Map(changed.map((path, index) => [path, read[index]]));
      const bytesOf = (path: string): Uint8Array | null =>
        (fresh.has(path) ? fresh.get(path) : this.#files.get(path)?.bytes) ?? null;
      this.#files = new Map(files.map(({ path, stamp }) => [path, { stamp, bytes: bytesOf(path) }]));
      this.version++;
    }
    const unread = files.filter(({ path }) => !this.#files.get(path)?.bytes);
    const all = [...leftOut, ...unread.map(({ path }) => ({ path, reason: "it could not be read" }))];
    if (JSON.stringify(all) !== JSON.stringify(this.leftOut)) this.leftOut = all;
  }
}
