import { create } from "zustand";
import { type FileChange, type FolderMove, movedPath, type ProjectEdit, sameBytes, withChanges } from "../../model";
import type { ProjectChange, Rebase } from "../../store";
import { sessionWorker } from "../../workers/session/session-client";
import type { Rename } from "../../world";
import { mergeLines } from "../folder/merge";
import { catchUpNow, inTurn, saving } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { notify, withdrawNotice } from "../shell/notices";
import { useScreen } from "../shell/screen";
import { useStorage } from "../storage/storage";
import { whileUnstored } from "../storage/unstored";

type Renamed = Pick<Extract<ProjectEdit, { op: "rename" }>, "kind" | "name" | "to">;

/** One step of the history that the canvas, the forms and the text editor share. */
interface Step {
  label: string;
  changes: FileChange[];
  /** Steps with the same key, made in quick succession, merge: a burst of typing is undone at once. */
  mergeKey?: string;
  at: number;
  renamed?: Renamed[];
  renames?: Rename[];
  moves?: FolderMove[];
  /** The warning that came with it. */
  remark?: string;
  /** Of a step that settles a conflict. Undoing it brings the conflict back. */
  rebased?: { before: Rebase; after: Rebase };
}

export const useHistory = create<{ done: Step[]; undone: Step[] }>(() => ({ done: [], undone: [] }));

const MOST_STEPS = 200;
const MERGE_WITHIN_MS = 1500;

useWorkbench.subscribe(({ bench }, before) => {
  if (bench?.session.projectId === before.bench?.session.projectId) return;
  for (const { remark } of useHistory.getState().done) if (remark) withdrawNotice(remark);
  useHistory.setState({ done: [], undone: [] });
});

export const bytesOf = (path: string): Uint8Array | null =>
  currentBench().files.find((file) => file.path === path)?.bytes ?? null;

/** Tabs edit one at a time, each on top of what the others have stored, so that no edit is refused for being late. */
export function inEditTurn<T>(work: () => Promise<T>): Promise<T> {
  return inTurn(async () => {
    // No other tab can see a project that is only in memory, and a tab that has lost its storage can read nothing.
    if (useStorage.getState().state.kind !== "stored") return work();
    const onTop = (): Promise<T> => catchUpNow().then(work);
    const lock = `worldbench.edit:${currentBench().session.projectId}`;
    return globalThis.navigator?.locks?.request(lock, onTop) ?? onTop();
  });
}

const asEdit = (work: () => Promise<void>): Promise<void> => whileUnstored(inEditTurn(work));

/** Stores a change and shows the session under the changed project. Call it in an edit's turn. */
export async function applyChange(change: ProjectChange): Promise<void> {
  const { project, revision } = await sessionWorker.change(change);
  const bench = currentBench();
  const frame = project && (await sessionWorker.frameAt({ position: bench.world.position, time: bench.world.clock }));
  if (project) useScreen.setState({ preview: undefined });
  const { openFile } = useScreen.getState();
  const file = openFile && movedPath(openFile.file, change.moves ?? []);
  useWorkbench.setState({
    bench: {
      ...bench,
      ...frame,
      revision,
      project: project ?? bench.project,
      files: withChanges(bench.files, change.changes),
    },
  });
  if (openFile && file && file !== openFile.file) useScreen.setState({ openFile: { ...openFile, file } });
}

/** False if another editor came between the two: as one step, they would take its change along when undone. */
const followsOn = (earlier: readonly FileChange[], later: readonly FileChange[]): boolean =>
  later.every(({ path, before }) => earlier.every((change) => change.path !== path || sameBytes(change.after, before)));

function merged(earlier: readonly FileChange[], later: readonly FileChange[]): FileChange[] {
  const byPath = new Map(earlier.map((change) => [change.path, change]));
  for (const change of later) byPath.set(change.path, { ...(byPath.get(change.path) ?? change), after: change.after });
  return [...byPath.values()];
}

/** What edits do to the names of skills and facts, which sessions need in order to read their old events. */
const renamesIn = (edits: readonly ProjectEdit[]): Rename[] =>
  edits.flatMap((step): Rename[] => {
    if (step.op === "convert" || (step.kind !== "skill" && step.kind !== "fact")) return [];
    const { kind, name } = step;
    if (step.op === "rename") return [{ kind, from: name, to: step.to }];
    if (step.op === "remove") return [{ kind, from: name }];
    // Declaring a fact does not make it a new one.
    if (kind === "fact") return [];
    return step.op === "add" || step.op === "duplicate" ? [{ kind, to: step.op === "add" ? name : step.as }] : [];
  });

function keepSelected(renamed: readonly Renamed[]): void {
  const { selection } = useScreen.getState();
  const followed = renamed.find(({ kind, name }) => kind === selection?.kind && name === selection.id);
  if (selection && followed) useScreen.setState({ selection: { ...selection, id: followed.to } });
}

async function takeStep(about: Omit<Step, "changes" | "at">, change: ProjectChange): Promise<void> {
  const { mergeKey } = about;
  const changes = change.changes.filter(({ before, after }) => !sameBytes(before, after));
  if (changes.length === 0) return;
  await saving(() => applyChange({ ...change, changes }), true);
  const { done } = useHistory.getState();
  const [last, at] = [done.at(-1), performance.now()];
  const isBurst = mergeKey !== undefined && last?.mergeKey === mergeKey && at - last.at < MERGE_WITHIN_MS;
  const merges = isBurst && followsOn(last.changes, changes);
  const step = { ...about, changes: merges ? merged(last.changes, changes) : changes, at };
  useHistory.setState({ done: [...(merges ? done.slice(0, -1) : done), step].slice(-MOST_STEPS), undone: [] });
}

/** Whole files to write, by path; null deletes. A function, because the files are only known once it is the edit's turn. */
type Writes = () => Record<string, Uint8Array | null>;

const changesFor = (writes?: Writes): FileChange[] =>
  Object.entries(writes?.() ?? {}).map(([path, after]) => ({ path, before: bytesOf(path), after }));

/** Replaces whole files as one undoable step. `label` completes "Undo …". */
export function writeFiles(label: string, writes: Writes, mergeKey?: string): Promise<void> {
  return asEdit(() => takeStep({ label, mergeKey }, { changes: changesFor(writes) }));
}

/** Applies edits, and any whole-file `writes` that go with them, as one undoable step. Rejects with the cause. */
export function edit(label: string, edits: ProjectEdit[], writes?: Writes): Promise<void> {
  return asEdit(async () => {
    const spliced = await sessionWorker.splice(edits);
    if (!spliced.ok) throw new Error(spliced.problem);
    const renamed = edits.filter((step) => step.op === "rename");
    const renames = renamesIn(edits);
    const { moves } = spliced.value;
    const remark = spliced.value.remarks.join("\n");
    await takeStep(
      { label, renamed, renames, moves, remark },
      { changes: [...spliced.value.changes, ...changesFor(writes)], renames, moves },
    );
    keepSelected(renamed);
    if (remark) notify("warning", remark);
  });
}

/** How a conflict in one file ends. */
interface Settlement {
  change: FileChange;
  rebased: NonNullable<Step["rebased"]>;
  setAside: ProjectChange["setAside"];
  /** Completes "Undo …". Without one it is no step: like any change from the disk, it stays when mine are undone. */
  label?: string;
}

export function settle({ change, rebased, setAside, label }: Settlement): Promise<void> {
  return asEdit(async () => {
    if (!sameBytes(bytesOf(change.path), change.before))
      throw new Error(`${change.path} has just been changed again. Look once more.`);
    const stored = { changes: [change], rebase: rebased.after, setAside };
    if (label !== undefined) return takeStep({ label, rebased }, stored);
    await saving(() => applyChange(stored), true);
    useHistory.setState({ undone: [] });
  });
}

/** Takes one change out of its file as that is now, and keeps what others have changed. Undefined if they overlap. */
function reversed({ path, before, after }: FileChange): FileChange | undefined {
  const held = bytesOf(path);
  if (sameBytes(held, after) || sameBytes(held, before)) return { path, before: held, after: before };
  const without = before && after && held && mergeLines(after, before, held);
  return without ? { path, before: held, after: without } : undefined;
}

function travel(from: "done" | "undone", to: "done" | "undone"): Promise<void> {
  const verb = from === "done" ? "undone" : "redone";
  return asEdit(async () => {
    const step = useHistory.getState()[from].at(-1);
    if (!step) return;
    if (currentBench().recordedUnder === "shown")
      throw new Error(`Nothing was ${verb}: the project is shown as recorded. Switch to the current project first.`);
    const takeOff = (): void => useHistory.setState((history) => ({ [from]: history[from].slice(0, -1) }));
    const changes = step.changes.map((change) => {
      const reverse = reversed(change);
      if (reverse) return reverse;
      // A step that cannot be taken must not block those before it.
      takeOff();
      throw new Error(
        `Nothing was ${verb}, in any file: another editor has since changed the same lines of ${change.path}. “${step.label}” is dropped from the history.`,
      );
    });
    const rebased = step.rebased && { before: step.rebased.after, after: step.rebased.before };
    const renames = step.renames
      ?.toReversed()
      .map(({ kind, from, to }) => ({ kind, from: to, to: from, isUndo: true }));
    const moves = step.moves?.map(({ from, to }) => ({ from: to, to: from }));
    await saving(() => applyChange({ changes, renames, moves, rebase: rebased?.after }), true);
    takeOff();
    const renamed = step.renamed?.map((rename) => ({ ...rename, name: rename.to, to: rename.name })) ?? [];
    keepSelected(renamed);
    if (step.remark) withdrawNotice(step.remark);
    const back = { label: step.label, changes, renamed, renames, moves, rebased, at: 0 };
    useHistory.setState((history) => ({ [to]: [...history[to], back] }));
  });
}

export const undo = (): Promise<void> => travel("done", "undone");
export const redo = (): Promise<void> => travel("undone", "done");
