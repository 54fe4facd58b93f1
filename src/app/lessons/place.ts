import { useExecutor } from "../advice/executor";
import type { App } from "../app";
import { persistedStore } from "../app-store";
import { openSession } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { useScreen } from "../shell/screen";
import { type Mark, type Place, useLessons } from "./progress";

/** Where each lesson was left, by project. It changes with every move of the playhead, so it is apart from the progress. */
const usePlaces = persistedStore<Record<string, Place>>(() => ({}), { name: "worldbench.lesson-places", version: 1 });

/** As stored, since another tab may have moved on. */
function storedPlaces(app: App): Record<string, Place> {
  void usePlaces.of(app).persist?.rehydrate();
  return usePlaces.of(app).getState();
}

export function currentPlace(app: App): Place {
  const { session, world } = currentBench(app);
  const { mode, selection } = useScreen.of(app).getState();
  const { result: outcome } = useExecutor.of(app).getState();
  return { sessionId: session.id, position: world.position, time: world.clock, mode, outcome, selection };
}

export async function goToPlace(
  app: App,
  { sessionId, position, time, mode, outcome, selection }: Place,
): Promise<void> {
  const now = currentPlace(app);
  // The address, which a reload goes by, holds whole milliseconds.
  const isThere = now.sessionId === sessionId && now.position === position && Math.abs(now.time - time) < 1;
  if (!isThere) await openSession(app, sessionId, { position, time });
  useExecutor.of(app).setState({ result: outcome });
  useScreen.of(app).setState({ mode, selection });
}

/** Stores the learner's place in the open lesson as it changes. Returns what stops it. */
export function rememberPlace(app: App): () => void {
  const { projectId } = currentBench(app).session;
  let written: string | undefined;
  function write(): void {
    const place = currentPlace(app);
    if (currentBench(app).session.projectId !== projectId || JSON.stringify(place) === written) return;
    written = JSON.stringify(place);
    const others = Object.entries(storedPlaces(app)).filter(([id]) => id in useLessons.of(app).getState().sittings);
    usePlaces.of(app).setState({ ...Object.fromEntries(others), [projectId]: place }, true);
  }
  const stops = [
    useWorkbench.of(app).subscribe(write),
    useScreen.of(app).subscribe(write),
    useExecutor.of(app).subscribe(write),
  ];
  write();
  return () => {
    for (const stop of stops) stop();
  };
}

/** Goes to where the open lesson was left. Failing that, to the start of its step, unless the log has grown since. */
export async function resumePlace(app: App, mark: Mark): Promise<void> {
  const { projectId } = currentBench(app).session;
  const left = storedPlaces(app)[projectId];
  const { sessions } = await app.workers.library.read();
  if (currentBench(app).session.projectId !== projectId) return;
  if (left && sessions.some(({ id }) => id === left.sessionId)) return goToPlace(app, left);
  if (sessions.some(({ id, length }) => id === mark.sessionId && length === mark.end)) return goToPlace(app, mark);
}
