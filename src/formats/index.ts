export { applyEdits, type EditResult } from "./edit/apply-edits";
export { editableText, encodeLike } from "./edit/encoding";
export { writeEntityGraph } from "./project/entity-graph";
export {
  type FileStatus,
  type FolderEntry,
  type FolderListing,
  folderLister,
  mayBeSessionPath,
  OversizedFolder,
} from "./project/folder-listing";
export { type LayoutFile, type LayoutView, readLayout, type StoredLayout, writeLayout } from "./project/layout-file";
export { isProjectPath, isSkippedFolder, isSkippedPath, roleOf } from "./project/paths";
export { readProject } from "./project/project";
export { readZip, writeZip } from "./project/zip";
export { parseEvent } from "./session/event";
export { type EventBatch, streamEventLog, writeEventLog } from "./session/event-log";
export {
  detectSession,
  readSession,
  SESSION_HEAD_BYTES,
  type SessionContent,
  type SessionFormat,
} from "./session/session";
export { writeWorldState } from "./session/world-state";
export { type DecodedText, decodeText } from "./syntax/text";
