import { create } from "zustand";
import type { FolderListing } from "../../formats";
import { sameBytes } from "../../model";
import type { DraftRow, ProjectOrigin } from "../../store";
import { libraryWorker } from "../../workers/session/session-client";
import { applyChange, inEditTurn } from "../project/editing";
import { currentBench, useWorkbench } from "../session/workbench";
import { reportFailure } from "../shell/notices";
import { whileUnstored } from "../storage/unstored";
import { FolderView } from "./folder";
import { pickedFolder } from "./picked";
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
export const useChanges = create<Changes>(() => ({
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

let lastView: { path: string; view: FolderView } | undefined;

/** Remembers the last one, so that a folder read to make its project is not read again to follow it. */
export function viewOf({ path, handle }: FolderOrigin): FolderView {
  if (lastView?.path !== path)
    lastView = { path, view: new FolderView(handle ? pickedFolder(handle) : serverFolder(path)) };
  return lastView.view;
}

const isOpen = (projectId: string): boolean => currentBench().session.projectId === projectId;

/** One look or save at a time, across tabs too: an old look must not undo a newer save. */
export const exclusively = <T>({ projectId }: Link, work: () => Promise<T>): Promise<T> =>
  navigator.locks.request(`worldbench.folder:${projectId}`, work);

/** The state of both sides when they were last compared. */
let lastCompared = "";

/** Needs no look at the disk, so a conflict can be settled while the folder is out of reach. */
export async function refreshDrafts(projectId: string): Promise<void> {
  const drafts = await libraryWorker.drafts(projectId);
  if (!isOpen(projectId)) return;
  const conflicts = new Map<string, Uint8Array | null>();
  for (const { path, base } of drafts) {
    const onDisk = useChanges.getState().conflicts.get(path);
    if (onDisk !== undefined && !sameBytes(onDisk, base)) conflicts.set(path, onDisk);
  }
  useChanges.setState({ drafts, conflicts });
  // An undo can bring back both an earlier revision and its conflict.
  lastCompared = "";
}

async function takeIn({ projectId, view }: Link): Promise<void> {
  if (!isOpen(projectId)) return;
  const { files, recordedUnder } = currentBench();
  const { incoming, settled, conflicts } = reconcile(files, await libraryWorker.drafts(projectId), view.contents);
  if (settled.length > 0) await libraryWorker.markSaved(projectId, settled);
  // A session shown as it was recorded has older files, and catches up when it leaves them.
  if (incoming.length > 0 && recordedUnder !== "shown") await applyChange({ changes: incoming, isFromDisk: true });
  useChanges.setState({ conflicts, drafts: await libraryWorker.drafts(projectId) });
}

/** Brings the page up to date with the disk. Call it exclusively. Unforced, it compares only if a side has changed. */
export async function synchronise(link: Link, isForced = true): Promise<void> {
  const report = (state: Partial<Changes>): void => {
    if (isOpen(link.projectId)) useChanges.setState(state);
  };
  try {
    await link.view.look();
    const compared = [link.projectId, link.view.version, currentBench().revision].join();
    if (isForced || compared !== lastCompared) {
      await inEditTurn(() => takeIn(link));
      lastCompared = compared;
    }
    report({ trouble: undefined, leftOut: link.view.leftOut });
  } catch (error) {
    report({ trouble: error as Error });
    throw error;
  }
}

/** Polling sees what file watchers miss (network drives, containers), and a picked folder offers nothing else. */
async function keepLooking(link: Link): Promise<void> {
  for (let isFirst = true; useChanges.getState().link === link; isFirst = false) {
    // A failure stays on screen as `trouble`, and the next look tries again.
    if (isFirst || !document.hidden) await Promise.allSettled([exclusively(link, () => synchronise(link, isFirst))]);
    const rest = Math.min(LONGEST_REST_MS, REST_PER_LOOK * link.view.listingMs);
    await new Promise((resume) => setTimeout(resume, Math.max(LOOK_EVERY_MS, rest)));
  }
}

/** Keeps `useChanges` true to whichever project is open. */
export function followChanges(): void {
  let followed: { projectId?: string; revision?: string } = {};
  const follow = (): void => {
    const { bench, library } = useWorkbench.getState();
    const project = library.projects.find(({ id }) => id === bench?.session.projectId);
    const earlier = followed;
    followed = { projectId: project?.id, revision: project?.revision };
    if (project?.id !== earlier.projectId) {
      const link =
        project?.origin.kind === "folder" ? { projectId: project.id, view: viewOf(project.origin) } : undefined;
      useChanges.setState({ ...useChanges.getInitialState(), link });
      if (link) reportFailure(keepLooking(link));
    } else if (project?.revision === earlier.revision) return;
    if (project) reportFailure(refreshDrafts(project.id));
  };
  useWorkbench.subscribe(follow);
  // Between an edit and the reading of its drafts, the mark would count the old ones, or say "Saved".
  useWorkbench.subscribe(({ bench }, before) => {
    if (bench && bench.revision !== before.bench?.revision)
      reportFailure(whileUnstored(refreshDrafts(bench.session.projectId)));
  });
  follow();
}
