import { type FileChange, folderOf, movedPath, sameBytes } from "../../model";
import { isProjectPath, roleOf } from "../project/paths";
import { type Move, movesIn, type SavedChange, skillPathAfter } from "./saved-change";

/** Each folder moves once its new name is free. In a swap, or a change of letter case, one first steps aside. */
function inOrder(moves: readonly Move[]): SavedChange[] {
  const waiting = moves.map(({ skill }) => ({ ...skill, after: skill.before }));
  const isFree = ({ movedTo }: SavedChange): boolean =>
    waiting.every(({ path }) => folderOf(path).toLowerCase() !== movedTo?.toLowerCase());
  const steps: SavedChange[] = [];
  for (let [first] = waiting; first; [first] = waiting) {
    const free = waiting.findIndex(isFree);
    if (free >= 0) steps.push(...waiting.splice(free, 1));
    else {
      const aside = { ...first, movedTo: `${folderOf(first.path)}.worldbench-move` };
      steps.push(aside);
      waiting.splice(0, 1);
      waiting.push({ ...first, path: skillPathAfter(aside) });
    }
  }
  return steps;
}

/** What to do to the disk, in order. Undefined if a file does not hold its `before`. */
export async function saveSteps(
  asked: readonly SavedChange[],
  read: (path: string) => Promise<Uint8Array | null>,
): Promise<SavedChange[] | undefined> {
  const moves = movesIn(asked);
  const back = moves.map(({ from, to }) => ({ from: to, to: from }));
  const leaves = (path: string): boolean => movedPath(path, moves) !== path;
  const arrives = (path: string): boolean => movedPath(path, back) !== path;
  // A session that lies in a skill's folder is never written, and only goes along.
  const changes = asked.filter(({ path }) => isProjectPath(path) || !(leaves(path) || arrives(path)));
  for (const { path, before } of changes) if (!sameBytes(await read(path), before)) return undefined;

  const wanted = new Map(changes.map(({ path, after }) => [path, after]));
  const [early, late]: [FileChange[], FileChange[]] = [[], []];
  for (const path of new Set([...wanted.keys(), ...changes.map((change) => movedPath(change.path, moves))])) {
    const held = await read(path);
    const after = wanted.has(path) ? (wanted.get(path) ?? null) : held;
    const source = movedPath(path, back);
    const before = arrives(path) ? await read(source) : leaves(path) ? null : held;
    // What a deleted skill still has in the folder makes room.
    if (arrives(path) && !leaves(path) && held && wanted.has(path)) early.push({ path, before: held, after: null });
    if (sameBytes(before, after)) continue;
    if (after === null && arrives(path)) early.push({ path: source, before, after });
    else late.push({ path, before, after });
  }
  const isSkill = ({ path }: FileChange): number => Number(roleOf(path) === "skill");
  // Deletions come last, so that a moved file is never missing from both places.
  return [
    ...early.toSorted((a, b) => isSkill(a) - isSkill(b)),
    ...inOrder(moves),
    ...late.toSorted((a, b) => Number(!a.after) - Number(!b.after)),
  ];
}
