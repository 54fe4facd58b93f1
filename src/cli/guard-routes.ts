import { closeSync, constants, existsSync, fstatSync, openSync, readSync, realpathSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename, delimiter, join, resolve } from "node:path";
import type { RecordingListing } from "../formats";
import { isRecord, parseJson, valueIfOk } from "../formats/session/json";
import type { GuardListing, ListedSession } from "../guard/listing";
import { excerptOf } from "../model/short-text";
import { InputError } from "../node/input-error";
import { type GuardedProject, type GuardedSession, guardFolder, listGuardedSessions } from "../node/state-folder";
import { isPassing, shellLine } from "./connect/hook-command";
import { CLIENTS } from "./hooks/clients";
import { sendBytes } from "./recording-routes";
import { type Routes, refuse, sendJson } from "./routes";

const GUARD_ROUTE = /^\/guard(?:\/([^?]*))?(?:\?(.*))?$/;
const LOG_NAME = /^[\w-]+\.[\w-]+\.events\.jsonl$/;
/** A model may think, or a command run, for this long with nothing to log. */
const LIVE_FOR_MS = 3 * 60_000;
const BYTES_PER_READ = 16 * 1024;
const LONGEST_TITLE = 60;
const NEWLINE = 10;

/** Follows no link, which could lead out of the state folder. */
function withLog<T>(path: string, use: (file: number) => T): T {
  const file = openSync(path, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0));
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

function readAt(file: number, start: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, start));
}

/** Whole lines only: the half line of a hook that was killed is dropped by the next one, so the page must never hold it. */
function wholeLinesOf(file: number): { size: number; modifiedAt: number } {
  const { size, mtimeMs: modifiedAt } = fstatSync(file);
  for (let end = size; end > 0; end -= BYTES_PER_READ) {
    const start = Math.max(0, end - BYTES_PER_READ);
    const last = readAt(file, start, end - start).lastIndexOf(NEWLINE);
    if (last >= 0) return { size: start + last + 1, modifiedAt };
  }
  return { size: 0, modifiedAt };
}

function firstPromptOf(file: number): string | undefined {
  for (const line of String(readAt(file, 0, BYTES_PER_READ)).split("\n")) {
    const event = valueIfOk(parseJson(line));
    if (isRecord(event) && event.role === "user" && typeof event.text === "string" && event.text.trim() !== "")
      return excerptOf(event.text.trim().replace(/\s+/g, " "), LONGEST_TITLE);
  }
  return undefined;
}

/** `worldbench` if a new terminal would find this very script by that name. */
function programFor(script: string): string[] {
  const isOnPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "worldbench"))
    .some((link) => !isPassing(link) && existsSync(link) && realpathSync(link) === script);
  return isOnPath && process.platform !== "win32" ? ["worldbench"] : ["node", script];
}

function connectCommands({ project, state }: GuardedProject, script: string): GuardListing["connect"] {
  const program = programFor(script);
  const options = Object.entries({ project, state }).flatMap(([name, path]) =>
    path === undefined ? [] : [`--${name}`, resolve(path)],
  );
  return [...CLIENTS].map(([name, { label }]) => ({
    client: label,
    command: shellLine([...program, "connect", name, ...options]),
  }));
}

/**
 * `/guard` lists a project's guarded sessions, and `/guard/LOG` answers for one of them as `/recording` does.
 * Nothing is written. `folder` is the project's as the page knows it, and `script` is the built command.
 */
export function guardRoutes(guarded: GuardedProject, folder: string | undefined, script: string): Routes {
  const connect = connectCommands(guarded, script);
  const prompts = new Map<string, { bytes: number; prompt: string | undefined }>();

  function promptOf({ path, bytes }: GuardedSession): string | undefined {
    const known = prompts.get(path);
    if (known && (known.prompt !== undefined || known.bytes === bytes)) return known.prompt;
    const prompt = withLog(path, firstPromptOf);
    prompts.set(path, { bytes, prompt });
    return prompt;
  }

  function listed(session: GuardedSession): ListedSession {
    const { path, cwd, bytes, changedAt } = session;
    const client = CLIENTS.get(session.client)?.label ?? session.client.toUpperCase();
    const title = promptOf(session) ?? (cwd ? `${client} in ${basename(cwd)}` : `${client} session`);
    return { log: basename(path), client, title, cwd, bytes, changedAt, isLive: Date.now() - changedAt < LIVE_FOR_MS };
  }

  async function answer({ method, url = "" }: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, log, search] = GUARD_ROUTE.exec(url) ?? [];
    if (method !== "GET") return refuse(response, 405, "a guarded session is only read");
    if (log === undefined) {
      const sessions = listGuardedSessions(guarded).filter(({ bytes }) => bytes > 0);
      return sendJson(response, { folder, connect, sessions: sessions.map(listed) } satisfies GuardListing);
    }
    const path = join(guardFolder(guarded), log);
    if (!LOG_NAME.test(log) || !existsSync(path)) throw new InputError("the state folder has no such session");
    const file = { path: log, ...withLog(path, wholeLinesOf) };
    const query = new URLSearchParams(search);
    if (query.has("path")) return sendBytes(path, file.size, query, response);
    sendJson(response, { path, isFollowed: true, files: [file] } satisfies RecordingListing);
  }
  return { pattern: GUARD_ROUTE, answer };
}
