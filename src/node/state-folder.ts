// Where guarded sessions are kept: STATE/PROJECT/CLIENT.SESSION.events.jsonl, with a .about.json beside each.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { isRecord, parseJson, valueIfOk } from "../formats/session/json";
import type { Instant } from "../model";
import { fingerprint } from "../model/short-text";
import { JsonLinesLog } from "./json-lines-log";

/** Whose sessions are meant. */
export interface GuardedProject {
  /** The state folder; the user's when absent. */
  state?: string;
  /** A project's folder or file; the built-in rules when absent. */
  project?: string;
}

/** What is known of a session besides its events. */
interface SessionAbout {
  /** `claude-code`, `codex`, `gemini`, `openclaw` or `mcp`. */
  client: string;
  /** The client's own id for the session: any text. */
  id: string;
  /** Where the agent works. */
  cwd?: string;
}

export interface GuardedSession extends SessionAbout {
  /** Its event log. */
  path: string;
  bytes: number;
  changedAt: Instant;
}

const LOG_ENDING = ".events.jsonl";
const LONGEST_NAME = 48;

/** Such a project keeps its sessions with its folder's, since the folder is what the page opens. */
export const isWorldFile = (project = ""): boolean => /^world\.(ya?ml|json)$/i.test(basename(project));

export function defaultStateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const named = XDG_STATE_HOME || (process.platform === "win32" ? LOCALAPPDATA : undefined);
  return join(named && isAbsolute(named) ? named : join(homedir(), ".local", "state"), "worldbench");
}

/** A file name that is safe on any system, and differs for texts that differ only in case or punctuation. */
const nameFor = (label: string, identity: string): string =>
  `${label
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, LONGEST_NAME)}-${fingerprint(identity)}`;

/** The same through any link, and still the same after the project has been moved away. */
function realLocation(location: string): string {
  if (existsSync(location)) return realpathSync.native(location);
  return dirname(location) === location ? location : join(realLocation(dirname(location)), basename(location));
}

/** The folder with a project's sessions and caches. It may not exist yet. */
export function guardFolder({ state = defaultStateFolder(), project }: GuardedProject): string {
  if (project === undefined) return resolve(state, "built-in");
  const location = realLocation(resolve(isWorldFile(project) ? dirname(project) : project));
  return resolve(state, nameFor(basename(location), location));
}

/** A file that belongs with a session's log. */
export const besideLog = (path: string, ending: string): string => path.slice(0, -LOG_ENDING.length) + ending;

/** Makes a place for the session, which only its owner can read, and gives the path of its log. */
export function guardedLogPath(guarded: GuardedProject, about: SessionAbout): string {
  const path = join(guardFolder(guarded), `${about.client}.${nameFor(about.id, about.id)}${LOG_ENDING}`);
  if (existsSync(path)) return path;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(besideLog(path, ".about.json"), `${JSON.stringify(about)}\n`, { mode: 0o600 });
  return path;
}

/** Opens a session's log to read and to append to. Any number of processes may have it open. */
export const openGuardedLog = (guarded: GuardedProject, about: SessionAbout): JsonLinesLog =>
  new JsonLinesLog(guardedLogPath(guarded, about), { dropsTornLine: true });

function aboutOf(path: string): SessionAbout {
  const file = besideLog(path, ".about.json");
  const about = existsSync(file) ? valueIfOk(parseJson(readFileSync(file, "utf8"))) : undefined;
  const [client = "", id = ""] = basename(path).split(".");
  return { client, id, ...(isRecord(about) && about) };
}

/** A project's guarded sessions, the latest first. */
export function listGuardedSessions(guarded: GuardedProject): GuardedSession[] {
  const folder = guardFolder(guarded);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(LOG_ENDING))
    .flatMap((name) => {
      const path = join(folder, name);
      const status = lstatSync(path, { throwIfNoEntry: false });
      return status?.isFile() ? { ...aboutOf(path), path, bytes: status.size, changedAt: status.mtimeMs } : [];
    })
    .sort((a, b) => b.changedAt - a.changedAt);
}
