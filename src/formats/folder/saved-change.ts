import { type FileChange, type FolderMove, folderOf } from "../../model";
import { roleOf } from "../project/paths";
import { readFrames, writeFrames } from "./frames";

/**
 * A change to save. On a SKILL.md, `movedTo` says that its folder moves there with everything in it, which includes
 * files that the page has never read. As a step of a save, it stands for that move alone.
 */
export interface SavedChange extends FileChange {
  movedTo?: string;
}

export type Move = FolderMove & { skill: SavedChange };

export const skillPathAfter = ({ path, movedTo }: SavedChange): string =>
  movedTo === undefined ? path : movedTo + path.slice(folderOf(path).length);

/** A move counts only while the skill is still to arrive: it may have been deleted or reverted since. */
export function movesIn(changes: readonly SavedChange[]): Move[] {
  return changes.flatMap((skill) => {
    const { path, before, movedTo } = skill;
    if (movedTo === undefined || before === null || roleOf(path) !== "skill") return [];
    const arrives = changes.some((other) => other.path === skillPathAfter(skill) && other.after !== null);
    return arrives ? [{ from: folderOf(path), to: movedTo, skill }] : [];
  });
}

/** Changes as bytes, for the journal and for a request. A last, empty frame shows that they are all there. */
export const writeChanges = (changes: readonly SavedChange[]): Uint8Array =>
  writeFrames([
    ...changes.flatMap(({ path, movedTo, before, after }) => [
      new TextEncoder().encode(movedTo ? `${path}\0${movedTo}` : path),
      before,
      after,
    ]),
    null,
  ]);

/** Undefined if they are cut short. */
export function readChanges(bytes: Uint8Array): SavedChange[] | undefined {
  const frames = readFrames(bytes);
  if (frames.length % 3 !== 1 || frames.pop() !== null) return undefined;
  return Array.from({ length: frames.length / 3 }, (_, index) => {
    const [paths, before = null, after = null] = frames.slice(index * 3, index * 3 + 3);
    const [path = "", movedTo] = new TextDecoder().decode(paths ?? undefined).split("\0");
    return { path, before, after, ...(movedTo && { movedTo }) };
  });
}
