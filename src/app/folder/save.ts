import type { SavedChange } from "../../formats";
import { fileNameOf, plural, sameBytes } from "../../model";
import type { DraftRow, SetAside } from "../../store";
import { blobOf } from "../../workers/blob-files";
import type { App } from "../app";
import { settle, writeFiles } from "../project/editing";
import { currentBench } from "../session/workbench";
import { describeError } from "../shell/notices";
import { showDialog } from "../shell/screen";
import { FolderNotAllowed, FolderUnreachable } from "./folder";
import { mergeMarkLine } from "./merge-marks";
import { exclusively, type Link, refreshDrafts, synchronise, useChanges } from "./sync";

const MOST_NAMED_FAILURES = 3;

export const showChanges = (app: App): void => showDialog(app, "changes");

/** Asks the browser for a picked folder again, if that is what stands in the way. */
export async function askForAccess(app: App): Promise<void> {
  const { trouble } = useChanges.of(app).getState();
  if (trouble instanceof FolderNotAllowed) await trouble.ask();
}

/** The drafts that a save would write, in the groups that are each saved whole. A conflict holds up its own group. */
export function savableGroups(drafts: readonly DraftRow[], conflicts: ReadonlyMap<string, unknown>): DraftRow[][] {
  const groups = new Map<string | undefined, DraftRow[]>();
  for (const draft of drafts) groups.set(draft.group, [...(groups.get(draft.group) ?? []), draft]);
  return [...groups.values()].filter((group) => !group.some(({ path }) => conflicts.has(path)));
}

export const asChange = ({ path, base, bytes, movedTo }: DraftRow): SavedChange => ({
  path,
  before: base,
  after: bytes,
  movedTo,
});

/** Gives the reason if the group was not written. */
async function writeGroup(
  app: App,
  { projectId, view }: Link,
  group: readonly DraftRow[],
): Promise<string | undefined> {
  for (const { path, bytes } of group) {
    const line = mergeMarkLine(bytes);
    if (line !== undefined) return `${path}: the merge is unfinished, as its mark on line ${line} shows`;
  }
  const changes = group.map(asChange);
  for (const { path } of changes) view.distrust(path);
  try {
    if (await view.folder.save(changes)) await app.workers.library.markSaved(projectId, changes);
    else return `${group[0]?.path}: the disk changed during the save`;
  } catch (error) {
    if (error instanceof FolderUnreachable) throw error;
    return describeError(error).replace(/\.$/, "");
  }
}

/** Gives a sentence for each group that could not be written. */
async function writeGroups(app: App, link: Link, groups: readonly DraftRow[][]): Promise<string[]> {
  const failures: string[] = [];
  for (const group of groups) {
    const reason = await writeGroup(app, link, group);
    const others =
      group.length > 1 ? ` That holds back ${plural(group.length - 1, "more file")} of the same edit.` : "";
    if (reason !== undefined) failures.push(`Not saved: ${reason}.${others}`);
  }
  return failures;
}

/** Writes every edit that is in no conflict, and shows what is left to decide. A copy has only its zip to offer. */
export async function saveChanges(app: App): Promise<void> {
  const { link } = useChanges.of(app).getState();
  if (!link) return showChanges(app);
  await askForAccess(app);
  useChanges.of(app).setState({ isSaving: true });
  try {
    const failures = await exclusively(app, link, async () => {
      await synchronise(app, link);
      const { drafts, conflicts, link: open } = useChanges.of(app).getState();
      const failed = await writeGroups(app, link, open === link ? savableGroups(drafts, conflicts) : []);
      await synchronise(app, link);
      return failed;
    });
    if (useChanges.of(app).getState().conflicts.size > 0) showChanges(app);
    const more =
      failures.length > MOST_NAMED_FAILURES
        ? [`${plural(failures.length - MOST_NAMED_FAILURES, "more edit")} failed too.`]
        : [];
    if (failures.length > 0) throw new Error([...failures.slice(0, MOST_NAMED_FAILURES), ...more].join(" "));
  } catch (error) {
    throw error instanceof FolderUnreachable ? new Error(`Not saved. ${error.message}`) : error;
  } finally {
    useChanges.of(app).setState({ isSaving: false });
  }
}

export const revert = (app: App, { path, base }: DraftRow): Promise<void> =>
  writeFiles(app, `reverting ${path}`, () => ({ [path]: base }));

/** What the user has chosen for a file that changed on both sides. `merged` holds both sides' changes. */
export type Resolution = { keep: "mine" | "disk" } | { keep: "both" | "by-hand"; merged: Uint8Array };

/** Settles a conflict, as a draft on top of the disk's version. Nothing is written until the next save. */
export async function resolveConflict(
  app: App,
  draft: DraftRow,
  onDisk: Uint8Array | null,
  choice: Resolution,
): Promise<void> {
  const { link } = useChanges.of(app).getState();
  if (!link) return;
  const { path, base, group, bytes: mine } = draft;
  const chosen = "merged" in choice ? choice.merged : choice.keep === "mine" ? mine : onDisk;
  const aside = (side: SetAside["side"], bytes: Uint8Array | null) =>
    bytes && choice.keep !== "both" && !sameBytes(bytes, chosen) ? [{ path, side, bytes }] : [];
  await exclusively(app, link, async () => {
    await settle(app, {
      change: { path, before: mine, after: chosen },
      rebased: { before: { path, base, group }, after: { path, base: onDisk, group } },
      setAside: [...aside("mine", mine), ...aside("disk", onDisk)],
      label: choice.keep === "disk" || choice.keep === "by-hand" ? `settling the conflict in ${path}` : undefined,
    });
    await refreshDrafts(app, link.projectId);
  });
}

export const downloadFile = (app: App, path: string, bytes: Uint8Array): void =>
  app.download(fileNameOf(path), blobOf(bytes));

export const downloadSetAside = async (app: App, version: SetAside): Promise<void> =>
  downloadFile(
    app,
    version.path,
    await app.workers.library.setAsideBytes(currentBench(app).session.projectId, version),
  );

export const discardSetAside = (app: App, version: SetAside): Promise<void> =>
  app.workers.library.discardSetAside(currentBench(app).session.projectId, version);
