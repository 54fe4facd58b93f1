import { waitFor } from "xstate";
import type { Classroom } from "../analysis";
import { BOTTOM_PANELS, type Panel, RIGHT_PANELS } from "../model";
import { sessionWorker } from "../workers/session-client";
import type { EventRow } from "../workers/session-host";
import { clock } from "./clock";
import { useExecutor } from "./executor";
import { editsSoFar, restoreFiles } from "./lesson-library";
import type { Mark } from "./lesson-progress";
import { frontTab, useShownPanels } from "./lessons";
import { isRunning, loop } from "./loop";
import { modelLoop, stopModel } from "./model-run";
import { dismissNotice, reportFailure, useNotices } from "./notices";
import { useScreen } from "./screen";
import { forkWith, keepTime, openSession } from "./session";
import { type Bench, currentBench, useWorkbench } from "./workbench";

const MOST_EVENTS_CHECKED = 5000;
const LONGEST_SKILL_MS = 2000;

/** Keeps the world as the learner made it, while they read why. */
export function holdStill(): void {
  clock.send({ type: "pause" });
  if (isRunning(loop.getSnapshot())) loop.send({ type: "pause" });
  if (modelLoop.getSnapshot().matches("busy")) stopModel();
}

/** A refusal in the step before has been explained, and would only distract from this one. */
export function clearRefusals(): void {
  for (const { id, tone } of useNotices.getState().notices) if (tone === "warning") dismissNotice(id);
  loop.send({ type: "worldChanged" });
}

export async function markWorld(slug: string | undefined): Promise<Mark> {
  holdStill();
  // A skill that is under way belongs to the step before. One that waits for the learner is left waiting.
  await Promise.allSettled([waitFor(loop, (snapshot) => !snapshot.matches("busy"), { timeout: LONGEST_SKILL_MS })]);
  await keepTime();
  const edits = slug === undefined ? {} : await editsSoFar(slug);
  const { session, world, end } = currentBench();
  const { mode, selection } = useScreen.getState();
  return {
    sessionId: session.id,
    position: world.position,
    time: world.clock,
    end: end.position,
    mode,
    outcome: useExecutor.getState().result,
    selection,
    edits,
  };
}

/** A log never shrinks, so one that has grown is branched. Only a built-in lesson's files are put back. */
export async function returnTo(mark: Mark, slug: string | undefined): Promise<void> {
  holdStill();
  loop.send({ type: "abandon" });
  if (slug !== undefined) await restoreFiles(slug, mark.edits);
  await openSession(mark.sessionId);
  if (currentBench().end.position > mark.end) await forkWith(mark.end, [], Number.POSITIVE_INFINITY);
  await openSession(currentBench().session.id, { position: mark.position, time: mark.time });
  useExecutor.setState({ result: mark.outcome });
  useScreen.setState({ mode: mark.mode, selection: mark.selection, dialog: undefined });
}

function panelsInFront(): string[] {
  const { rightTab, bottomTab, sheet } = useScreen.getState();
  const { panels } = useShownPanels.getState();
  const shown = (ids: readonly Panel[]): Panel[] => ids.filter((id) => panels?.includes(id) ?? true);
  const front = (ids: readonly Panel[], chosen: string): string[] =>
    shown(ids).length > 0 ? [frontTab(shown(ids), chosen)] : [];
  return [
    ...shown(["project", "world", "clock"]),
    ...front(RIGHT_PANELS, rightTab),
    ...front(BOTTOM_PANELS, bottomTab),
    ...(sheet ? (sheet.kind === "context" ? [sheet.id ?? "registers"] : []) : ["graph"]),
  ];
}

/** How much of the open log was there before the step. */
function positionBefore({ session }: Bench, mark: Mark): number {
  return session.id === mark.sessionId ? mark.position : Math.min(mark.position, session.parent?.position ?? 0);
}

/** Tells of every state of the workbench, in order, so that one which lasts a moment still counts. */
export function watchClassroom(mark: Mark, tell: (room: Classroom) => void): () => void {
  const { projectId } = currentBench().session;
  let read: { bench: Bench; rows: Promise<EventRow[]> } | undefined;
  let isStopped = false;

  const rowsOf = (bench: Bench): Promise<EventRow[]> => {
    const { session, project, world } = bench;
    const known = read?.bench;
    const isSame =
      known?.session.id === session.id && known.project === project && known.world.position === world.position;
    if (read && isSame) return read.rows;
    const first = Math.max(positionBefore(bench, mark), world.position - MOST_EVENTS_CHECKED) + 1;
    read = { bench, rows: sessionWorker.rows(first, world.position) };
    return read.rows;
  };

  const look = async (): Promise<void> => {
    const bench = currentBench();
    const { project, world, session } = bench;
    if (session.projectId !== projectId) return;
    const { mode, selection } = useScreen.getState();
    const showing = panelsInFront();
    const rows = await rowsOf(bench);
    // Time alone brings notes about too, before any event holds them.
    const notes = [...rows.flatMap((row) => row.notes), ...bench.notes.filter(({ seq }) => seq > world.position)];
    if (!isStopped) tell({ project, world, events: rows.map(({ event }) => event), notes, mode, selection, showing });
  };

  const lookNow = (): void => reportFailure(look());
  const stops = [
    useWorkbench.subscribe(({ bench }, before) => bench !== before.bench && lookNow()),
    useScreen.subscribe(lookNow),
    useShownPanels.subscribe(lookNow),
  ];
  lookNow();
  return () => {
    isStopped = true;
    for (const stop of stops) stop();
  };
}
