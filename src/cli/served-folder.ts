import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import {
  type FileStatus,
  type FolderEntry,
  type FolderListing,
  type FolderSource,
  folderLister,
  holdsSession,
  isProjectPath,
  isSkippedPath,
  isSubAgentNote,
  mayBeSessionPath,
  OversizedFolder,
  PACKED_HEAD_BYTES,
  readSkillResources,
  recoverSave,
  roleOf,
  type SavedChange,
  type SaveTarget,
  type SkillResources,
  saveWhole,
} from "../formats";
import { type FileChange, formatBytes, LIMITS, sameBytes } from "../model";
import { InputError, systemCause } from "../node/input-error";
import { notAProject } from "../node/project-files";

const { O_RDONLY, O_WRONLY, O_TRUNC, O_NOFOLLOW = 0, O_NONBLOCK = 0, W_OK } = fs.constants;
/** Windows reads `a\b` as two names, `a:b` as a stream, `.git.` as `.git`, and `GIT~1` as its short form. */
const UNSAFE_NAME = process.platform === "win32" ? /^$|[\0\\:]|[. ]$|~\d/ : /^\.{0,2}$|\0/;

const JOURNAL = ".worldbench-save.tmp";
const TEMPORARY = /^\.worldbench-[0-9a-f-]{36}\.tmp$/;

const isGone = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "ENOENT";
const isSkipped = (path: string): boolean => isSkippedPath(path) || isSkippedPath(path.toLowerCase());
const isHardLinked = (location: string): boolean => (fs.lstatSync(location, { throwIfNoEntry: false })?.nlink ?? 1) > 1;

function withFile<T>(location: string, flags: number | string, use: (descriptor: number) => T): T {
  const descriptor = fs.openSync(location, flags);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Neither follows a link nor waits on a pipe, should one have taken the file's place. */
function readPlainFile(location: string, length?: number): Uint8Array {
  return withFile(location, O_RDONLY | O_NOFOLLOW | O_NONBLOCK, (descriptor) => {
    const status = fs.fstatSync(descriptor);
    if (!status.isFile()) throw new InputError("it is not a plain file");
    if (length !== undefined) {
      const head = new Uint8Array(length);
      return head.subarray(0, fs.readSync(descriptor, head));
    }
    if (status.size <= LIMITS.projectFileBytes) return fs.readFileSync(descriptor);
    throw new InputError(`it is over the limit of ${formatBytes(LIMITS.projectFileBytes)}`);
  });
}

function statusOf(location: string): FileStatus {
  const { size, ino, mtimeMs, ctimeMs } = fs.lstatSync(location);
  return {
    size,
    stamp: [size, ino, mtimeMs, ctimeMs].join(),
    modifiedAt: mtimeMs,
    head: async (length) => readPlainFile(location, length),
  };
}

function writeAndFlush(location: string, flags: number | string, bytes: Uint8Array, mode?: number): void {
  withFile(location, flags, (descriptor) => {
    if (mode !== undefined) fs.fchmodSync(descriptor, mode);
    fs.writeFileSync(descriptor, bytes);
    fs.fsyncSync(descriptor);
  });
}

/** Names the file in a failure, since a save may hold several. */
function about<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error)}`);
  }
}

/**
 * The only way from the server to the user's disk. It follows no link, so it stays under `root`.
 * Every call to the disk is synchronous, so that no other request comes between a save's check and its effect.
 */
export class ServedFolder {
  readonly root: string;
  readonly list: () => Promise<FolderListing>;
  readonly #source: FolderSource;
  readonly #target: SaveTarget;
  /** Temporary files that a listing has met. A save removes its own, so a killed command left these. */
  readonly #strays = new Set<string>();

  constructor(root: string) {
    this.root = root;
    this.#source = {
      entries: async () => this.#entriesOf(root),
      causeOf: (error) =>
        isGone(error) ? undefined : error instanceof InputError ? error.message : systemCause(error),
    };
    this.list = folderLister(this.#source);
    this.#target = {
      read: async (path) => about(path, () => this.#held(path)),
      replace: async (change) => about(change.path, () => this.#replace(change)),
      moveFolder: async (from, to) => about(from, () => this.#moveFolder(from, to)),
      canBeCutShort: ({ path }) => isHardLinked(this.#locate(path)),
      readJournal: async () => {
        const size = fs.lstatSync(this.#locate(JOURNAL), { throwIfNoEntry: false })?.size;
        return size === undefined ? null : readPlainFile(this.#locate(JOURNAL), size);
      },
      writeJournal: async (journal) => {
        if (journal) writeAndFlush(this.#locate(JOURNAL), "wx", journal, 0o600);
        else fs.rmSync(this.#locate(JOURNAL), { force: true });
      },
    };
  }

  /** Takes back a save in which the command was killed, and removes its temporary files. */
  async recover(): Promise<void> {
    await recoverSave(this.#target);
    await this.list();
    // One that cannot be removed does no harm, and must not keep a read-only folder from opening.
    for (const location of this.#strays) await Promise.allSettled([fs.promises.rm(location)]);
  }

  resources(): Promise<SkillResources> {
    return readSkillResources({ ...this.#source, entries: async () => this.#entriesOf(this.root, true) });
  }

  read(path: string): Uint8Array {
    const location = this.#locate(path);
    if (isProjectPath(path)) return readPlainFile(location);
    const bytes = mayBeSessionPath(path) ? readPlainFile(location) : undefined;
    if (bytes && holdsSession(bytes)) return bytes;
    throw new InputError("it is neither a project file nor a session");
  }

  /** A recording may be far larger than a project file, so it is streamed. */
  recording(path: string): fs.ReadStream {
    const location = this.#locate(path);
    const head = mayBeSessionPath(path) ? readPlainFile(location, PACKED_HEAD_BYTES) : undefined;
    if (!head || !(isSubAgentNote(path) || holdsSession(head))) throw new InputError("it is no recording");
    return fs.createReadStream(location, { fd: fs.openSync(location, O_RDONLY | O_NOFOLLOW | O_NONBLOCK) });
  }

  /** All of the changes or none. False if a file does not hold its `before`. */
  save(changes: readonly SavedChange[]): Promise<boolean> {
    const tooLarge = changes.find(({ after }) => after && after.length > LIMITS.projectFileBytes);
    if (tooLarge)
      throw new InputError(`${tooLarge.path}: it is over the limit of ${formatBytes(LIMITS.projectFileBytes)}`);
    return saveWhole(this.#target, changes);
  }

  #held(path: string): Uint8Array | null {
    const location = this.#locate(path);
    if (!isProjectPath(path)) throw new InputError("only project files are written");
    return fs.existsSync(location) ? readPlainFile(location) : null;
  }

  #replace({ path, before, after }: FileChange): boolean {
    const location = this.#locate(path);
    const isAsExpected = (): boolean => sameBytes(this.#held(path), before);
    if (!isAsExpected()) return false;
    // A rename would get round a file's own read-only mode.
    if (before !== null) fs.accessSync(location, W_OK);
    if (after === null) {
      this.#remove(path, location);
      return true;
    }
    // A rename would leave the file's other names with the old text.
    if (isHardLinked(location)) {
      writeAndFlush(location, O_WRONLY | O_TRUNC | O_NOFOLLOW, after);
      return true;
    }
    fs.mkdirSync(dirname(location), { recursive: true });
    const temporary = join(dirname(location), `.worldbench-${randomUUID()}.tmp`);
    try {
      writeAndFlush(temporary, "wx", after, before === null ? undefined : fs.statSync(location).mode & 0o777);
      // Flushing takes long enough for another editor to save.
      if (!isAsExpected()) return false;
      fs.renameSync(temporary, location);
      return true;
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  }

  #moveFolder(from: string, to: string): void {
    const [source, target] = [this.#locate(from), this.#locate(to)];
    if (dirname(source) !== dirname(target)) throw new InputError("a folder is only renamed where it is");
    const status = fs.lstatSync(target, { throwIfNoEntry: false });
    if (status && !(status.isDirectory() && fs.readdirSync(target).length === 0))
      throw new InputError(`${to} is in the way. Move it, or give the skill another name`);
    if (status) fs.rmdirSync(target);
    fs.renameSync(source, target);
  }

  #remove(path: string, location: string): void {
    fs.rmSync(location, { force: true });
    const folder = dirname(location);
    const isSkillFolder = roleOf(path) === "skill" && folder !== this.root && fs.existsSync(folder);
    if (isSkillFolder && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }

  #locate(path: string): string {
    const names = path.split("/");
    if (names.some((name) => UNSAFE_NAME.test(name)) || isSkipped(path))
      throw new InputError("that path is outside the project");
    this.#checkRoot();
    let location = this.root;
    for (const name of names) {
      location = join(location, name);
      if (fs.lstatSync(location, { throwIfNoEntry: false })?.isSymbolicLink())
        throw new InputError(`${name} is a symbolic link, and links are not followed`);
    }
    return location;
  }

  /** Throws if the folder has gone, so that a save does not make a new one. */
  #checkRoot(): void {
    if (fs.realpathSync.native(this.root) !== this.root) throw new InputError("the folder has become a symbolic link");
  }

  #entriesOf(folder: string, namesEveryLink = false): FolderEntry[] {
    if (folder === this.root) this.#checkRoot();
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry): FolderEntry[] => {
      const [name, location] = [entry.name, join(folder, entry.name)];
      if (entry.isDirectory())
        return [{ name, kind: "folder", entries: async () => this.#entriesOf(location, namesEveryLink) }];
      if (entry.isFile() && TEMPORARY.test(name)) this.#strays.add(location);
      if (entry.isFile()) return [{ name, kind: "file", status: async () => statusOf(location) }];
      const isMissed = entry.isSymbolicLink() && (namesEveryLink || this.#hidesSomething(location));
      return isMissed ? [{ name, kind: "left-out", reason: "a symbolic link, which is not followed" }] : [];
    });
  }

  /** Whether a link leads to a folder or project file that is not listed under its own path. */
  #hidesSomething(link: string): boolean {
    if (!fs.existsSync(link)) return false;
    const target = relative(this.root, fs.realpathSync.native(link)).replaceAll(sep, "/");
    const isInside = target.split("/")[0] !== ".." && !isAbsolute(target) && !isSkippedPath(target);
    if (fs.statSync(link).isDirectory()) return !isInside;
    const role = roleOf(basename(link));
    return role !== undefined && !(isInside && roleOf(target) === role);
  }
}

/** `location` is a folder, or a project file, which stands for its folder. */
export async function openServedFolder(location: string): Promise<ServedFolder> {
  try {
    const isFolder = fs.statSync(location).isDirectory();
    if (!isFolder && !isProjectPath(basename(location))) throw notAProject(location);
    const folder = new ServedFolder(fs.realpathSync.native(isFolder ? location : dirname(location)));
    await folder.recover();
    return folder;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot open ${location}: ${causeOf(error)}`);
  }
}

/** Words for whatever the disk or a `ServedFolder` can refuse. Any other error is a bug, and is thrown on. */
export const causeOf = (error: unknown): string =>
  error instanceof InputError || error instanceof OversizedFolder ? error.message : systemCause(error);
