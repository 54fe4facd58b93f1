import { type Instant, oneAtATime, type WorldEvent } from "../../model";
import type { FilePiece } from "../../store";
import type { Frame, Seek } from "../../workers/session/frame";
import type { World } from "../../world";
import { type App, perApp } from "../app";
import { ruleChoiceOf } from "../project/rule-set";
import { describeError, isCancellation, notify, reportFailure } from "../shell/notices";
import { type Job, withProgress } from "../shell/progress";
import { showWorkspace, useScreen } from "../shell/screen";
import { workspaceFor } from "../shell/workspaces";
import { STOPPED, useStorage, whyStopped } from "../storage/storage";
import { actingForks, type Bench, currentBench, isInPast, isPlayingBack, useWorkbench } from "./workbench";

const queueOf = perApp(oneAtATime);

/** Everything that moves the playhead or the log waits its turn, so each sees the world that the last one left. */
export function inTurn<T>(app: App, work: () => Promise<T>): Promise<T> {
  // A dead worker would never answer.
  if (useStorage.of(app).getState().state.kind === "crashed") return Promise.reject(new Error(STOPPED.crashed));
  return queueOf(app)(work);
}

/** For work that adds to the log. While the session catches up it waits outside the queue, so that seeking goes on. */
async function inTurnOnceWhole(
  app: App,
  work: () => Promise<void>,
  canGoOn?: (bench: Bench) => boolean,
): Promise<void> {
  const awaitedId = await inTurn(app, async () => {
    const bench = currentBench(app);
    return bench.catchingUpTo && !canGoOn?.(bench) ? bench.session.id : void (await work());
  });
  if (awaitedId === undefined) return;
  const isOpen = (): boolean => currentBench(app).session.id === awaitedId;
  await new Promise<void>((resolve) => {
    const check = (): void => {
      if (isOpen() && currentBench(app).catchingUpTo) return;
      stop();
      resolve();
    };
    const stop = useWorkbench.of(app).subscribe(check);
    check();
  });
  if (!isOpen()) throw new Error("The session was closed before it had caught up, so nothing was added to it.");
  return inTurnOnceWhole(app, work, canGoOn);
}

function show(app: App, frame: Frame): void {
  useWorkbench.of(app).setState({ bench: { ...currentBench(app), ...frame } });
}

const stateOf = perApp(() => ({
  /** The project and revision on screen when an edit failed. The editor may still hold its text, whatever else is stored. */
  unsavedEditOf: undefined as string | undefined,
  wantedSeek: undefined as Seek | undefined,
  isFollowing: false,
}));

const MS_BETWEEN_FRAMES = 500;

/** While the open session catches up, draws it again and again, each time nearer to the playhead that was asked for. */
export function followCatchingUp(app: App): void {
  const local = stateOf(app);
  if (local.isFollowing || !currentBench(app).catchingUpTo) return;
  async function follow(): Promise<void> {
    local.isFollowing = true;
    try {
      while (currentBench(app).catchingUpTo) {
        await app.workers.session.awaitProgress(MS_BETWEEN_FRAMES);
        await inTurn(app, async () => {
          const { catchingUpTo } = currentBench(app);
          if (catchingUpTo) show(app, await app.workers.session.frameAt(catchingUpTo));
        });
      }
    } finally {
      local.isFollowing = false;
    }
  }
  reportFailure(app, follow());
}

function shownRevision(app: App): string {
  const { bench } = useWorkbench.of(app).getState();
  return `${bench?.session.projectId} ${bench?.revision}`;
}

/** Keeps the "saved" mark true to what IndexedDB has confirmed. */
export async function saving<T>(app: App, write: () => Promise<T>, isEdit = false): Promise<T> {
  const local = stateOf(app);
  useWorkbench.of(app).setState(({ pendingWrites }) => ({ pendingWrites: pendingWrites + 1 }));
  try {
    const stopped = whyStopped(useStorage.of(app).getState());
    if (stopped !== undefined) throw new Error(stopped);
    const result = await write();
    if (isEdit || local.unsavedEditOf !== shownRevision(app)) local.unsavedEditOf = undefined;
    if (local.unsavedEditOf === undefined) useWorkbench.of(app).setState({ writeFailure: undefined });
    return result;
  } catch (error) {
    if (isCancellation(error)) throw error;
    if (isEdit) local.unsavedEditOf = shownRevision(app);
    useWorkbench.of(app).setState({ writeFailure: describeError(error) });
    throw error;
  } finally {
    useWorkbench.of(app).setState(({ pendingWrites }) => ({ pendingWrites: pendingWrites - 1 }));
  }
}

/** The tick that records time that has passed on screen since the last event, if any has. */
const pendingTick = ({ world, loggedAt }: Bench): WorldEvent[] =>
  world.clock > loggedAt ? [{ at: world.clock, type: "tick" }] : [];

const forking = (app: App, write: (report: Job["report"]) => Promise<Frame>): Promise<Frame> =>
  saving(app, () => withProgress(app, "Making the fork", ({ report }) => write(report)));

async function appendNow(app: App, events: WorldEvent[]): Promise<void> {
  const before = currentBench(app);
  if (events.length === 0) return;
  const append = (report?: Job["report"]): Promise<Frame> =>
    app.workers.session.append(before.world.position, events, report);
  const frame = await (actingForks(before) ? forking(app, append) : saving(app, append));
  show(app, frame);
  if (frame.session.id !== before.session.id) announceFork(app, before, frame);
}

function announceFork(app: App, before: Bench, { session }: Frame): void {
  const original = before.isRecording ? "recording" : "original";
  notify(
    app,
    "info",
    `Forked after event ${before.world.position} into “${session.name}”. The ${original} is unchanged.`,
    {
      label: `Back to the ${original}`,
      run: () => reportFailure(app, openSession(app, before.session.id)),
    },
  );
}

async function keepTimeNow(app: App): Promise<void> {
  const { bench } = useWorkbench.of(app).getState();
  if (bench && !bench.catchingUpTo && !actingForks(bench)) await appendNow(app, pendingTick(bench));
}

/** Writes down the time on screen, so that a reload loses nothing. Looking around never makes a fork. */
export const keepTime = (app: App): Promise<void> => inTurn(app, () => keepTimeNow(app));

export function openSession(app: App, sessionId: string, seek: Seek = {}, isAsRecorded = false): Promise<void> {
  return inTurn(app, () =>
    withProgress(app, "Opening the session", async ({ report }) => {
      const opened = await app.workers.session.open(sessionId, isAsRecorded, report, false, ruleChoiceOf(app));
      const frame = await app.workers.session.frameAt(seek);
      const workspace = await workspaceFor(app, { ...opened, ...frame });
      if (workspace) showWorkspace(app, workspace);
      const isOtherProject = useWorkbench.of(app).getState().bench?.session.projectId !== frame.session.projectId;
      useScreen.of(app).setState({
        selection: undefined,
        hasLessonForm: false,
        preview: undefined,
        rightTab: "navigator",
        ...(isOtherProject && { openFile: undefined, sheet: undefined, evidenceTab: "world" }),
      });
      useWorkbench.of(app).setState({ bench: { ...opened, ...frame }, importDiagnostics: opened.skipped });
      followCatchingUp(app);
    }),
  );
}

/**
 * Appends the events that `make` gives for the world at the playhead; they must have been validated.
 * At an earlier position, and in a run or a recording, this forks the session.
 */
export function act(app: App, make: (world: World) => WorldEvent[] | Promise<WorldEvent[]>): Promise<void> {
  return inTurnOnceWhole(app, async () => {
    const bench = currentBench(app);
    const events = await make(bench.world);
    if (events.length > 0) await appendNow(app, [...pendingTick(bench), ...events]);
  });
}

export function fork(app: App): Promise<void> {
  return inTurnOnceWhole(app, async () => {
    const before = currentBench(app);
    const frame = await forking(app, (report) =>
      app.workers.session.fork(before.world.position, pendingTick(before), report),
    );
    show(app, frame);
    announceFork(app, before, frame);
  });
}

/** Opens a new session, at its end: the first `position` events, `replacement`, and those after the first `resumeAt`. */
export function forkWith(
  app: App,
  position: number,
  replacement: WorldEvent[],
  resumeAt: number,
  name?: string,
): Promise<void> {
  return inTurnOnceWhole(app, async () =>
    show(
      app,
      await forking(app, (report) => app.workers.session.forkWith(position, replacement, resumeAt, name, report)),
    ),
  );
}

/** The event with its whole texts. Those of `rows` are cut. */
export const storedEvent = (app: App, seq: number): Promise<WorldEvent | undefined> =>
  app.workers.session.storedEvent(seq);

/** A playhead at the end follows the log. A recording's clock, which may be the wall's, is not turned back. */
function playheadAfterGrowth(bench: Bench): Seek {
  if (bench.catchingUpTo) return bench.catchingUpTo;
  const { position, clock: time } = bench.world;
  if (isInPast(bench)) return { position, time };
  return bench.isRecording ? { position: Number.POSITIVE_INFINITY, time } : {};
}

/** Adds what an imported session's files have gained. If it is open, a playhead at the end follows. */
export function appendRecorded(app: App, sessionId: string, events: WorldEvent[], pieces: FilePiece[]): Promise<void> {
  return inTurn(app, async () => {
    await saving(app, () => app.workers.session.appendRecorded(sessionId, events, pieces));
    const bench = currentBench(app);
    if (bench.session.id === sessionId) show(app, await app.workers.session.frameAt(playheadAfterGrowth(bench)));
  });
}

/** While scrubbing, only the latest request is served. */
export function seek(app: App, target: Seek): Promise<void> {
  const local = stateOf(app);
  local.wantedSeek = target;
  return inTurn(app, async () => {
    const latest = local.wantedSeek;
    local.wantedSeek = undefined;
    if (!latest) return;
    await keepTimeNow(app);
    show(app, await app.workers.session.frameAt(latest));
  });
}

export function seekBy(app: App, events: number): Promise<void> {
  return inTurn(app, async () => {
    const position = currentBench(app).world.position + events;
    await keepTimeNow(app);
    show(app, await app.workers.session.frameAt({ position }));
  });
}

/** Steps through a simulated run. */
export function seekSkill(app: App, which: "previousSkill" | "nextSkill"): Promise<void> {
  return inTurn(app, async () => {
    const { run } = currentBench(app);
    if (run) show(app, await app.workers.session.frameAt({ position: run[which] }));
  });
}

/** The worker is asked only when an event, a trigger, a machine or a plan lies on the way. */
async function showTime(app: App, time: Instant): Promise<void> {
  const bench = currentBench(app);
  if (bench.catchingUpTo || time >= Math.min(bench.world.quietUntil, bench.nextEventAt))
    show(app, await app.workers.session.frameAt({ time }));
  else show(app, { ...bench, world: { ...bench.world, clock: time } });
}

/**
 * Moves the playhead on in time, through logged events if there are any. Playback stops at the end of a run or a
 * recording, and time that the user lets pass after a recording passes in a fork. `signal` withdraws it from the queue.
 */
export function passTime(app: App, ms: number, signal?: AbortSignal): Promise<void> {
  const pass = async (): Promise<void> => {
    if (signal?.aborted) return;
    const bench = currentBench(app);
    const time = bench.world.clock + ms;
    if (isPlayingBack(bench)) await showTime(app, Math.min(time, bench.end.time));
    else if (bench.isRecording) await appendNow(app, [{ at: time, type: "tick" }]);
    else await showTime(app, time);
  };
  return inTurnOnceWhole(app, pass, isInPast);
}

/** Shows a followed recording as of a later time, if it is open at its last event. Appends nothing. */
export function showRecordingAt(app: App, sessionId: string, timeAfter: (end: Instant) => Instant): Promise<void> {
  return inTurn(app, async () => {
    const bench = currentBench(app);
    if (bench.session.id !== sessionId || bench.session.isUntimed || bench.catchingUpTo || isInPast(bench)) return;
    await showTime(app, Math.max(bench.world.clock, timeAfter(bench.end.time)));
  });
}

/** Shows what another tab has appended or edited. A playhead at the end follows the log. Call it in turn. */
export async function catchUpNow(app: App): Promise<void> {
  const bench = currentBench(app);
  const { projects, sessions } = await app.workers.library.read();
  const stored = sessions.find(({ id }) => id === bench.session.id);
  // By the stored row, since a recording can be moved to another project.
  const revision = projects.find(({ id }) => id === stored?.projectId)?.revision;
  const isEdited = revision !== bench.revision && bench.recordedUnder !== "shown";
  // An import is not listed until it is whole.
  if (!stored && bench.session.isUnfinished) return;
  if (!stored) return useStorage.of(app).setState({ deletedSessionId: bench.session.id });
  if (stored.length <= bench.end.position && !isEdited) return;
  const opened = isEdited
    ? await app.workers.session.open(stored.id, false, undefined, true, bench.own && ruleChoiceOf(app))
    : await app.workers.session.catchUp();
  const frame = await app.workers.session.frameAt(playheadAfterGrowth(bench));
  useWorkbench
    .of(app)
    .setState({ bench: { ...bench, ...(opened ?? {}), recordedUnder: bench.recordedUnder, ...frame } });
  followCatchingUp(app);
}

export const catchUp = (app: App): Promise<void> => inTurn(app, () => catchUpNow(app));
