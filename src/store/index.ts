export { SessionCache } from "./cache";
export { readCalls } from "./calls";
export { chunksFrom, readEvents } from "./chunks";
export { connect, type StorageState } from "./connection";
export {
  type ChunkRow,
  type Database,
  type DraftRow,
  openDatabase,
  type ProjectOrigin,
  type ProjectRow,
  type RecordingRow,
  type SessionRow,
  type SetAside,
} from "./database";
export { projectsHolding, replaceShipped, type ShippedFile } from "./example-upgrade";
export { readMigratedRevision } from "./guessed-encodings";
export { type Library, readLibrary, watchLibrary } from "./library";
export {
  changeProject,
  differsInMeaning,
  discardSetAside,
  markSaved,
  type ProjectChange,
  type Rebase,
  readDrafts,
} from "./project-changes";
export { addProject, keepResources, readRevision, removeProject, sha256 } from "./projects";
export { addPieces, type FilePiece, readRaw } from "./recordings";
export { addSession, type SessionWriter, writeSessions } from "./session-writer";
export {
  appendEvents,
  isRecording,
  projectRow,
  readSession,
  removeAbandonedSessions,
  removeSession,
} from "./sessions";
export { StoredLog } from "./stored-log";
