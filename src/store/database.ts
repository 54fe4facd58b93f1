import { Dexie, type DexieOptions, type Table } from "dexie";
import type { Diagnostic, Instant } from "../model";
import type { Naming, Rename } from "../world";

export type ProjectOrigin =
  | { kind: "example"; example: string }
  /** A built-in lesson, by slug. It is listed with the lessons, not the projects. */
  | { kind: "lesson"; lesson: string }
  /** Dropped on the page, or made in it: the browser holds the only copy of any change. */
  | { kind: "copy" | "new" }
  /**
   * The disk is the authority. `path` is the folder's real path, and the key of its drafts.
   * A browser does not tell the path of a folder picked in it, so that one has a `handle` and a made-up path.
   */
  | { kind: "folder"; path: string; handle?: FileSystemDirectoryHandle };

export interface ProjectRow {
  id: string;
  name: string;
  origin: ProjectOrigin;
  /** The hash of the current set of files. */
  revision: string;
  /** Oldest first, so that events logged under an earlier name still count. */
  renames: Rename[];
  createdAt: Instant;
  /** The losing sides of conflicts, until the user discards them. */
  setAside?: SetAside[];
  /** Of a copy: its skills' scripts and data, stored like a revision that no session uses, and what was not kept. */
  resources?: { revision: string; leftOut: { path: string; reason: string }[] };
}

export interface SetAside {
  path: string;
  side: "mine" | "disk";
  /** Of its row in `contents`. */
  hash: string;
  at: Instant;
}

export interface RevisionRow {
  projectId: string;
  hash: string;
  files: { path: string; hash: string }[];
  /** Absent from what version 0.1.0 stored, which guessed at a file that is not UTF-8. */
  namesEncodings?: boolean;
}

/** A file's bytes, stored once however many revisions hold them. */
export interface ContentRow {
  projectId: string;
  hash: string;
  bytes: Uint8Array;
}

/** A change that has not been written to the user's disk. Null bytes delete the file; a null base means that it is new. */
export interface DraftRow {
  /** An opened folder's real path, else the project's id. */
  folder: string;
  path: string;
  bytes: Uint8Array | null;
  base: Uint8Array | null;
  /** Drafts that one edit made share a group, and are saved together or not at all. Those with none are one group. */
  group?: string;
  /** On a SKILL.md: where its folder is to go, with everything in it. */
  movedTo?: string;
}

export interface SessionRow {
  id: string;
  projectId: string;
  name: string;
  /** The project as it was when something last happened in the session. */
  revision: string;
  /** Where it was forked. A fork has its own copy of the events, so the parent may be gone. */
  parent?: { id: string; name: string; position: number };
  recordingId?: string;
  /** Whether a session with neither a parent nor a file came in a share. The oldest rows do not say. */
  isShared?: boolean;
  length: number;
  /** Which of the project's renames came before each stretch of the log. Absent until one comes after its start. */
  namings?: Naming[];
  /** The recording has no times, so `at` counts steps, a second each, from 0. */
  isUntimed?: boolean;
  /** Whether it holds a call or a message, so that a sensor log is not searched for them. Absent if that is not known. */
  hasConversation?: boolean;
  /** Which episode of its file it is, from 1. Absent from what version 0.1.0 stored. */
  episode?: number;
  /** How a benchmark graded the episode. */
  reward?: number;
  /** Hidden until it has been written whole. */
  isUnfinished?: boolean;
  createdAt: Instant;
  updatedAt: Instant;
}

/** A run of events as one JSON array. The live tail is chunks of one event, merged as they pile up. */
export interface ChunkRow {
  sessionId: string;
  firstSeq: number;
  count: number;
  json: string;
}

/** Imported files, shared by their episodes and by forks. An event's `raw.file` is an index into `paths`. */
export interface RecordingRow {
  id: string;
  projectId: string;
  paths: string[];
  /** Named by the user, for the files that are not UTF-8. */
  encoding?: string;
  /** How many sessions it made, so that a second import can tell whether some have been deleted. */
  episodeCount?: number;
  /** What was skipped. */
  diagnostics: Diagnostic[];
}

/** Bytes of an imported file as they came. A file that grows gains pieces, so nothing is written twice. */
export interface PieceRow {
  recordingId: string;
  file: number;
  offset: number;
  blob: Blob;
}

export interface Database extends Dexie {
  projects: Table<ProjectRow, string>;
  revisions: Table<RevisionRow, [string, string]>;
  contents: Table<ContentRow, [string, string]>;
  drafts: Table<DraftRow, [string, string]>;
  sessions: Table<SessionRow, string>;
  chunks: Table<ChunkRow, [string, number]>;
  recordings: Table<RecordingRow, string>;
  pieces: Table<PieceRow, [string, number, number]>;
}

export const DATABASE_NAME = "worldbench";

export function openDatabase(name = DATABASE_NAME, options?: DexieOptions): Database {
  const database = new Dexie(name, { chromeTransactionDurability: "strict", ...options }) as Database;
  // By default Dexie opens again at the next write, into whatever another tab has left.
  database.on("versionchange", () => {
    database.close();
    return false;
  });
  // A released version is never edited: add the next one, with an upgrade and a frozen fixture.
  database.version(1).stores({
    projects: "id",
    revisions: "[projectId+hash], projectId",
    contents: "[projectId+hash], projectId",
    drafts: "[folder+path], folder",
    sessions: "id, projectId, recordingId",
    chunks: "[sessionId+firstSeq]",
    recordings: "id, projectId",
    pieces: "[recordingId+file+offset], recordingId",
  });
  return database;
}
