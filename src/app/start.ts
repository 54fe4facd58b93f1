import { proxy } from "comlink";
import { statecharts } from "../world";
import { startAdvice } from "./advice/advice";
import { type App, createApp, type Dependencies } from "./app";
import { followChanges } from "./folder/sync";
import { GUARD_TOKEN_KEY } from "./guard/guarded";
import { FOLLOWED_KEY } from "./import/following";
import { watchLessonLeaving } from "./lessons/leaving";
import { openLesson } from "./lessons/lessons";
import { keepOwnWork } from "./lessons/own-work";
import { useLessons } from "./lessons/progress";
import { keepAnalysisCurrent } from "./project/analysis";
import { upgradeBuiltInRules } from "./project/built-in-rules";
import { keepHistoryPerProject } from "./project/editing";
import { exampleProject, openAnyProject, openProject, startSession } from "./project/library";
import { catchUp, openSession } from "./session/actions";
import { clockOf } from "./session/clock";
import { keepFindingsCurrent } from "./session/findings";
import { keepRulesInForce } from "./session/rules-in-force";
import { keepTimelineCurrent } from "./session/timeline";
import { currentBench, useWorkbench } from "./session/workbench";
import { followInAddress, readAddress } from "./shell/address";
import { withdrawOutdatedNotices } from "./shell/notice-lifetimes";
import { describeError, isCancellation, notify, reportFailure, showFailure } from "./shell/notices";
import { usePreferences } from "./shell/preferences";
import { select, showSheet, showWorkspace } from "./shell/screen";
import { startStorage } from "./storage/storage";

/** Out of the address at once, so that no bookmark or shared link holds it. */
function takeToken(app: App, name: string): string | null {
  const fields = new URLSearchParams(app.location.hash.slice(1));
  const token = fields.get(name);
  fields.delete(name);
  if (token !== null) app.history.replaceState(null, "", `#${fields}`);
  return token;
}

/** The address that `worldbench DIR` prints. False if this is another, or one that no longer works. */
async function openPrintedAddress(app: App): Promise<boolean> {
  const token = takeToken(app, "token");
  if (token === null) return false;
  try {
    await (await import("./folder/open")).openServedFolder(app, token);
    app.localStorage.setItem(GUARD_TOKEN_KEY, token);
    return true;
  } catch (error) {
    showFailure(app, error, "The folder was not opened. ");
    return false;
  }
}

async function openLinkedLesson(app: App, slug: string): Promise<boolean> {
  try {
    await openLesson(app, slug);
    return true;
  } catch (error) {
    showFailure(app, error);
    return false;
  }
}

const NOT_STORED =
  "The session in this link is not stored in this browser. It was made elsewhere or deleted, or its import did not finish.";

async function openAddress(app: App): Promise<void> {
  if (await openPrintedAddress(app)) return;
  const link = takeToken(app, "share");
  if (link !== null && (await (await import("./share/open")).openSharedLink(app, link))) return;
  const { lesson, projectId, sessionId, workspace, sheet, seek, selection } = readAddress(app);
  const { projects, sessions } = await app.workers.library.read();
  const isStored = (id: string | undefined): id is string => sessions.some((session) => session.id === id);
  const { lastSessionId } = usePreferences.of(app).getState();
  if (isStored(sessionId)) {
    await openSession(app, sessionId, seek);
    select(app, selection);
    if (workspace) showWorkspace(app, workspace);
    if (sheet) showSheet(app, sheet);
    return;
  }
  if (lesson !== undefined && (await openLinkedLesson(app, lesson))) return;
  if (projectId !== undefined && projects.some(({ id }) => id === projectId)) await openProject(app, projectId);
  else await (isStored(lastSessionId) ? openSession(app, lastSessionId) : openAnyProject(app));
  if (workspace) showWorkspace(app, workspace);
  if (sessionId !== undefined) notify(app, "warning", NOT_STORED);
}

/** A recording opens as if it were dropped: on the project that was open last. True if the address names one. */
async function openAddressAndRecording(app: App): Promise<boolean> {
  const token = takeToken(app, "recording");
  const folderToken = new URLSearchParams(app.location.hash.slice(1)).get("token");
  const guardToken = takeToken(app, "guard");
  await openAddress(app).catch(async (error: unknown) => {
    if (!isCancellation(error)) throw error;
    // A first opening that is cancelled has nothing to go back to.
    if (!useWorkbench.of(app).getState().bench) await startSession(app, await exampleProject(app, "resume"));
  });
  if (guardToken !== null) app.localStorage.setItem(GUARD_TOKEN_KEY, guardToken);
  if (token === null) return false;
  const projectId = folderToken === null ? undefined : currentBench(app).session.projectId;
  void (await import("./import/follow")).openServedRecording(app, token, projectId);
  return true;
}

/** Starts to list guarded sessions, as soon as this or another tab has had a command's token. */
function listGuardedSessions(app: App): void {
  if (app.localStorage.getItem(GUARD_TOKEN_KEY) === null) return;
  reportFailure(
    app,
    import("./guard/guarded-sessions").then(({ keepListing }) => keepListing(app)),
  );
}

function followOpenSession(app: App): void {
  useWorkbench.of(app).subscribe(({ bench }, before) => {
    if (!bench || bench.session.id === before.bench?.session.id) return;
    usePreferences.of(app).setState({ lastSessionId: bench.session.id });
    if (bench.session.parent?.id !== before.bench?.session.id) clockOf(app).send({ type: "pause" });
  });
}

/** Opens the storage and what the address names, then follows the tab. A failure is kept for the page to show. */
async function openWorkbench(app: App): Promise<void> {
  try {
    if (!app.isSecureContext) throw new Error("A browser offers what it needs only over https, or at localhost.");
    await Promise.all([startStorage(app), statecharts.load()]);
    followOpenSession(app);
    withdrawOutdatedNotices(app);
    await keepOwnWork(app).catch((error) => showFailure(app, error));
    await upgradeBuiltInRules(app).catch((error) => showFailure(app, error));
    if (!(await openAddressAndRecording(app)) && app.sessionStorage.getItem(FOLLOWED_KEY) !== null)
      (await import("./import/follow")).resumeFollowing(app);
    await app.workers.library.watch(
      proxy((library) => {
        useWorkbench.of(app).setState({ library });
        reportFailure(app, catchUp(app));
      }),
    );
    followInAddress(app);
    followChanges(app);
    listGuardedSessions(app);
    app.window.addEventListener("storage", ({ key }) => key === GUARD_TOKEN_KEY && listGuardedSessions(app));
    app.window.addEventListener("hashchange", ({ newURL }) => {
      // The page may have written its own address over this one before the event came.
      app.history.replaceState(null, "", new URL(newURL).hash || "#");
      reportFailure(
        app,
        openAddressAndRecording(app).then(() => listGuardedSessions(app)),
      );
    });
    // A lesson that is open in two tabs follows the one that is ahead.
    app.window.addEventListener(
      "storage",
      ({ key }) => key === useLessons.of(app).persist.getOptions().name && useLessons.of(app).persist.rehydrate(),
    );
    app.document.addEventListener(
      "visibilitychange",
      () => app.document.hidden && clockOf(app).send({ type: "pause" }),
    );
  } catch (error) {
    useWorkbench.of(app).setState({ startFailure: describeError(error) });
  }
}

/** Makes the features follow whichever session is open. */
export function startFeatures(app: App): void {
  keepAnalysisCurrent(app);
  keepHistoryPerProject(app);
  keepRulesInForce(app);
  keepFindingsCurrent(app);
  keepTimelineCurrent(app);
  watchLessonLeaving(app);
}

/** Starts the features on `dependencies`. The app can be shown at once; `opened` settles when its first session is. */
export function startApp(dependencies: Dependencies): { app: App; opened: Promise<void> } {
  const app = createApp(dependencies);
  startFeatures(app);
  const opened = openWorkbench(app).then(() => {
    if (useWorkbench.of(app).getState().bench) startAdvice(app);
  });
  return { app, opened };
}
