import { projectForLog, type WorldEvent } from "../../model";
import * as store from "../../store";
import { CallDigester, matchSignature, Replay } from "../../world";
import type { OpenProject } from "./open-project";
import { spelledFor } from "./session-names";

/** A session in memory. Its events are light: long texts are cut, and stay whole only in the store. */
export interface OpenSession {
  session: store.SessionRow;
  source: OpenProject;
  digester: CallDigester;
  /** Under the names that they were stored with. The replay holds them under the project's current names. */
  logged: WorldEvent[];
  replay: Replay;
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

function replayOf(source: OpenProject, logged: readonly WorldEvent[], session: store.SessionRow): Replay {
  const events = spelledFor(source, session, logged);
  return new Replay(projectForLog(source.project, events[0]), events, { startedAt: session.createdAt });
}

/** With none of its events in memory yet. */
export function emptySession(session: store.SessionRow, source: OpenProject): OpenSession {
  return {
    session,
    source,
    digester: new CallDigester(source.project),
    logged: [],
    replay: replayOf(source, [], session),
  };
}

export function extend(open: OpenSession, events: readonly WorldEvent[]): void {
  const { logged, replay, source, digester, session } = open;
  const opensRun = logged.length === 0 && events[0]?.type === "scenario";
  const light = digester.digest(events);
  for (const event of light) logged.push(event);
  if (opensRun) open.replay = replayOf(source, logged, session);
  else replay.append(spelledFor(source, session, light, logged.length - light.length));
}

/** Takes in the stored events that are not in memory yet. */
export async function readOn(database: store.Database, open: OpenSession, onProgress?: OnProgress): Promise<void> {
  const report = paced(onProgress);
  for await (const events of store.readEvents(database, open.session.id, open.logged.length, open.session.length)) {
    extend(open, events);
    await report(open.logged.length / open.session.length);
  }
}

export async function loadSession(
  database: store.Database,
  session: store.SessionRow,
  source: OpenProject,
  onProgress?: OnProgress,
): Promise<OpenSession> {
  const open = emptySession(session, source);
  await readOn(database, open, onProgress);
  return open;
}

/** Derives a session again after an edit. New `match` rules need the whole texts, so the store is read again. */
export async function underProject(
  database: store.Database,
  open: OpenSession,
  source: OpenProject,
): Promise<OpenSession> {
  const hasSameRules = matchSignature(source.project) === matchSignature(open.source.project);
  const session = { ...open.session, namings: (await database.sessions.get(open.session.id))?.namings };
  if (!hasSameRules) return loadSession(database, session, source);
  return { ...open, session, source, replay: replayOf(source, open.logged, session) };
}
