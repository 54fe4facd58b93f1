import { type FileChange, type ProjectFile, sameBytes } from "../../model";
import type { DraftRow } from "../../store";

interface Reconciled {
  /** Changes on the disk to files that the page has not changed. */
  incoming: FileChange[];
  /** Drafts that the disk already holds. */
  settled: FileChange[];
  /** By path, what the disk holds of each file that changed on both sides; null if it was deleted there. */
  conflicts: Map<string, Uint8Array | null>;
}

/** Pairs known to be equal, so that an edit does not have every other file compared again. */
const twins = new WeakMap<Uint8Array, Uint8Array>();

function isUnchanged(held: Uint8Array | null, onDisk: Uint8Array | null): boolean {
  if (!held || !onDisk) return held === onDisk;
  if (twins.get(held) !== onDisk && !sameBytes(held, onDisk)) return false;
  twins.set(held, onDisk);
  return true;
}

/** Compares the page's files with the disk's. The disk wins wherever there is no draft. */
export function reconcile(
  files: readonly ProjectFile[],
  drafts: readonly DraftRow[],
  disk: ReadonlyMap<string, Uint8Array>,
): Reconciled {
  const { incoming, settled, conflicts }: Reconciled = { incoming: [], settled: [], conflicts: new Map() };
  const held = new Map(files.map(({ path, bytes }) => [path, bytes]));
  const undrafted = new Set([...held.keys(), ...disk.keys()]);
  for (const { path, bytes, base } of drafts) {
    undrafted.delete(path);
    const onDisk = disk.get(path) ?? null;
    if (sameBytes(onDisk, bytes)) settled.push({ path, before: base, after: onDisk });
    else if (!sameBytes(onDisk, base)) conflicts.set(path, onDisk);
  }
  for (const path of undrafted) {
    const [before, after] = [held.get(path) ?? null, disk.get(path) ?? null];
    if (!isUnchanged(before, after)) incoming.push({ path, before, after });
  }
  return { incoming, settled, conflicts };
}
