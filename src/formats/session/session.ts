import { type Diagnostic, type Parsed, type ProjectFile, parsed, unreadable, type WorldEvent } from "../../model";
import { decodeText } from "../syntax/text";
import { isEventLog, readEventLog } from "./event-log";
import { isWorldState, readWorldState } from "./world-state";

export type SessionFormat = "event-log" | "world-state";

export interface SessionContent {
  format: SessionFormat;
  events: WorldEvent[];
  diagnostics: Diagnostic[];
}

interface SessionReader {
  format: SessionFormat;
  label: string;
  detect(head: string): boolean;
  read(path: string, bytes: Uint8Array): Parsed<Omit<SessionContent, "format">>;
}

/** The first that recognises a file reads it. A log comes first, because a restore event holds a world state. */
const READERS: readonly SessionReader[] = [
  { format: "event-log", label: "an event log (one JSON event a line)", detect: isEventLog, read: readEventLog },
  { format: "world-state", label: "a CtxFST world state", detect: isWorldState, read: readWorldState },
];

/** How much of a file `detectSession` looks at. */
export const SESSION_HEAD_BYTES = 64 * 1024;

function readerFor(head: Uint8Array): SessionReader | undefined {
  const { text } = decodeText(head.subarray(0, SESSION_HEAD_BYTES));
  return READERS.find(({ detect }) => detect(text));
}

/** By content alone. An empty file is an empty log. */
export const detectSession = (head: Uint8Array): SessionFormat | undefined => readerFor(head)?.format;

/** Not ok when nothing of the file can be used; bad parts of a usable file are in `diagnostics`. */
export function readSession({ path, bytes }: ProjectFile): Parsed<SessionContent> {
  const reader = readerFor(bytes);
  if (reader === undefined) return unreadable(`the file is not ${READERS.map(({ label }) => label).join(" or ")}`);
  const content = reader.read(path, bytes);
  return content.ok ? parsed({ format: reader.format, ...content.value }) : content;
}
