import {
  type FileChange,
  type FolderMove,
  familyOf,
  movedPath,
  type ProjectEdit,
  sameBytes,
  withChanges,
} from "../../model";
import type { ProjectChange, Rebase } from "../../store";
import { type Rename, renamesIn } from "../../world";
import type { App } from "../app";
import { appStore } from "../app-store";
import { catchUpNow, followCatchingUp, inTurn, saving } from "../session/actions";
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

export const useHistory = appStore<{ done: Step[]; undone: Step[] }>(() => ({ done: [], undone: [] }));

const MOST_STEPS = 200;
const MERGE_WITHIN_MS = 1500;

/** Empties the undo history when another project opens. */
export function keepHistoryPerProject(app: App): void {
  useWorkbench.of(app).subscribe(({ bench }, before) => {
    if (bench?.session.projectId === before.bench?.session.projectId) return;
    for (const { remark } of useHistory.of(app).getState().done) if (remark) withdrawNotice(app, remark);
    useHistory.of(app).setState({ done: [], undone: [] });
  });
}

export const bytesOf = (app: App, path: string): Uint8Array | null =>
  currentBench(app).files.find((file) => file.path === path)?.bytes ?? null;

/** Tabs edit one at a time, each on top of what the others have stored, so that no edit is refused for being late. */
export function inEditTurn<T>(app: App, work: () => Promise<T>): Promise<T> {
  return inTurn(app, async () => {
    // No other tab can see a project that is only in memory, and a tab that has lost its storage can read nothing.
    if (useStorage.of(app).getState().state.kind !== "stored") return work();
    const onTop = (): Promise<T> => catchUpNow(app).then(work);
    const lock = `worldbench.edit:${currentBench(app).session.projectId}`;
    return globalThis.navigator?.locks?.request(lock, onTop) ?? onTop();
  });
}

const asEdit = (app: App, work: () => Promise<void>): Promise<void> => whileUnstored(app, inEditTurn(app, work));

/** Stores a change and shows the session under the changed project. Call it in an edit's turn. */
export async function applyChange(app: App, change: ProjectChange): Promise<void> {
  const { project, revision } = await app.workers.session.change(change);
  const bench = currentBench(app);
  const playhead = bench.catchingUpTo ?? { position: bench.world.position, time: bench.world.clock };
  const frame = project && (await app.workers.session.frameAt(playhead));
  if (project) useScreen.of(app).setState({ preview: undefined });
  const { openFile } = useScreen.of(app).getState();
  const file = openFile && movedPath(openFile.file, change.moves ?? []);
  useWorkbench.of(app).setState({
    bench: {
      ...bench,
      ...frame,
      revision,
      ...(project && (bench.own ? { own: project } : { project })),
      files: withChanges(bench.files, change.changes),
    },
  });
  followCatchingUp(app);
  if (openFile && file && file !== openFile.file) useScreen.of(app).setState({ openFile: { ...openFile, file } });
}

/** False if another editor came between the two: as one step, they would take its change along when undone. */
const followsOn = (earlier: readonly FileChange[], later: readonly FileChange[]): boolean =>
  later.every(({ path, before }) => earlier.every((change) => change.path !== path || sameBytes(change.after, before)));

function merged(earlier: readonly FileChange[], later: readonly FileChange[]): FileChange[] {
  const byPath = new Map(earlier.map((change) => [change.path, change]));
  for (const change of later) byPath.set(change.path, { ...(byPath.get(change.path) ?? change), after: change.after });
  return [...byPath.values()];
}

function keepSelected(app: App, renamed: readonly Renamed[]): void {
  const { selection } = useScreen.of(app).getState();
  // A family that is declared as `at:{parcel}` is selected as `at:*`.
  const idOf = (name: string): string => (selection?.kind === "fact" ? familyOf(name) : name);
  const followed = renamed.find(({ kind, name }) => kind === selection?.kind && idOf(name) === selection.id);
  if (selection && followed) useScreen.of(app).setState({ selection: { ...selection, id: idOf(followed.to) } });
}

async function takeStep(app: App, about: Omit<Step, "changes" | "at">, change: ProjectChange): Promise<void> {
  const { mergeKey } = about;
  const changes = change.changes.filter(({ before, after }) => !sameBytes(before, after));
  if (changes.length === 0) return;
  await saving(app, () => applyChange(app, { ...change, changes }), true);
  const { done } = useHistory.of(app).getState();
  const [last, at] = [done.at(-1), app.clock.elapsedMs()];
  const isBurst = mergeKey !== undefined && last?.mergeKey === mergeKey && at - last.at < MERGE_WITHIN_MS;
  const merges = isBurst && followsOn(last.changes, changes);
  const step = { ...about, changes: merges ? merged(last.changes, changes) : changes, at };
  useHistory.of(app).setState({ done: [...(merges ? done.slice(0, -1) : done), step].slice(-MOST_STEPS), undone: [] });
}

/** Whole files to write, by path; null deletes. A function, because the files are only known once it is the edit's turn. */
type Writes = () => Record<string, Uint8Array | null>;

const changesFor = (app: App, writes?: Writes): FileChange[] =>
  Object.entries(writes?.() ?? {}).map(([path, after]) => ({ path, before: bytesOf(app, path), after }));

/** Replaces whole files as one undoable step. `label` completes "Undo …". */
export function writeFiles(app: App, label: string, writes: Writes, mergeKey?: string): Promise<void> {
  return asEdit(app, () => takeStep(app, { label, mergeKey }, { changes: changesFor(app, writes) }));
}

/** Applies edits, and any whole-file `writes` that go with them, as one undoable step. Rejects with the cause. */
export function edit(app: App, label: string, edits: ProjectEdit[], writes?: Writes): Promise<void> {
  return asEdit(app, async () => {
    const spliced = await app.workers.session.splice(edits);
    if (!spliced.ok) throw new Error(spliced.problem);
    const renamed = edits.filter((step) => step.op === "rename");
    const renames = renamesIn(edits);
    const { moves } = spliced.value;
    const remark = spliced.value.remarks.join("\n");
    await takeStep(
      app,
      { label, renamed, renames, moves, remark },
      { changes: [...spliced.value.changes, ...changesFor(app, writes)], renames, moves },
    );
    keepSelected(app, renamed);
    if (remark) notify(app, "warning", remark);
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

export function settle(app: App, { change, rebased, setAside, label }: Settlement): Promise<void> {
  return asEdit(app, async () => {
    if (!sameBytes(bytesOf(app, change.path), change.before))
      throw new Error(`${change.path} has just been changed again. Look once more.`);
    const stored = { changes: [change], rebase: rebased.after, setAside };
    if (label !== undefined) return takeStep(app, { label, rebased }, stored);
    await saving(app, () => applyChange(app, stored), true);
    useHistory.of(app).setState({ undone: [] });
  });
}

/** Takes one change out of its file as that is now, and keeps what others have changed. Undefined if they overlap. */
async function reversed(app: App, { path, before, after }: FileChange): Promise<FileChange | undefined> {
  const held = bytesOf(app, path);
  if (sameBytes(held, after) || sameBytes(held, before)) return { path, before: held, after: before };
  const without = before && after && held && (await import("../folder/merge")).mergeLines(after, before, held);
  return without ? { path, before: held, after: without } : undefined;
}

function travel(app: App, from: "done" | "undone", to: "done" | "undone"): Promise<void> {
  const verb = from === "done" ? "undone" : "redone";
  return asEdit(app, async () => {
    const step = useHistory.of(app).getState()[from].at(-1);
    if (!step) return;
    if (currentBench(app).recordedUnder === "shown")
      throw new Error(`Nothing was ${verb}: the project is shown as recorded. Switch to the current project first.`);
    const takeOff = (): void => useHistory.of(app).setState((history) => ({ [from]: history[from].slice(0, -1) }));
    const changes: FileChange[] = [];
    for (const change of step.changes) {
      const reverse = await reversed(app, change);
      if (!reverse) {
        // A step that cannot be taken must not block those before it.
        takeOff();
        throw new Error(
          `Nothing was ${verb}, in any file: another editor has since changed the same lines of ${change.path}. “${step.label}” is dropped from the history.`,
        );
      }
      changes.push(reverse);
    }
    const rebased = step.rebased && { before: step.rebased.after, after: step.rebased.before };
    const renames = step.renames
      ?.toReversed()
      .map((rename) => ({ ...rename, from: rename.to, to: rename.from, isUndo: true }));
    const moves = step.moves?.map(({ from, to }) => ({ from: to, to: from }));
    await saving(app, () => applyChange(app, { changes, renames, moves, rebase: rebased?.after }), true);
    takeOff();
    const renamed = step.renamed?.map((rename) => ({ ...rename, name: rename.to, to: rename.name })) ?? [];
    keepSelected(app, renamed);
    if (step.remark) withdrawNotice(app, step.remark);
    const back = { label: step.label, changes, renamed, renames, moves, rebased, at: 0 };
    useHistory.of(app).setState((history) => ({ [to]: [...history[to], back] }));
  });
}

export const undo = (app: App): Promise<void> => travel(app, "done", "undone");
export const redo = (app: App): Promise<void> => travel(app, "undone", "done");
