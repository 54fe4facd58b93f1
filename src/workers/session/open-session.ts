import { ChunkCache, Session } from "../../session";
import { type LoggedRun, loggedRun } from "../../simulation";
import * as store from "../../store";
import type { OpenProject } from "./open-project";
import { spelledFor } from "./session-names";

/** A stored session under one revision of its project. */
export interface OpenSession {
  log: store.StoredLog;
  /** Outlives an edit of the project, so that a short log is not read again. */
  chunks: ChunkCache;
  source: OpenProject;
  session: Session;
  /** If the session is a whole simulated run. */
  run: LoggedRun | undefined;
}

/** Hears how much is done, from 0 to 1, and stops the work by throwing. */
export type OnProgress = (fraction: number) => unknown;

const PROGRESS_EVERY_MS = 100;

/** Each report is awaited, so that none reaches the page after the work has ended. */
export function paced(onProgress: OnProgress | undefined): OnProgress {
  let last = performance.now();
  return async (fraction) => {
    if (performance.now() - last < PROGRESS_EVERY_MS) return;
    await onProgress?.(fraction);
    last = performance.now();
  };
}

/** With none of its events taken in yet. */
export function emptySession(log: store.StoredLog, source: OpenProject, chunks = new ChunkCache(log)): OpenSession {
  const session = new Session(source.project, chunks, {
    startedAt: log.row.createdAt,
    spell: (events, from) => spelledFor(source, log.row, events, from),
  });
  return { log, chunks, source, session, run: undefined };
}

/** Takes in the stored events that the session does not have yet. */
export async function catchUp(open: OpenSession, onProgress?: OnProgress): Promise<OpenSession> {
  const [report, { length }] = [paced(onProgress), open.log.row];
  await open.session.catchUp(length, (position) => report(position / length));
  if (open.run?.verdict !== open.session.lastEvent) open.run = await loggedRun(open.session);
  return open;
}

export const loadSession = (
  database: store.Database,
  row: store.SessionRow,
  source: OpenProject,
  onProgress?: OnProgress,
): Promise<OpenSession> => catchUp(emptySession(new store.StoredLog(database, row), source), onProgress);

/** Derives a session again after an edit. */
export async function underProject(
  database: store.Database,
  { log, chunks }: OpenSession,
  source: OpenProject,
): Promise<OpenSession> {
  log.row = { ...log.row, namings: (await database.sessions.get(log.row.id))?.namings };
  return catchUp(emptySession(log, source, chunks));
}
