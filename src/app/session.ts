import type { WorldEvent } from "../model";
import type { FilePiece } from "../store";
import { oneAtATime } from "../workers/one-at-a-time";
import { libraryWorker, sessionWorker } from "../workers/session-client";
import type { Frame, Seek } from "../workers/session-host";
import type { World } from "../world";
import { describeError, isCancellation, notify, reportFailure } from "./notices";
import { type Job, withProgress } from "./progress";
import { useScreen } from "./screen";
import { STOPPED, useStorage, whyStopped } from "./storage";
import { type Bench, currentBench, isInPast, useWorkbench } from "./workbench";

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

const branching = (write: (report: Job["report"]) => Promise<Frame>): Promise<Frame> =>
  saving(() => withProgress("Making the branch", ({ report }) => write(report)));

async function appendNow(events: WorldEvent[]): Promise<void> {
  const before = currentBench();
  if (events.length === 0) return;
  const append = (report?: Job["report"]): Promise<Frame> =>
    sessionWorker.append(before.world.position, events, report);
  const frame = await (isInPast(before) || before.run ? branching(append) : saving(append));
  show(frame);
  if (frame.session.id !== before.session.id) announceBranch(before, frame);
}

function announceBranch(before: Bench, { session }: Frame): void {
  notify("info", `Branched after event ${before.world.position} into “${session.name}”. The original is unchanged.`, {
    label: "Back to the original",
    run: () => reportFailure(openSession(before.session.id)),
  });
}

async function keepTimeNow(): Promise<void> {
  const { bench } = useWorkbench.getState();
  if (bench && !isInPast(bench)) await appendNow(pendingTick(bench));
}

/** Writes down the time on screen, so that a reload loses nothing. */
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
 * At an earlier position, this branches the session.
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
    const frame = await branching((report) => sessionWorker.fork(before.world.position, pendingTick(before), report));
    show(frame);
    announceBranch(before, frame);
  });
}

/** Opens a new session, at its end: the first `position` events, `replacement`, and those after the first `resumeAt`. */
export function forkWith(position: number, replacement: WorldEvent[], resumeAt: number, name?: string): Promise<void> {
  return inTurn(async () =>
    show(await branching((report) => sessionWorker.forkWith(position, replacement, resumeAt, name, report))),
  );
}

/** The event with its whole texts. Those of `rows` are cut. */
export const storedEvent = (seq: number): Promise<WorldEvent | undefined> => sessionWorker.storedEvent(seq);

/** Adds what an imported session's files have gained. If it is open, a playhead at the end follows. */
export function appendRecorded(sessionId: string, events: WorldEvent[], pieces: FilePiece[]): Promise<void> {
  return inTurn(async () => {
    await saving(() => sessionWorker.appendRecorded(sessionId, events, pieces));
    const bench = currentBench();
    const { position, clock: time } = bench.world;
    if (bench.session.id === sessionId) show(await sessionWorker.frameAt(isInPast(bench) ? { position, time } : {}));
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

/** Moves the playhead on in time, through logged events if there are any, and no further than a run. Appends nothing. */
export function passTime(ms: number): Promise<void> {
  return inTurn(async () => {
    const { world, nextEventAt, run, end } = currentBench();
    const time = run ? Math.min(world.clock + ms, end.time) : world.clock + ms;
    if (time >= Math.min(world.quietUntil, nextEventAt)) show(await sessionWorker.frameAt({ time }));
    else show({ ...currentBench(), world: { ...world, clock: time } });
  });
}

/** Shows what another tab has appended or edited. A playhead at the end follows the log. */
export function catchUp(): Promise<void> {
  return inTurn(async () => {
    const bench = currentBench();
    const { projects, sessions } = await libraryWorker.read();
    const stored = sessions.find(({ id }) => id === bench.session.id);
    const revision = projects.find(({ id }) => id === bench.session.projectId)?.revision;
    const isEdited = revision !== bench.revision && bench.recordedUnder !== "shown";
    if (!stored) return useStorage.setState({ deletedSessionId: bench.session.id });
    if (stored.length <= bench.end.position && !isEdited) return;
    const opened = isEdited ? await sessionWorker.open(stored.id, false) : await sessionWorker.catchUp();
    const { position, clock: time } = bench.world;
    const frame = await sessionWorker.frameAt(isInPast(bench) ? { position, time } : {});
    useWorkbench.setState({ bench: { ...bench, ...(opened ?? {}), recordedUnder: bench.recordedUnder, ...frame } });
  });
}
