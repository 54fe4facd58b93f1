import { proxy } from "comlink";
import { libraryWorker } from "../workers/session/session-client";
import { openServedFolder } from "./folder/open";
import { followChanges } from "./folder/sync";
import { openServedRecording, resumeFollowing } from "./import/follow";
import { openLesson } from "./lessons/lessons";
import { keepOwnWork } from "./lessons/own-work";
import { useLessons } from "./lessons/progress";
import { exampleProject, openAnyProject, openProject, startSession } from "./project/library";
import { catchUp, openSession } from "./session/actions";
import { clock } from "./session/clock";
import { useWorkbench } from "./session/workbench";
import { followInAddress, readAddress } from "./shell/address";
import { withdrawOutdatedNotices } from "./shell/notice-lifetimes";
import { describeError, isCancellation, notify, reportFailure, showFailure } from "./shell/notices";
import { usePreferences } from "./shell/preferences";
import { select } from "./shell/screen";
import { startStorage } from "./storage/storage";

/** Out of the address at once, so that no bookmark or shared link holds it. */
function takeToken(name: string): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get(name);
  if (token !== null) history.replaceState(null, "", "#");
  return token;
}

/** The address that `worldbench DIR` prints. False if this is another, or one that no longer works. */
async function openPrintedAddress(): Promise<boolean> {
  const token = takeToken("token");
  if (token === null) return false;
  try {
    await openServedFolder(token);
    return true;
  } catch (error) {
    showFailure(error, "The folder was not opened. ");
    return false;
  }
}

async function openLinkedLesson(slug: string): Promise<boolean> {
  try {
    await openLesson(slug);
    return true;
  } catch (error) {
    showFailure(error);
    return false;
  }
}

async function openAddress(): Promise<void> {
  if (await openPrintedAddress()) return;
  const link = takeToken("share");
  if (link !== null && (await (await import("./share/open")).openSharedLink(link))) return;
  const { lesson, projectId, sessionId, seek, selection } = readAddress();
  const { projects, sessions } = await libraryWorker.read();
  const isStored = (id: string | undefined): id is string => sessions.some((session) => session.id === id);
  const { lastSessionId } = usePreferences.getState();
  if (isStored(sessionId)) {
    await openSession(sessionId, seek);
    select(selection);
    return;
  }
  if (lesson !== undefined && (await openLinkedLesson(lesson))) return;
  if (projectId !== undefined && projects.some(({ id }) => id === projectId)) await openProject(projectId);
  else await (isStored(lastSessionId) ? openSession(lastSessionId) : openAnyProject());
  if (sessionId !== undefined) notify("warning", "The session in this link is not stored in this browser.");
}

/** A recording opens as if it were dropped: on the project that was open last. True if the address names one. */
async function openAddressAndRecording(): Promise<boolean> {
  const token = takeToken("recording");
  await openAddress().catch(async (error: unknown) => {
    if (!isCancellation(error)) throw error;
    // A first opening that is cancelled has nothing to go back to.
    if (!useWorkbench.getState().bench) await startSession(await exampleProject("resume"));
  });
  if (token !== null) void openServedRecording(token);
  return token !== null;
}

function followOpenSession(): void {
  useWorkbench.subscribe(({ bench }, before) => {
    if (!bench || bench.session.id === before.bench?.session.id) return;
    usePreferences.setState({ lastSessionId: bench.session.id });
    if (bench.session.parent?.id !== before.bench?.session.id) clock.send({ type: "pause" });
  });
}

export async function startWorkbench(): Promise<void> {
  try {
    if (!isSecureContext) throw new Error("A browser offers what it needs only over https, or at localhost.");
    await startStorage();
    followOpenSession();
    withdrawOutdatedNotices();
    await keepOwnWork().catch(showFailure);
    if (!(await openAddressAndRecording())) resumeFollowing();
    await libraryWorker.watch(
      proxy((library) => {
        useWorkbench.setState({ library });
        reportFailure(catchUp());
      }),
    );
    followInAddress();
    followChanges();
    addEventListener("hashchange", () => reportFailure(openAddressAndRecording()));
    // A lesson that is open in two tabs follows the one that is ahead.
    addEventListener(
      "storage",
      ({ key }) => key === useLessons.persist.getOptions().name && useLessons.persist.rehydrate(),
    );
    document.addEventListener("visibilitychange", () => document.hidden && clock.send({ type: "pause" }));
  } catch (error) {
    useWorkbench.setState({ startFailure: describeError(error) });
  }
}
