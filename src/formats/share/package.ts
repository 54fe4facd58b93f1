import { formatBytes, LIMITS, type Parsed, type ProjectFile, parsed, unreadable, type WorldEvent } from "../../model";
import { withGuessedEncodings } from "../project/guessed-encodings";
import { isRecord, parseJson } from "../session/json";
import { readSession } from "../session/session";
import { decodeText } from "../syntax/decoding";

const VERSION = 1;
const MANIFEST = "worldbench-share.json";
const LOG = "events.jsonl";
const PROJECT = "project/";
const LONGEST_NAME = 200;

export const FROM_NEWER_VERSION = "it was made by a newer version of Worldbench. Update Worldbench, then open it again";

/** `Log` is what holds the text of its events. */
export interface SharedSession<Log> {
  name: string;
  log: Log;
  position: number | undefined;
  time: number | undefined;
  isUntimed: boolean;
}

/** What one person hands to another. */
export interface Share<Log> {
  name: string;
  files: readonly ProjectFile[];
  session: SharedSession<Log> | undefined;
}

/** The entries of the zip that a link or a file holds. */
export function shareEntries({ name, files, session }: Share<Uint8Array>): ProjectFile[] {
  const manifest = {
    version: VERSION,
    namesEncodings: true,
    name,
    session: session && {
      name: session.name,
      position: session.position,
      time: session.time,
      untimed: session.isUntimed || undefined,
    },
  };
  return [
    { path: MANIFEST, bytes: new TextEncoder().encode(JSON.stringify(manifest)) },
    ...files.map(({ path, bytes }) => ({ path: PROJECT + path, bytes })),
    ...(session ? [{ path: LOG, bytes: session.log }] : []),
  ];
}

export const isShareManifest = (path: string): boolean => path === MANIFEST;

const nameOr = (fallback: string, name: unknown): string =>
  (typeof name === "string" && name.trim().slice(0, LONGEST_NAME)) || fallback;

/** These paths may later be written to a disk. */
const isPlainPath = (path: string): boolean =>
  !/^[a-z]:|[\p{Cc}\\]/iu.test(path) && path.split("/").every((part) => !["", ".", ".."].includes(part));

export function readSharedLog(bytes: Uint8Array): Parsed<WorldEvent[]> {
  const read = readSession({ path: LOG, bytes });
  if (!read.ok) return unreadable(`${LOG}: ${read.problem}`);
  const fault = read.value.diagnostics.find(({ severity }) => severity === "error");
  if (fault) return unreadable(`${LOG}:${fault.line}: ${fault.cause?.problem ?? fault.message}`);
  if (read.value.events.length === 0) return unreadable(`${LOG} holds no events`);
  // The recording that the events were first read from does not travel with them.
  return parsed(read.value.events.map(({ raw: _, ...event }) => event as WorldEvent));
}

/** All or nothing: a session with a line missing would show another world than its sender saw. */
export function readShare(entries: readonly ProjectFile[]): Parsed<Share<Uint8Array>> {
  const manifest = entries.find(({ path }) => isShareManifest(path));
  if (!manifest) return unreadable(`it has no ${MANIFEST}`);
  const json = parseJson(decodeText(manifest.bytes).text);
  if (!json.ok) return unreadable(`${MANIFEST}: ${json.problem}`);
  const { version, name, session, namesEncodings } = isRecord(json.value)
    ? json.value
    : ({} as Record<string, unknown>);
  if (typeof version === "number" && version > VERSION) return unreadable(FROM_NEWER_VERSION);
  if (version !== VERSION) return unreadable(`${MANIFEST}: "version" must be ${VERSION}`);

  const files = entries
    .filter(({ path }) => path.startsWith(PROJECT))
    .map(({ path, bytes }) => ({ path: path.slice(PROJECT.length), bytes }));
  const stray = files.find(({ path }) => !isPlainPath(path));
  if (stray) return unreadable(`it holds a path that no project can have: ${JSON.stringify(stray.path)}`);
  const large = files.find(({ bytes }) => bytes.length > LIMITS.projectFileBytes);
  if (large) return unreadable(`${large.path} is over the limit of ${formatBytes(LIMITS.projectFileBytes)}`);

  const project = { name: nameOr("Shared project", name), files: namesEncodings ? files : withGuessedEncodings(files) };
  if (session === undefined || session === null) return parsed({ ...project, session: undefined });
  if (!isRecord(session)) return unreadable(`${MANIFEST}: "session" must be an object`);
  const [position, time] = [session.position ?? undefined, session.time ?? undefined];
  if (position !== undefined && (typeof position !== "number" || !Number.isInteger(position) || position < 0))
    return unreadable(`${MANIFEST}: "position" must be a whole number, 0 or more`);
  if (time !== undefined && (typeof time !== "number" || !Number.isFinite(time)))
    return unreadable(`${MANIFEST}: "time" must be a number of milliseconds`);
  const log = entries.find(({ path }) => path === LOG)?.bytes;
  if (!log) return unreadable(`it names a session, but has no ${LOG}`);
  const events = readSharedLog(log);
  if (!events.ok) return events;
  return parsed({
    ...project,
    session: {
      name: nameOr("Shared session", session.name),
      position,
      time,
      isUntimed: session.untimed === true,
      log,
    },
  });
}
