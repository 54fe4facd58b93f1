import { ChunkCache, Session } from "../../session";
import { type LoggedRun, loggedRun } from "../../simulation";
import * as store from "../../store";
import { holdsRules, type OpenProject, rulesInForce } from "./open-project";
import { spelledFor } from "./session-names";

/** A stored session under one revision of its project. */
export interface OpenSession {
  log: store.StoredLog;
  /** Outlives an edit of the project and a reopening, so that the log is not read again. */
  chunks: ChunkCache;
  cache: store.SessionCache | undefined;
  source: OpenProject;
  session: Session;
  /** If the session is a whole simulated run. */
  run: LoggedRun | undefined;
}

/** Hears how much is done, from 0 to 1, and stops the work by throwing. */
export type OnProgress = (fraction: number) => unknown;

const PROGRESS_EVERY_MS = 100;
/** A shorter log is replayed without a look in the cache. */
const LEAST_CACHED_EVENTS = 100;

/** Each report is awaited, so that none reaches the page after the work has ended. */
export function paced(onProgress: OnProgress | undefined): OnProgress {
  let last = performance.now();
  return async (fraction) => {
    if (performance.now() - last < PROGRESS_EVERY_MS) return;
    await onProgress?.(fraction);
    last = performance.now();
  };
}

/** A hash of all that a session's snapshots and projections depend on. A log only grows, so its id stands for it. */
async function cacheKey(engine: string, { id, namings }: store.SessionRow, source: OpenProject): Promise<string> {
  const { renames, revision } = source.row;
  const files = source.files.filter(({ path }) => holdsRules(path)).sort((a, b) => (a.path < b.path ? -1 : 1));
  const names = renames.length > 0 && [renames, namings, revision === source.revision];
  const about = JSON.stringify([engine, id, names, files.map(({ path, bytes }) => [path, bytes.length])]);
  const whole = new Blob([about, ...files.map(({ bytes }) => bytes as Uint8Array<ArrayBuffer>)]);
  return store.sha256(new Uint8Array(await whole.arrayBuffer()));
}

/** With none of its events taken in yet. */
export function emptySession(
  log: store.StoredLog,
  source: OpenProject,
  cache: store.SessionCache | undefined,
  chunks = new ChunkCache(log),
): OpenSession {
  const rules = rulesInForce(source);
  const pages = cache?.pagesOf(log.row.id, () => cacheKey(cache.engine, log.row, rules));
  const session = new Session(rules.project, chunks, {
    startedAt: log.row.createdAt,
    spell: (events, from) => spelledFor(rules, log.row, events, from),
    store: pages,
  });
  return { log, chunks, cache, source, session, run: undefined };
}

/** Takes in the stored events that the session does not have yet, from the cache as far as that goes. */
export async function catchUp(open: OpenSession, onRead?: OnProgress): Promise<OpenSession> {
  const { length, isUnfinished } = open.log.row;
  if (open.session.end.position === 0 && length >= LEAST_CACHED_EVENTS) await open.session.resume(length);
  await open.session.catchUp(length, (position) => onRead?.(position / length), isUnfinished);
  if (open.run?.verdict !== open.session.lastEvent) open.run = await loggedRun(open.session);
  return open;
}

/** The same log with the chunks that have been read of it, and none of its events taken in yet. */
export function reopened({ log, chunks, cache }: OpenSession, row: store.SessionRow, source: OpenProject): OpenSession {
  log.row = row;
  return emptySession(log, source, cache, chunks);
}

/** The same log after an edit. */
export async function underProject(
  database: store.Database,
  open: OpenSession,
  source: OpenProject,
): Promise<OpenSession> {
  const { namings } = (await database.sessions.get(open.log.row.id)) ?? {};
  return reopened(open, { ...open.log.row, namings }, source);
}
