import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  isTestPath,
  type RecordingFile,
  type RecordingOptions,
  readRecording,
  type SessionPart,
  withoutGz,
} from "../formats";
import { byCodePoint, plural } from "../model";
import { InputError, systemCause } from "../node/input-error";
import { checkBatch } from "./encoding-option";

const SUB_AGENT_FILE = /(^|[\\/])agent-[^\\/]+\.(jsonl|meta\.json)$/;

const GEMINI_SESSION = /^session-.+-(\w{8})\.jsonl$/;

const RECORDING_NAME = /\.(jsonl?|ndjson|traj)$/i;

const cannotRead = (location: string, error: unknown): InputError =>
  new InputError(`cannot read the session ${(error as NodeJS.ErrnoException).path ?? location}: ${systemCause(error)}`);

async function* chunksOf(location: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(location);
  } catch (error) {
    throw cannotRead(location, error);
  }
}

const fileAt = (path: string): RecordingFile => ({ path, size: statSync(path).size, chunks: () => chunksOf(path) });

/** Claude Code keeps the sub-agents of SESSION.jsonl under SESSION/subagents/. */
function claudeSubAgentPaths(location: string): string[] {
  const session = withoutGz(location).replace(/\.jsonl$/, "");
  const folder = join(session, "subagents");
  if (!isFolder(session) || !isFolder(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => SUB_AGENT_FILE.test(withoutGz(path)))
    .sort()
    .map((path) => join(folder, path));
}

/** Gemini CLI ends a session's name with the start of its id, and keeps its sub-agents in a folder named by the whole. */
function geminiSubAgentPaths(location: string): string[] {
  const start = GEMINI_SESSION.exec(withoutGz(basename(location)))?.[1];
  if (start === undefined) return [];
  return readdirSync(dirname(location), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name.startsWith(`${start}-`))
    .flatMap(({ name }) => pathsUnder(join(dirname(location), name)))
    .filter((path) => withoutGz(path).endsWith(".jsonl"));
}

/** The file, which may be a pipe, and then those of its sub-agents. */
export function recordingFiles(location: string): RecordingFile[] {
  try {
    return [location, ...claudeSubAgentPaths(location), ...geminiSubAgentPaths(location)].map(fileAt);
  } catch (error) {
    throw cannotRead(location, error);
  }
}

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

function pathsUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => byCodePoint(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return pathsUnder(path);
      return RECORDING_NAME.test(withoutGz(entry.name)) && !isTestPath(entry.name) && !isFolder(path) ? path : [];
    });
}

/** The files under a folder that may be recordings, by their names. Links to folders are not followed. */
export function recordingsUnder(folder: string): RecordingFile[] {
  try {
    return pathsUnder(folder).map(fileAt);
  } catch (error) {
    throw cannotRead(folder, error);
  }
}

/** Which episode of a session's file is used, from 1, and how many it has. */
export interface EpisodeChoice {
  episode: number;
  episodes: number;
}

/** The batches of one episode of any session, then how many there were. A file of lines is never held in memory whole. */
export async function* sessionBatches(
  location: string,
  options: RecordingOptions,
  wanted?: number,
): AsyncGenerator<SessionPart & EpisodeChoice> {
  const choice = { episode: wanted ?? 1, episodes: 1 };
  for await (const batch of readRecording(recordingFiles(location), options)) {
    checkBatch(location, batch);
    choice.episodes = batch.episode.number;
    yield { ...choice, events: choice.episodes === choice.episode ? batch.events : [], diagnostics: batch.diagnostics };
  }
  const { episode, episodes } = choice;
  if (episode > episodes)
    throw new InputError(`--episode ${episode} is past the end: ${location} has ${plural(episodes, "episode")}`);
  if (episodes === 1 || wanted !== undefined) return;
  const message = `the recording has ${episodes} episodes, and only the first was used`;
  const fix = "Choose one with --episode.";
  yield {
    ...choice,
    events: [],
    diagnostics: [{ severity: "warning", code: "more-episodes", file: location, line: 1, message, fix }],
  };
}
