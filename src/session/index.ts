export { ChunkCache } from "./chunk-cache";
export type { EventLog } from "./event-log";
export type { Clocks } from "./log-index";
export { Numbering } from "./numbering";
export { bytesIn, type Page, type PageStore, Pages } from "./pages";
export { Fold, NoteList, type Projection } from "./projection";
export { SavedFold } from "./saved-fold";
export { Session } from "./session";
