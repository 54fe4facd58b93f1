import type { GuardListing, ListedSession } from "../../guard/listing";
import type { ProjectRow } from "../../store";
import { type App, perApp } from "../app";
import { followGuarded } from "../import/follow";
import { useFollowing } from "../import/following";
import { PATIENCE_MS, REFUSED } from "../local-server";
import { showInSession } from "../overview/recordings";
import { exampleProject } from "../project/library";
import { BUILT_IN_RULES } from "../project/rule-set";
import { currentBench, useWorkbench } from "../session/workbench";
import { reportFailure } from "../shell/notices";
import { useScreen } from "../shell/screen";
import { guardToken, useGuarded } from "./guarded";

const LOOK_EVERY_MS = 1000;
/** A long list is asked for less often, and so is a command that did not answer. */
const REST_PER_LOOK = 10;
const REST_AFTER_FAILURE_MS = 5000;
const STOPPED = "The worldbench command has stopped. Run it again, and open the address it prints.";

const stateOf = perApp(() => ({ isListing: false, lastAnswer: "", lastImports: "" }));

const isListedProject = ({ folder }: GuardListing, { origin }: ProjectRow): boolean =>
  folder === undefined
    ? origin.kind === "example" && origin.example === BUILT_IN_RULES
    : origin.kind === "folder" && origin.path === folder;

async function projectIdFor(app: App): Promise<string> {
  const { listing, projectId } = useGuarded.of(app).getState();
  if (projectId !== undefined) return projectId;
  if (listing?.folder === undefined) return exampleProject(app, BUILT_IN_RULES);
  throw new Error(`${listing.folder} is no longer open in this browser. Open the address that worldbench printed.`);
}

/** Shows a guarded session's conversation, at the event `seq` if one is given. Its log is read when it is first opened. */
export async function openGuarded(app: App, { log, title }: ListedSession, seq?: number): Promise<void> {
  const sessionId =
    useGuarded.of(app).getState().sessionIds.get(log) ??
    (await followGuarded(app, { log, name: title, projectId: await projectIdFor(app), sessionId: undefined }));
  if (sessionId !== undefined) await showInSession(app, sessionId, seq);
}

/** Follows the open session if it is a guarded one, however it was opened. */
function followOpen(app: App, isReconnected = false): void {
  const { listing, sessionIds, projectId, trouble } = useGuarded.of(app).getState();
  const { id, name } = currentBench(app).session;
  const { log } = listing?.sessions.find((each) => sessionIds.get(each.log) === id) ?? {};
  if (log === undefined || projectId === undefined || trouble !== undefined) return;
  const { following } = useFollowing.of(app).getState();
  const isUnderWay = following !== undefined && following.sessionId === undefined && !following.ending;
  if (isUnderWay || (following?.sessionId === id && !isReconnected)) return;
  void followGuarded(app, { log, name, projectId, sessionId: id });
}

/** Finds the listing's project, and the sessions that its logs have become, in this browser. */
async function matchLibrary(app: App): Promise<void> {
  const [local, { listing }] = [stateOf(app), useGuarded.of(app).getState()];
  const { projects, sessions } = useWorkbench.of(app).getState().library;
  const projectId = listing && projects.find((project) => isListedProject(listing, project))?.id;
  const imports = [projectId, ...sessions.flatMap((row) => (row.projectId === projectId ? row.id : []))].join();
  if (imports === local.lastImports) return;
  local.lastImports = imports;
  const sessionIds = projectId === undefined ? new Map() : await app.workers.follow.sessionsByPath(projectId);
  if (imports !== local.lastImports) return;
  useGuarded.of(app).setState({ projectId, sessionIds });
  followOpen(app);
}

/** Someone who looks at an empty session of that project in Debug is waiting for the agent. Nobody else is moved. */
function isWaiting(app: App): boolean {
  const { session } = currentBench(app);
  const { workspace, sheet, dialog } = useScreen.of(app).getState();
  const isEmpty = session.length <= 1 && session.recordingId === undefined;
  const isItsProject = session.projectId === useGuarded.of(app).getState().projectId;
  return workspace === "debug" && !sheet && !dialog && isEmpty && isItsProject;
}

async function takeIn(app: App, answer: string, isNewToken: boolean): Promise<void> {
  const [local, before] = [stateOf(app), useGuarded.of(app).getState()];
  const isReconnected = before.listing !== undefined && (isNewToken || before.trouble !== undefined);
  if (answer === local.lastAnswer && !isReconnected) return;
  local.lastAnswer = answer;
  const listing = JSON.parse(answer) as GuardListing;
  useGuarded.of(app).setState({ listing, trouble: undefined });
  await matchLibrary(app);
  if (isReconnected) followOpen(app, true);
  const [latest] = listing.sessions;
  const isNew = latest?.isLive && before.listing?.sessions.every(({ log }) => log !== latest.log);
  if (isNew && isWaiting(app)) reportFailure(app, openGuarded(app, latest));
}

/** Gives how long to wait before the next look with this token. */
async function look(app: App, token: string, isNewToken: boolean): Promise<number> {
  const startedAt = app.clock.elapsedMs();
  const request = { headers: { Authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await app.fetch("./guard", request).catch(() => undefined);
  const text = await response?.text().catch(() => undefined);
  if (response?.ok && text !== undefined) {
    const restMs = Math.min(REST_AFTER_FAILURE_MS, (app.clock.elapsedMs() - startedAt) * REST_PER_LOOK);
    await takeIn(app, text, isNewToken);
    return restMs;
  }
  const isUnreadable = response?.status === REFUSED;
  useGuarded
    .of(app)
    .setState({ trouble: isUnreadable ? `The state folder cannot be read: ${text?.trim()}.` : STOPPED });
  if (isUnreadable)
    useGuarded.of(app).setState(({ listing }) => ({ listing: listing ?? { connect: [], sessions: [] } }));
  // A command that knows neither the token nor the route never will.
  return response && !response.ok && !isUnreadable ? Number.POSITIVE_INFINITY : REST_AFTER_FAILURE_MS;
}

/** Keeps `useGuarded` current for as long as the page is open. */
export async function keepListing(app: App): Promise<void> {
  const local = stateOf(app);
  if (local.isListing) return;
  local.isListing = true;
  useWorkbench.of(app).subscribe(({ library, bench }, before) => {
    if (library !== before.library) reportFailure(app, matchLibrary(app));
    if (bench?.session.id !== before.bench?.session.id) followOpen(app);
  });
  for (let last = { token: "", dueAt: 0 }; ; await new Promise((resume) => setTimeout(resume, LOOK_EVERY_MS))) {
    const [token, now] = [guardToken(app), app.clock.elapsedMs()];
    if (token !== last.token || now >= last.dueAt)
      last = { token, dueAt: now + (await look(app, token, token !== last.token)) };
  }
}
