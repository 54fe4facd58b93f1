import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import {
  detectSession,
  type FileStatus,
  type FolderEntry,
  type FolderListing,
  folderLister,
  isProjectPath,
  isSkippedPath,
  mayBeSessionPath,
  OversizedFolder,
  roleOf,
  SESSION_HEAD_BYTES,
} from "../formats";
import { formatBytes, LIMITS } from "../model";
import { notAProject } from "./project-folder";
import { Refusal, systemCause } from "./refusal";

const { O_RDONLY, O_NOFOLLOW = 0, O_NONBLOCK = 0, W_OK } = fs.constants;
/** Windows reads `a\b` as two names, `a:b` as a stream, `.git.` as `.git`, and `GIT~1` as its short form. */
const UNSAFE_NAME = process.platform === "win32" ? /^$|[\0\\:]|[. ]$|~\d/ : /^\.{0,2}$|\0/;

const isGone = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "ENOENT";
const isSkipped = (path: string): boolean => isSkippedPath(path) || isSkippedPath(path.toLowerCase());
const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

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
    if (!status.isFile()) throw new Refusal("it is not a plain file");
    if (length !== undefined) {
      const head = new Uint8Array(length);
      return head.subarray(0, fs.readSync(descriptor, head));
    }
    if (status.size <= LIMITS.projectFileBytes) return fs.readFileSync(descriptor);
    throw new Refusal(`it is over the limit of ${formatBytes(LIMITS.projectFileBytes)}`);
  });
}

function statusOf(location: string): FileStatus {
  const { size, ino, mtimeMs, ctimeMs } = fs.lstatSync(location);
  return { size, stamp: [size, ino, mtimeMs, ctimeMs].join(), head: async (length) => readPlainFile(location, length) };
}

/** The SHA-256 of what the page last saw in a file; null if it saw no file. */
export type Expected = string | null;

/**
 * The only way from the server to the user's disk. It follows no link, so it stays under `root`.
 * A write is synchronous, so that no other request comes between its check and its effect.
 */
export class ServedFolder {
  readonly root: string;
  readonly list: () => Promise<FolderListing>;

  constructor(root: string) {
    this.root = root;
    this.list = folderLister({
      entries: async () => this.#entriesOf(root),
      causeOf: (error) => (isGone(error) ? undefined : error instanceof Refusal ? error.message : systemCause(error)),
    });
  }

  read(path: string): Uint8Array {
    const location = this.#locate(path);
    if (isProjectPath(path)) return readPlainFile(location);
    const bytes = mayBeSessionPath(path) ? readPlainFile(location) : undefined;
    if (bytes && detectSession(bytes.subarray(0, SESSION_HEAD_BYTES))) return bytes;
    throw new Refusal("it is neither a project file nor a session");
  }

  /** Null bytes delete the file. False, with nothing changed, if the file is not as expected. */
  write(path: string, bytes: Uint8Array | null, expected: Expected): boolean {
    const location = this.#locate(path);
    if (!isProjectPath(path)) throw new Refusal("only project files are written");
    const isAsExpected = (): boolean => (fs.existsSync(location) ? hashOf(readPlainFile(location)) : null) === expected;
    if (!isAsExpected()) return false;
    // A rename would get round a file's own read-only mode.
    if (expected !== null) fs.accessSync(location, W_OK);
    if (bytes === null) {
      this.#remove(path, location);
      return true;
    }
    fs.mkdirSync(dirname(location), { recursive: true });
    const temporary = join(dirname(location), `.worldbench-${randomUUID()}.tmp`);
    try {
      withFile(temporary, "wx", (descriptor) => {
        if (expected !== null) fs.fchmodSync(descriptor, fs.statSync(location).mode & 0o777);
        fs.writeFileSync(descriptor, bytes);
        fs.fsyncSync(descriptor);
      });
      // Flushing takes long enough for another editor to save.
      if (!isAsExpected()) return false;
      fs.renameSync(temporary, location);
      return true;
    } finally {
      fs.rmSync(temporary, { force: true });
    }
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
      throw new Refusal("that path is outside the project");
    this.#checkRoot();
    let location = this.root;
    for (const name of names) {
      location = join(location, name);
      if (fs.lstatSync(location, { throwIfNoEntry: false })?.isSymbolicLink())
        throw new Refusal(`${name} is a symbolic link, and links are not followed`);
    }
    return location;
  }

  /** Throws if the folder has gone, so that a save does not make a new one. */
  #checkRoot(): void {
    if (fs.realpathSync.native(this.root) !== this.root) throw new Refusal("the folder has become a symbolic link");
  }

  #entriesOf(folder: string): FolderEntry[] {
    if (folder === this.root) this.#checkRoot();
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry): FolderEntry[] => {
      const [name, location] = [entry.name, join(folder, entry.name)];
      if (entry.isDirectory()) return [{ name, kind: "folder", entries: async () => this.#entriesOf(location) }];
      if (entry.isFile()) return [{ name, kind: "file", status: async () => statusOf(location) }];
      const isMissed = entry.isSymbolicLink() && this.#hidesSomething(location);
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
    await folder.list();
    return folder;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`cannot open ${location}: ${causeOf(error)}`);
  }
}

/** Words for whatever the disk or a `ServedFolder` can refuse. Any other error is a bug, and is thrown on. */
export const causeOf = (error: unknown): string =>
  error instanceof Refusal || error instanceof OversizedFolder ? error.message : systemCause(error);
