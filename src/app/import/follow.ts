import type { RecordingListing } from "../../formats";
import { type Instant, isStopwatchTime, oneAtATime } from "../../model";
import { type App, perApp } from "../app";
import { guardToken } from "../guard/guarded";
import { appendRecorded, openSession, showRecordingAt } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { describeError, isCancellation, reportFailure, showFailure } from "../shell/notices";
import { withProgress } from "../shell/progress";
import { Growth, Rewritten } from "./follow-growth";
import { ServedRecording, stampOf } from "./follow-server";
import { ENDED_AFTER_MS, FOLLOWED_KEY, type Following, useFollowing } from "./following";
import { offerSensorLog } from "./sensor-import";

const LOOK_EVERY_MS = 500;

interface Followed extends Omit<Following, "ending"> {
  token: string;
  /** The project to show it under. By default it opens as if it were dropped. */
  projectId?: string | undefined;
}

type Placing = Pick<Followed, "projectId"> & { label?: string | undefined };

const stateOf = perApp(() => ({
  stopper: new AbortController(),
  /** The worker reads on in one recording at a time, so the last must have let go before the next begins. */
  inTurn: oneAtATime(),
}));

const pause = (): Promise<void> => new Promise((resume) => setTimeout(resume, LOOK_EVERY_MS));

/** Ends whatever this tab was opening or following. */
function connect(app: App, token: string, log?: string): { server: ServedRecording; signal: AbortSignal } {
  const state = stateOf(app);
  state.stopper.abort();
  state.stopper = new AbortController();
  return { server: new ServedRecording(app, token, state.stopper.signal, log), signal: state.stopper.signal };
}

function remember(app: App, followed: Followed | undefined): void {
  const following = followed && { name: followed.name, sessionId: followed.sessionId, log: followed.log };
  useFollowing.of(app).setState({ following });
  if (followed) app.sessionStorage.setItem(FOLLOWED_KEY, JSON.stringify(followed));
  else app.sessionStorage.removeItem(FOLLOWED_KEY);
}

/** A file's format is told from its first whole line. */
async function hasRecord(server: ServedRecording, name: string): Promise<boolean> {
  const { SESSION_HEAD_BYTES } = await import("../../formats/session/session");
  const head = await server.bytes(name, 0, SESSION_HEAD_BYTES);
  return head.size === SESSION_HEAD_BYTES || (await head.text()).trimStart().includes("\n");
}

/** Undefined if the user has yet to say what a sensor log's columns mean. */
async function importServed(
  app: App,
  server: ServedRecording,
  listing: RecordingListing,
  placing: Placing,
): Promise<string | undefined> {
  const files = await withProgress(app, `Reading ${placing.label ?? listing.files[0]?.path}`, async ({ signal }) => {
    signal.addEventListener("abort", () => stateOf(app).stopper.abort());
    const { gunzipFiles } = await import("./gzipped-files");
    return gunzipFiles(app, await server.download(listing), signal);
  });
  const { detectSession, SESSION_HEAD_BYTES } = await import("../../formats/session/session");
  const { importRecording } = await import("./import-recording");
  const [main] = files;
  const head = new Uint8Array((await main?.blob.slice(0, SESSION_HEAD_BYTES).arrayBuffer()) ?? new ArrayBuffer(0));
  if (main && !listing.isFollowed && detectSession(head) === "sensor-log")
    return void offerSensorLog(app, { ...main, encoding: listing.encoding });
  return (await importRecording(app, files, { ...placing, isGrowing: listing.isFollowed, encoding: listing.encoding }))
    .id;
}

/** Opens the session that the recording already has, or else makes one. */
function openOnce(
  app: App,
  server: ServedRecording,
  listing: RecordingListing,
  isAfresh: boolean,
  placing: Placing = {},
): Promise<string | undefined> {
  // Two tabs opened at once must not import one file twice.
  return app.locks.request("worldbench.opening", async () => {
    const known = isAfresh ? undefined : await app.workers.follow.find(stampOf(listing), placing.projectId);
    if (known === undefined) return importServed(app, server, listing, placing);
    await openSession(app, known);
    return known;
  });
}

/** Ends only by throwing. One tab writes; the others see what it stores, and take over if it closes. */
function keepUp(app: App, server: ServedRecording, sessionId: string, signal: AbortSignal): Promise<unknown> {
  return app.locks.request(`worldbench.following:${sessionId}`, { signal }, async () => {
    const growth = new Growth(server, await app.workers.follow.resume(sessionId));
    for (; ; await pause()) {
      const pieces = await growth.next();
      const grown = pieces.filter(({ blob }) => blob.size > 0);
      if (grown.length === 0) continue;
      const { events, diagnostics } = await app.workers.follow.read(pieces);
      signal.throwIfAborted();
      await appendRecorded(app, sessionId, events, grown);
      if (currentBench(app).session.id === sessionId) useWorkbench.of(app).setState({ importDiagnostics: diagnostics });
    }
  });
}

/** Ages a followed session's facts while its file is silent, until the returned function is called. */
function runOnWallClock(app: App, sessionId: string, isGuarded: boolean): () => void {
  let heard: { end: Instant; at: Instant } | undefined;
  function timeAfter(end: Instant): Instant {
    const now = app.clock.now();
    if (isGuarded && now - end > ENDED_AFTER_MS) return end;
    if (heard?.end !== end) heard = { end, at: now };
    // A log that counts from zero, or whose clock is ahead of ours, ages by how long it has been silent.
    return Math.max(end + now - heard.at, isStopwatchTime(end) ? end : now);
  }
  let isBusy = false;
  const timer = setInterval(() => {
    if (isBusy) return;
    isBusy = true;
    // After a failure it stays busy, so that the failure is shown once.
    reportFailure(
      app,
      showRecordingAt(app, sessionId, timeAfter).then(() => (isBusy = false)),
    );
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}

/** Never throws: what ends it is shown. `onOpen` is told once the recording has its session. */
async function follow(app: App, followed: Followed, isAfresh = false, onOpen?: (id: string) => void): Promise<void> {
  const { name, log, projectId } = followed;
  const { server, signal } = connect(app, followed.token, log);
  let { sessionId } = followed;
  remember(app, followed);
  try {
    if (sessionId === undefined) {
      while (!(await hasRecord(server, log ?? name))) await pause();
      sessionId = await openOnce(app, server, await server.list(), isAfresh, { projectId, label: log && name });
      signal.throwIfAborted();
      if (sessionId === undefined) return remember(app, undefined);
      remember(app, { ...followed, sessionId });
    }
    const id = sessionId;
    onOpen?.(id);
    await stateOf(app)
      .inTurn(() => keepUp(app, server, id, signal))
      .finally(runOnWallClock(app, id, log !== undefined));
  } catch (error) {
    if (signal.aborted || isCancellation(error))
      return signal === stateOf(app).stopper.signal ? remember(app, undefined) : undefined;
    const ending = { cause: describeError(error), isRewritten: error instanceof Rewritten };
    useFollowing.of(app).setState({ following: { name, sessionId, log, ending } });
  }
}

/** Gives the guarded session's id once it is open, or undefined if it could not be opened. The following goes on. */
export function followGuarded(app: App, guarded: Omit<Followed, "token">): Promise<string | undefined> {
  const token = guardToken(app);
  return new Promise(
    (resolve) => void follow(app, { ...guarded, token }, false, resolve).then(() => resolve(undefined)),
  );
}

/** Goes on after a reload or a failure. Afresh, the file as it is now becomes a new session. */
export function resumeFollowing(app: App, isAfresh = false): void {
  const followed = JSON.parse(app.sessionStorage.getItem(FOLLOWED_KEY) ?? "null") as Followed | null;
  if (!followed) return;
  const token = (followed.log && guardToken(app)) || followed.token;
  void follow(app, { ...followed, token, ...(isAfresh && { sessionId: undefined }) }, isAfresh);
}

export function stopFollowing(app: App): void {
  stateOf(app).stopper.abort();
  remember(app, undefined);
}

/** For the address that `worldbench FILE` prints. `projectId` is that of `worldbench PROJECT --follow FILE`. */
export async function openServedRecording(app: App, token: string, projectId?: string): Promise<void> {
  const { server, signal } = connect(app, token);
  remember(app, undefined);
  try {
    const listing = await server.list();
    const name = listing.files[0]?.path ?? "";
    if (listing.isFollowed) await follow(app, { token, name, projectId, sessionId: undefined });
    else await openOnce(app, server, listing, false);
  } catch (error) {
    if (!signal.aborted) showFailure(app, error, "The recording was not opened. ");
  }
}
