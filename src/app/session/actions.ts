import type { Instant, WorldEvent } from "../../model";
import type { FilePiece } from "../../store";
import { oneAtATime } from "../../workers/one-at-a-time";
import { libraryWorker, sessionWorker } from "../../workers/session/session-client";
import type { Frame, Seek } from "../../workers/session/session-host";
import type { World } from "../../world";
import { describeError, isCancellation, notify, reportFailure } from "../shell/notices";
import { type Job, withProgress } from "../shell/progress";
import { useScreen } from "../shell/screen";
import { STOPPED, useStorage, whyStopped } from "../storage/storage";
import { actingForks, type Bench, currentBench, isInPast, isPlayingBack, useWorkbench } from "./workbench";

const enqueue = oneAtATime();

/** Everything that moves the playhead or the log waits its turn, so each sees the world that the last one left. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  // A dead worker would never answer.
  if (useStorage.getState().state.kind === "crashed") return Promise.reject(new Error(STOPPED.crashed));
  return enqueue(work);
}

function show(frame: Frame): void {
  useWorkbench.setState({ bench: { ...currentBench(), ...frame } });
}

/** The project and revision on screen when an edit failed. The editor may still hold its text, whatever else is stored. */
let unsavedEditOf: string | undefined;

function shownRevision(): string {
  const { bench } = useWorkbench.getState();
  return `${bench?.session.projectId} ${bench?.revision}`;
}

/** Keeps the "saved" mark true to what IndexedDB has confirmed. */
export async function saving<T>(write: () => Promise<T>, isEdit = false): Promise<T> {
  useWorkbench.setState(({ pendingWrites }) => ({ pendingWrites: pendingWrites + 1 }));
  try {
    const stopped = whyStopped(useStorage.getState());
    if (stopped !== undefined) throw new Error(stopped);
    const result = await write();
    if (isEdit || unsavedEditOf !== shownRevision()) unsavedEditOf = undefined;
    if (unsavedEditOf === undefined) useWorkbench.setState({ writeFailure: undefined });
    return result;
  } catch (error) {
    if (isCancellation(error)) throw error;
    if (isEdit) unsavedEditOf = shownRevision();
    useWorkbench.setState({ writeFailure: describeError(error) });
    throw error;
  } finally {
    useWorkbench.setState(({ pendingWrites }) => ({ pendingWrites: pendingWrites - 1 }));
  }
}

/** The tick that records time that has passed on screen since the last event, if any has. */
const pendingTick = ({ world, loggedAt }: Bench): WorldEvent[] =>
  world.clock > loggedAt ? [{ at: world.clock, type: "tick" }] : [];

const forking = (write: (report: Job["report"]) => Promise<Frame>): Promise<Frame> =>
  saving(() => withProgress("Making the fork", ({ report }) => write(report)));

async function appendNow(events: WorldEvent[]): Promise<void> {
  const before = currentBench();
  if (events.length === 0) return;
  const append = (report?: Job["report"]): Promise<Frame> =>
    sessionWorker.append(before.world.position, events, report);
  const frame = await (actingForks(before) ? forking(append) : saving(append));
  show(frame);
  if (frame.session.id !== before.session.id) announceFork(before, frame);
}

function announceFork(before: Bench, { session }: Frame): void {
  const original = before.isRecording ? "recording" : "original";
  notify("info", `Forked after event ${before.world.position} into “${session.name}”. The ${original} is unchanged.`, {
    label: `Back to the ${original}`,
    run: () => reportFailure(openSession(before.session.id)),
  });
}

async function keepTimeNow(): Promise<void> {
  const { bench } = useWorkbench.getState();
  if (bench && !actingForks(bench)) await appendNow(pendingTick(bench));
}

/** Writes down the time on screen, so that a reload loses nothing. Looking around never makes a fork. */
export const keepTime = (): Promise<void> => inTurn(keepTimeNow);

export function openSession(sessionId: string, seek: Seek = {}, isAsRecorded = false): Promise<void> {
  return inTurn(() =>
    withProgress("Opening the session", async ({ report }) => {
      const opened = await sessionWorker.open(sessionId, isAsRecorded, report);
      const frame = await sessionWorker.frameAt(seek);
      const isOtherProject = useWorkbench.getState().bench?.session.projectId !== frame.session.projectId;
      useScreen.setState({
        selection: undefined,
        preview: undefined,
        rightTab: "navigator",
        ...(isOtherProject && { openFile: undefined, sheet: undefined }),
      });
      useWorkbench.setState({ bench: { ...opened, ...frame }, importDiagnostics: opened.skipped });
    }),
  );
}

/**
 * Appends the events that `make` gives for the world at the playhead; they must have been validated.
 * At an earlier position, and in a run or a recording, this forks the session.
 */
export function act(make: (world: World) => WorldEvent[] | Promise<WorldEvent[]>): Promise<void> {
  return inTurn(async () => {
    const bench = currentBench();
    const events = await make(bench.world);
    if (events.length > 0) await appendNow([...pendingTick(bench), ...events]);
  });
}

export function fork(): Promise<void> {
  return inTurn(async () => {
    const before = currentBench();
    const frame = await forking((report) => sessionWorker.fork(before.world.position, pendingTick(before), report));
    show(frame);
    announceFork(before, frame);
  });
}

/** Opens a new session, at its end: the first `position` events, `replacement`, and those after the first `resumeAt`. */
export function forkWith(position: number, replacement: WorldEvent[], resumeAt: number, name?: string): Promise<void> {
  return inTurn(async () =>
    show(await forking((report) => sessionWorker.forkWith(position, replacement, resumeAt, name, report))),
  );
}

/** The event with its whole texts. Those of `rows` are cut. */
export const storedEvent = (seq: number): Promise<WorldEvent | undefined> => sessionWorker.storedEvent(seq);

/** A playhead at the end follows the log. A recording's clock, which may be the wall's, is not turned back. */
function playheadAfterGrowth(bench: Bench): Seek {
  const { position, clock: time } = bench.world;
  if (isInPast(bench)) return { position, time };
  return bench.isRecording ? { position: Number.POSITIVE_INFINITY, time } : {};
}

/** Adds what an imported session's files have gained. If it is open, a playhead at the end follows. */
export function appendRecorded(sessionId: string, events: WorldEvent[], pieces: FilePiece[]): Promise<void> {
  return inTurn(async () => {
    await saving(() => sessionWorker.appendRecorded(sessionId, events, pieces));
    const bench = currentBench();
    if (bench.session.id === sessionId) show(await sessionWorker.frameAt(playheadAfterGrowth(bench)));
  });
}

let wantedSeek: Seek | undefined;

/** While scrubbing, only the latest request is served. */
export function seek(target: Seek): Promise<void> {
  wantedSeek = target;
  return inTurn(async () => {
    const latest = wantedSeek;
    wantedSeek = undefined;
    if (!latest) return;
    await keepTimeNow();
    show(await sessionWorker.frameAt(latest));
  });
}

export function seekBy(events: number): Promise<void> {
  return inTurn(async () => {
    const position = currentBench().world.position + events;
    await keepTimeNow();
    show(await sessionWorker.frameAt({ position }));
  });
}

/** Steps through a simulated run. */
export function seekSkill(which: "previousSkill" | "nextSkill"): Promise<void> {
  return inTurn(async () => {
    const { run } = currentBench();
    if (run) show(await sessionWorker.frameAt({ position: run[which] }));
  });
}

/** The worker is asked only when an event, a trigger, a machine or a plan lies on the way. */
async function showTime(time: Instant): Promise<void> {
  const bench = currentBench();
  if (time >= Math.min(bench.world.quietUntil, bench.nextEventAt)) show(await sessionWorker.frameAt({ time }));
  else show({ ...bench, world: { ...bench.world, clock: time } });
}

/**
 * Moves the playhead on in time, through logged events if there are any. Playback stops at the end of a run or a
 * recording, and time that the user lets pass after a recording passes in a fork. `signal` withdraws it from the queue.
 */
export function passTime(ms: number, signal?: AbortSignal): Promise<void> {
  return inTurn(async () => {
    if (signal?.aborted) return;
    const bench = currentBench();
    const time = bench.world.clock + ms;
    if (isPlayingBack(bench)) await showTime(Math.min(time, bench.end.time));
    else if (bench.isRecording) await appendNow([{ at: time, type: "tick" }]);
    else await showTime(time);
  });
}

/** Shows a followed recording as of a later time, if it is open at its last event. Appends nothing. */
export function showRecordingAt(sessionId: string, timeAfter: (end: Instant) => Instant): Promise<void> {
  return inTurn(async () => {
    const bench = currentBench();
    if (bench.session.id !== sessionId || bench.session.isUntimed || isInPast(bench)) return;
    await showTime(Math.max(bench.world.clock, timeAfter(bench.end.time)));
  });
}

/** Shows what another tab has appended or edited. A playhead at the end follows the log. Call it in turn. */
export async function catchUpNow(): Promise<void> {
  const bench = currentBench();
  const { projects, sessions } = await libraryWorker.read();
  const stored = sessions.find(({ id }) => id === bench.session.id);
  // By the stored row, since a recording can be moved to another project.
  const revision = projects.find(({ id }) => id === stored?.projectId)?.revision;
  const isEdited = revision !== bench.revision && bench.recordedUnder !== "shown";
  if (!stored) return useStorage.setState({ deletedSessionId: bench.session.id });
  if (stored.length <= bench.end.position && !isEdited) return;
  const opened = isEdited ? await sessionWorker.open(stored.id, false) : await sessionWorker.catchUp();
  const frame = await sessionWorker.frameAt(playheadAfterGrowth(bench));
  useWorkbench.setState({ bench: { ...bench, ...(opened ?? {}), recordedUnder: bench.recordedUnder, ...frame } });
}

export const catchUp = (): Promise<void> => inTurn(catchUpNow);
