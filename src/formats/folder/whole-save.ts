import { type FileChange, folderOf, sameBytes } from "../../model";
import { saveSteps } from "./save-steps";
import { readChanges, type SavedChange, skillPathAfter, writeChanges } from "./saved-change";

/** What saving needs of a folder, on whichever file system. */
export interface SaveTarget {
  /** Null if there is no such file. */
  read(path: string): Promise<Uint8Array | null>;
  /** False, with nothing written, if the file does not hold `before`. */
  replace(change: FileChange): Promise<boolean>;
  /** Renames a skill's folder, SKILL.md first. Throws if `to` is in the way, unless a move is being taken back. */
  moveFolder(from: string, to: string, isTakingBack: boolean): Promise<void>;
  /** Whether a crash in `replace` can have left the file holding `part`, the start of what was being written. */
  canBeCutShort(change: FileChange, part: Uint8Array): boolean;
  /** The journal lists the changes of the save that is under way. Null if there is none. */
  readJournal(): Promise<Uint8Array | null>;
  writeJournal(journal: Uint8Array | null): Promise<void>;
}

function isCutShort(target: SaveTarget, change: FileChange, held: Uint8Array | null): boolean {
  const isStartOf = (whole: Uint8Array | null): boolean =>
    held !== null && whole !== null && held.length < whole.length && sameBytes(held, whole.subarray(0, held.length));
  return held !== null && (isStartOf(change.after) || isStartOf(change.before)) && target.canBeCutShort(change, held);
}

/** Undefined for a file that cannot be read, which must not keep the others from being put back. */
const tryToRead = (target: SaveTarget, path: string): Promise<Uint8Array | null | undefined> =>
  target.read(path).catch(() => undefined);

/** Puts back what the files held. One that another editor has changed since is left as it is. */
async function takeBack(target: SaveTarget, changes: readonly SavedChange[]): Promise<void> {
  for (const change of changes.toReversed()) {
    const { path, before, after, movedTo } = change;
    const held = await tryToRead(target, skillPathAfter(change));
    if (held === undefined) continue;
    if (movedTo !== undefined) {
      // A folder has moved if its SKILL.md is in the new place.
      if (sameBytes(held, before)) await target.moveFolder(movedTo, folderOf(path), true);
    } else if (!sameBytes(held, before) && (sameBytes(held, after) || isCutShort(target, change, held)))
      await target.replace({ path, before: held, after: before });
  }
}

/** Takes back a save that a crash left unfinished. The page still has its changes, as drafts. */
export async function recoverSave(target: SaveTarget): Promise<void> {
  const journal = await target.readJournal();
  if (journal === null) return;
  // No file is touched before the journal is whole.
  const changes = readChanges(journal) ?? [];
  // With folders on the move, no file tells by itself how far the save got.
  let isUnfinished = changes.some(({ movedTo }) => movedTo !== undefined);
  for (const change of changes) {
    const held = await tryToRead(target, change.path);
    if (held === undefined || sameBytes(held, change.after)) continue;
    isUnfinished ||= sameBytes(held, change.before) || isCutShort(target, change, held);
  }
  if (isUnfinished) await takeBack(target, changes);
  await target.writeJournal(null);
}

/** Makes all of the changes or none. False if a file does not hold its `before`. */
export async function saveWhole(target: SaveTarget, changes: readonly SavedChange[]): Promise<boolean> {
  await recoverSave(target);
  const ordered = await saveSteps(changes, (path) => target.read(path));
  if (!ordered) return false;
  const begun: SavedChange[] = [];
  let isWhole = false;
  try {
    await target.writeJournal(writeChanges(ordered));
    for (const change of ordered) {
      begun.push(change);
      if (change.movedTo !== undefined) await target.moveFolder(folderOf(change.path), change.movedTo, false);
      if (change.movedTo !== undefined || (await target.replace(change))) continue;
      begun.pop();
      return false;
    }
    isWhole = true;
    return true;
  } finally {
    if (!isWhole) await takeBack(target, begun);
    await target.writeJournal(null);
  }
}
