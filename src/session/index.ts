export { ChunkCache } from "./chunk-cache";
export type { EventLog } from "./event-log";
export { FactHistoryBuilder } from "./fact-history";
export type { Clocks } from "./log-index";
export { Fold, NoteList, type Projection } from "./projection";
export { Session } from "./session";
