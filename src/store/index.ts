export { readCalls } from "./calls";
export {
  type Database,
  type DraftRow,
  openDatabase,
  type ProjectOrigin,
  type ProjectRow,
  type SessionRow,
} from "./database";
export { type Library, readLibrary, watchLibrary } from "./library";
export { changeProject, differsInMeaning, markSaved, type ProjectChange, readDrafts } from "./project-changes";
export { addProject, readRevision, removeProject, sha256 } from "./projects";
export {
  addSession,
  appendEvents,
  forkSession,
  importSession,
  readEvents,
  removeAbandonedImports,
  removeSession,
} from "./sessions";
