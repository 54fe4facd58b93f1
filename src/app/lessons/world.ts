import { waitFor } from "xstate";
import { type Classroom, LessonEvidence } from "../../analysis";
import { type Check, oneAtATime } from "../../model";
import { useExecutor } from "../advice/executor";
import { isRunning, loopOf } from "../advice/loop";
import type { App } from "../app";
import { modelLoopOf, stopModel } from "../model/run";
import { keepTime } from "../session/actions";
import { clockOf } from "../session/clock";
import { type Bench, currentBench, useWorkbench } from "../session/workbench";
import { dismissNotice, reportFailure, useNotices } from "../shell/notices";
import { useScreen } from "../shell/screen";
import { panelsInFront } from "../shell/workspaces";
import { editsSoFar } from "./library";
import { currentPlace } from "./place";
import type { Mark } from "./progress";
import { useShownPanels } from "./shown-panels";

const EVENTS_AT_ONCE = 5000;
const LONGEST_SKILL_MS = 2000;

/** Keeps the world as the learner made it, while they read why. */
export function holdStill(app: App): void {
  clockOf(app).send({ type: "pause" });
  if (isRunning(loopOf(app).getSnapshot())) loopOf(app).send({ type: "pause" });
  if (modelLoopOf(app).getSnapshot().matches("busy")) stopModel(app);
}

/** A refusal in the step before has been explained, and would only distract from this one. */
export function clearRefusals(app: App): void {
  for (const { id, tone } of useNotices.of(app).getState().notices) if (tone === "warning") dismissNotice(app, id);
  loopOf(app).send({ type: "worldChanged" });
}

/** `isFirst` clears what an earlier visit to the workbench may have left. */
export async function markWorld(app: App, slug: string | undefined, isFirst: boolean): Promise<Mark> {
  holdStill(app);
  if (isFirst) {
    useScreen.of(app).setState({ mode: "live", openFile: undefined, sheet: undefined });
    useExecutor.of(app).setState({ result: "success" });
  }
  // A skill that is under way belongs to the step before. One that waits for the learner is left waiting.
  await Promise.allSettled([
    waitFor(loopOf(app), (snapshot) => !snapshot.matches("busy"), { timeout: LONGEST_SKILL_MS }),
  ]);
  await keepTime(app);
  const edits = slug === undefined ? {} : await editsSoFar(app, slug);
  return { ...currentPlace(app), end: currentBench(app).end.position, edits };
}

/** How much of the open log was there before the step. */
function positionBefore({ session }: Bench, mark: Mark): number {
  return session.id === mark.sessionId ? mark.position : Math.min(mark.position, session.parent?.position ?? 0);
}

/** Tells of every state of the workbench, in order, so that one which lasts a moment still counts. */
export function watchClassroom(
  app: App,
  mark: Mark,
  checks: readonly Check[],
  tell: (room: Classroom) => void,
): () => void {
  const { projectId } = currentBench(app).session;
  const inOrder = oneAtATime();
  let read: { bench: Bench; evidence: LessonEvidence; position: number } | undefined;
  let isStopped = false;

  const isOpen = ({ session, project }: Bench): boolean =>
    session.id === currentBench(app).session.id && project === currentBench(app).project;

  /** Undefined if the worker has gone on to another log before this one was read. */
  const evidenceFor = async (bench: Bench): Promise<LessonEvidence | undefined> => {
    const { session, project, world } = bench;
    if (read?.bench.session.id !== session.id || read.bench.project !== project) {
      read = { bench, evidence: new LessonEvidence(checks), position: positionBefore(bench, mark) };
    }
    while (read.position < world.position && !read.evidence.isComplete) {
      if (isStopped || !isOpen(bench)) return undefined;
      const last = Math.min(world.position, read.position + EVENTS_AT_ONCE);
      read.evidence.read(await app.workers.session.rows(read.position + 1, last));
      read.position = last;
    }
    return read.evidence;
  };

  const look = async (): Promise<void> => {
    const bench = currentBench(app);
    const { project, world, session } = bench;
    if (session.projectId !== projectId) return;
    const { mode, selection } = useScreen.of(app).getState();
    const showing = panelsInFront(app);
    const logged = (await inOrder(() => evidenceFor(bench)))?.upTo(world.position);
    if (!logged || isStopped) return;
    // Time alone brings notes about too, before any event holds them.
    const notes = [...logged.notes, ...bench.notes.filter(({ seq }) => seq > world.position)];
    tell({ project, world, events: logged.events, notes, mode, selection, showing });
  };

  const lookNow = (): void => reportFailure(app, look());
  const stops = [
    useWorkbench.of(app).subscribe(({ bench }, before) => bench !== before.bench && lookNow()),
    useScreen.of(app).subscribe(lookNow),
    useShownPanels.of(app).subscribe(lookNow),
  ];
  lookNow();
  return () => {
    isStopped = true;
    for (const stop of stops) stop();
  };
}
