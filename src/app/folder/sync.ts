import type { FolderListing } from "../../formats";
import { sameBytes } from "../../model";
import type { DraftRow, ProjectOrigin } from "../../store";
import { type App, perApp } from "../app";
import { appStore } from "../app-store";
import { applyChange, inEditTurn } from "../project/editing";
import { currentBench, useWorkbench } from "../session/workbench";
import { reportFailure } from "../shell/notices";
import { whileUnstored } from "../storage/unstored";
import { FolderView } from "./folder";
import { pickedOnDemand } from "./picked-on-demand";
import { reconcile } from "./reconcile";
import { serverFolder } from "./server";

export type FolderOrigin = Extract<ProjectOrigin, { kind: "folder" }>;

/** The open project, and its folder on the disk. */
export interface Link {
  projectId: string;
  view: FolderView;
}

interface Changes {
  /** Undefined for a copy or an example. */
  link: Link | undefined;
  drafts: readonly DraftRow[];
  /** By path, what the disk holds of each file that changed on both sides; null if it was deleted there. */
  conflicts: ReadonlyMap<string, Uint8Array | null>;
  leftOut: FolderListing["leftOut"];
  /** Why the last look at the folder failed. */
  trouble: Error | undefined;
  isSaving: boolean;
}

/** How the open project differs from its folder, or from what was first opened. */
export const useChanges = appStore<Changes>(() => ({
  link: undefined,
  drafts: [],
  conflicts: new Map(),
  leftOut: [],
  trouble: undefined,
  isSaving: false,
}));

const LOOK_EVERY_MS = 500;
/** A large folder is looked at less often, so that looking takes a quarter of the time at most. */
const REST_PER_LOOK = 3;
const LONGEST_REST_MS = 5000;

const stateOf = perApp(() => ({
  lastView: undefined as { path: string; view: FolderView } | undefined,
  /** The state of both sides when they were last compared. */
  lastCompared: "",
}));

/** Remembers the last one, so that a folder read to make its project is not read again to follow it. */
export function viewOf(app: App, { path, handle }: FolderOrigin): FolderView {
  const local = stateOf(app);
  if (local.lastView?.path !== path)
    local.lastView = { path, view: new FolderView(handle ? pickedOnDemand(handle) : serverFolder(app, path)) };
  return local.lastView.view;
}

const isOpen = (app: App, projectId: string): boolean => currentBench(app).session.projectId === projectId;

/** One look or save at a time, across tabs too: an old look must not undo a newer save. */
export const exclusively = <T>(app: App, { projectId }: Link, work: () => Promise<T>): Promise<T> =>
  app.locks.request(`worldbench.folder:${projectId}`, work);

/** Needs no look at the disk, so a conflict can be settled while the folder is out of reach. */
export async function refreshDrafts(app: App, projectId: string): Promise<void> {
  const drafts = await app.workers.library.drafts(projectId);
  if (!isOpen(app, projectId)) return;
  const conflicts = new Map<string, Uint8Array | null>();
  for (const { path, base } of drafts) {
    const onDisk = useChanges.of(app).getState().conflicts.get(path);
    if (onDisk !== undefined && !sameBytes(onDisk, base)) conflicts.set(path, onDisk);
  }
  useChanges.of(app).setState({ drafts, conflicts });
  // An undo can bring back both an earlier revision and its conflict.
  stateOf(app).lastCompared = "";
}

async function takeIn(app: App, { projectId, view }: Link): Promise<void> {
  if (!isOpen(app, projectId)) return;
  const { files, recordedUnder } = currentBench(app);
  const { incoming, settled, conflicts } = reconcile(files, await app.workers.library.drafts(projectId), view.contents);
  if (settled.length > 0) await app.workers.library.markSaved(projectId, settled);
  // A session shown as it was recorded has older files, and catches up when it leaves them.
  if (incoming.length > 0 && recordedUnder !== "shown") await applyChange(app, { changes: incoming, isFromDisk: true });
  useChanges.of(app).setState({ conflicts, drafts: await app.workers.library.drafts(projectId) });
}

/** Brings the page up to date with the disk. Call it exclusively. Unforced, it compares only if a side has changed. */
export async function synchronise(app: App, link: Link, isForced = true): Promise<void> {
  const local = stateOf(app);
  const report = (state: Partial<Changes>): void => {
    if (isOpen(app, link.projectId)) useChanges.of(app).setState(state);
  };
  try {
    await link.view.look();
    const compared = [link.projectId, link.view.version, currentBench(app).revision].join();
    if (isForced || compared !== local.lastCompared) {
      await inEditTurn(app, () => takeIn(app, link));
      local.lastCompared = compared;
    }
    report({ trouble: undefined, leftOut: link.view.leftOut });
  } catch (error) {
    report({ trouble: error as Error });
    throw error;
  }
}

/** Polling sees what file watchers miss (network drives, containers), and a picked folder offers nothing else. */
async function keepLooking(app: App, link: Link): Promise<void> {
  for (let isFirst = true; useChanges.of(app).getState().link === link; isFirst = false) {
    // A failure stays on screen as `trouble`, and the next look tries again.
    if (isFirst || !app.document.hidden)
      await Promise.allSettled([exclusively(app, link, () => synchronise(app, link, isFirst))]);
    const rest = Math.min(LONGEST_REST_MS, REST_PER_LOOK * link.view.listingMs);
    await new Promise((resume) => setTimeout(resume, Math.max(LOOK_EVERY_MS, rest)));
  }
}

/** Keeps `useChanges` true to whichever project is open. */
export function followChanges(app: App): void {
  let followed: { projectId?: string; revision?: string } = {};
  const follow = (): void => {
    const { bench, library } = useWorkbench.of(app).getState();
    const project = library.projects.find(({ id }) => id === bench?.session.projectId);
    const earlier = followed;
    followed = { projectId: project?.id, revision: project?.revision };
    if (project?.id !== earlier.projectId) {
      const link =
        project?.origin.kind === "folder" ? { projectId: project.id, view: viewOf(app, project.origin) } : undefined;
      useChanges.of(app).setState({ ...useChanges.of(app).getInitialState(), link });
      if (link) reportFailure(app, keepLooking(app, link));
    } else if (project?.revision === earlier.revision) return;
    if (project) reportFailure(app, refreshDrafts(app, project.id));
  };
  useWorkbench.of(app).subscribe(follow);
  // Between an edit and the reading of its drafts, the mark would count the old ones, or say "Saved".
  useWorkbench.of(app).subscribe(({ bench }, before) => {
    if (bench && bench.revision !== before.bench?.revision)
      reportFailure(app, whileUnstored(app, refreshDrafts(app, bench.session.projectId)));
  });
  follow();
}
