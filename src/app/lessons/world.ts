import { waitFor } from "xstate";
import { type Classroom, LessonEvidence } from "../../analysis";
import { BOTTOM_PANELS, type Check, type Panel, RIGHT_PANELS } from "../../model";
import { oneAtATime } from "../../workers/one-at-a-time";
import { sessionWorker } from "../../workers/session/session-client";
import { useExecutor } from "../advice/executor";
import { isRunning, loop } from "../advice/loop";
import { modelLoop, stopModel } from "../model/run";
import { keepTime } from "../session/actions";
import { clock } from "../session/clock";
import { type Bench, currentBench, useWorkbench } from "../session/workbench";
import { dismissNotice, reportFailure, useNotices } from "../shell/notices";
import { useScreen } from "../shell/screen";
import { frontTab, useShownPanels } from "./lessons";
import { editsSoFar } from "./library";
import { currentPlace } from "./place";
import type { Mark } from "./progress";

const EVENTS_AT_ONCE = 5000;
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

/** `isFirst` clears what an earlier visit to the workbench may have left. */
export async function markWorld(slug: string | undefined, isFirst: boolean): Promise<Mark> {
  holdStill();
  if (isFirst) {
    useScreen.setState({ mode: "live", isEditing: false, openFile: undefined, sheet: undefined });
    useExecutor.setState({ result: "success" });
  }
  // A skill that is under way belongs to the step before. One that waits for the learner is left waiting.
  await Promise.allSettled([waitFor(loop, (snapshot) => !snapshot.matches("busy"), { timeout: LONGEST_SKILL_MS })]);
  await keepTime();
  const edits = slug === undefined ? {} : await editsSoFar(slug);
  return { ...currentPlace(), end: currentBench().end.position, edits };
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
export function watchClassroom(mark: Mark, checks: readonly Check[], tell: (room: Classroom) => void): () => void {
  const { projectId } = currentBench().session;
  const inOrder = oneAtATime();
  let read: { bench: Bench; evidence: LessonEvidence; position: number } | undefined;
  let isStopped = false;

  const isOpen = ({ session, project }: Bench): boolean =>
    session.id === currentBench().session.id && project === currentBench().project;

  /** Undefined if the worker has gone on to another log before this one was read. */
  const evidenceFor = async (bench: Bench): Promise<LessonEvidence | undefined> => {
    const { session, project, world } = bench;
    if (read?.bench.session.id !== session.id || read.bench.project !== project) {
      read = { bench, evidence: new LessonEvidence(checks), position: positionBefore(bench, mark) };
    }
    while (read.position < world.position && !read.evidence.isComplete) {
      if (isStopped || !isOpen(bench)) return undefined;
      const last = Math.min(world.position, read.position + EVENTS_AT_ONCE);
      read.evidence.read(await sessionWorker.rows(read.position + 1, last));
      read.position = last;
    }
    return read.evidence;
  };

  const look = async (): Promise<void> => {
    const bench = currentBench();
    const { project, world, session } = bench;
    if (session.projectId !== projectId) return;
    const { mode, selection } = useScreen.getState();
    const showing = panelsInFront();
    const logged = (await inOrder(() => evidenceFor(bench)))?.upTo(world.position);
    if (!logged || isStopped) return;
    // Time alone brings notes about too, before any event holds them.
    const notes = [...logged.notes, ...bench.notes.filter(({ seq }) => seq > world.position)];
    tell({ project, world, events: logged.events, notes, mode, selection, showing });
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
