import { sameBytes } from "../model";
import type { DraftRow } from "../store";
import { blobOf } from "../workers/blob-files";
import { libraryWorker } from "../workers/session-client";
import { bytesOf, writeFiles } from "./editing";
import { download } from "./exports";
import { FolderNotAllowed, FolderUnreachable } from "./folder";
import { exclusively, type Link, refreshDrafts, type SetAside, synchronise, useChanges } from "./folder-sync";
import { describeError } from "./notices";
import { showDialog } from "./screen";
import { currentBench, useWorkbench } from "./workbench";

const MOST_NAMED_FAILURES = 3;

export const showChanges = (): void => showDialog("changes");

/** Asks the browser for a picked folder again, if that is what stands in the way. */
export async function askForAccess(): Promise<void> {
  const { trouble } = useChanges.getState();
  if (trouble instanceof FolderNotAllowed) await trouble.ask();
}

/** Gives a line for each file that could not be written. */
async function writeDrafts({ projectId, view }: Link, drafts: readonly DraftRow[]): Promise<string[]> {
  const failures: string[] = [];
  // Deletions come last, so that a moved file is never missing from both places.
  for (const { path, base, bytes } of drafts.toSorted((a, b) => Number(!a.bytes) - Number(!b.bytes))) {
    const change = { path, before: base, after: bytes };
    view.distrust(path);
    try {
      if (await view.folder.write(change)) await libraryWorker.markSaved(projectId, [change]);
    } catch (error) {
      if (error instanceof FolderUnreachable) throw error;
      failures.push(`${path} was not saved: ${describeError(error)}.`);
    }
  }
  return failures;
}

/** Writes every draft that is in no conflict, and shows what is left to decide. A copy has only its zip to offer. */
export async function saveChanges(): Promise<void> {
  const { link } = useChanges.getState();
  if (!link) return showChanges();
  await askForAccess();
  useChanges.setState({ isSaving: true });
  try {
    const failures = await exclusively(link, async () => {
      await synchronise(link);
      const { drafts, conflicts, link: open } = useChanges.getState();
      const failed = await writeDrafts(link, open === link ? drafts.filter(({ path }) => !conflicts.has(path)) : []);
      await synchronise(link);
      return failed;
    });
    if (useChanges.getState().conflicts.size > 0) showChanges();
    const more =
      failures.length > MOST_NAMED_FAILURES ? [`Nor were ${failures.length - MOST_NAMED_FAILURES} more.`] : [];
    if (failures.length > 0) throw new Error([...failures.slice(0, MOST_NAMED_FAILURES), ...more].join(" "));
  } catch (error) {
    throw error instanceof FolderUnreachable ? new Error(`Not saved. ${error.message}`) : error;
  } finally {
    useChanges.setState({ isSaving: false });
  }
}

export const revert = ({ path, base }: DraftRow): Promise<void> =>
  writeFiles(`reverting ${path}`, () => ({ [path]: base }));

/** Settles a conflict on `chosen`, as a draft on top of the disk's version. Nothing is written until the next save. */
export async function resolveConflict(
  { path, base, bytes: mine }: DraftRow,
  onDisk: Uint8Array | null,
  chosen: Uint8Array | null,
): Promise<void> {
  const { link } = useChanges.getState();
  if (!link) return;
  await exclusively(link, async () => {
    await writeFiles(`settling the conflict in ${path}`, () => {
      if (!sameBytes(bytesOf(path), mine)) throw new Error(`${path} has just been changed again. Look once more.`);
      return { [path]: chosen };
    });
    await libraryWorker.markSaved(link.projectId, [{ path, before: base, after: onDisk }]);
    const aside = (side: SetAside["side"], bytes: Uint8Array | null): SetAside[] =>
      bytes && !sameBytes(bytes, chosen) ? [{ id: crypto.randomUUID(), path, side, bytes }] : [];
    useChanges.setState(({ setAside }) => ({
      setAside: [...setAside, ...aside("mine", mine), ...aside("disk", onDisk)],
    }));
    await refreshDrafts(link.projectId);
  });
}

export const downloadFile = (path: string, bytes: Uint8Array): void =>
  download(path.split("/").at(-1) ?? path, blobOf(bytes));

/** With the changes that are not saved yet. It is the way out when storage fails, so it relies on no worker. */
export async function downloadProject(): Promise<void> {
  const { writeZip } = await import("../formats/project/zip");
  const { files, session } = currentBench();
  const name = useWorkbench.getState().library.projects.find(({ id }) => id === session.projectId)?.name ?? "project";
  download(`${name}.zip`, blobOf(writeZip(files)));
}
