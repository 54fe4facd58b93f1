import { create } from "zustand";
import { persist } from "zustand/middleware";
import { libraryWorker } from "../../workers/session/session-client";
import { useExecutor } from "../advice/executor";
import { openSession } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { useScreen } from "../shell/screen";
import { type Mark, type Place, useLessons } from "./progress";

/** Where each lesson was left, by project. It changes with every move of the playhead, so it is apart from the progress. */
const usePlaces = create<Record<string, Place>>()(
  persist(() => ({}), { name: "worldbench.lesson-places", version: 1 }),
);

/** As stored, since another tab may have moved on. */
function storedPlaces(): Record<string, Place> {
  void usePlaces.persist?.rehydrate();
  return usePlaces.getState();
}

export function currentPlace(): Place {
  const { session, world } = currentBench();
  const { mode, selection } = useScreen.getState();
  const { result: outcome } = useExecutor.getState();
  return { sessionId: session.id, position: world.position, time: world.clock, mode, outcome, selection };
}

export async function goToPlace({ sessionId, position, time, mode, outcome, selection }: Place): Promise<void> {
  const now = currentPlace();
  // The address, which a reload goes by, holds whole milliseconds.
  const isThere = now.sessionId === sessionId && now.position === position && Math.abs(now.time - time) < 1;
  if (!isThere) await openSession(sessionId, { position, time });
  useExecutor.setState({ result: outcome });
  useScreen.setState({ mode, selection });
}

/** Stores the learner's place in the open lesson as it changes. Returns what stops it. */
export function rememberPlace(): () => void {
  const { projectId } = currentBench().session;
  let written: string | undefined;
  function write(): void {
    const place = currentPlace();
    if (currentBench().session.projectId !== projectId || JSON.stringify(place) === written) return;
    written = JSON.stringify(place);
    const others = Object.entries(storedPlaces()).filter(([id]) => id in useLessons.getState().sittings);
    usePlaces.setState({ ...Object.fromEntries(others), [projectId]: place }, true);
  }
  const stops = [useWorkbench.subscribe(write), useScreen.subscribe(write), useExecutor.subscribe(write)];
  write();
  return () => {
    for (const stop of stops) stop();
  };
}

/** Goes to where the open lesson was left. Failing that, to the start of its step, unless the log has grown since. */
export async function resumePlace(mark: Mark): Promise<void> {
  const { projectId } = currentBench().session;
  const left = storedPlaces()[projectId];
  const { sessions } = await libraryWorker.read();
  if (currentBench().session.projectId !== projectId) return;
  if (left && sessions.some(({ id }) => id === left.sessionId)) return goToPlace(left);
  if (sessions.some(({ id, length }) => id === mark.sessionId && length === mark.end)) return goToPlace(mark);
}
