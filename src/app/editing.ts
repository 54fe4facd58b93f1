import { create } from "zustand";
import { type FileChange, type ProjectEdit, sameBytes, withChanges } from "../model";
import type { ProjectChange } from "../store";
import { sessionWorker } from "../workers/session-client";
import type { Rename } from "../world";
import { notify, withdrawNotice } from "./notices";
import { useScreen } from "./screen";
import { inTurn, saving } from "./session";
import { currentBench, useWorkbench } from "./workbench";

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
  /** The warning that came with it. */
  remark?: string;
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

/** Stores a change and shows the session under the changed project. Call it in turn. */
export async function applyChange(change: ProjectChange): Promise<void> {
  const { project, revision } = await sessionWorker.change(change);
  const bench = currentBench();
  const frame = project && (await sessionWorker.frameAt({ position: bench.world.position, time: bench.world.clock }));
  if (project) useScreen.setState({ preview: undefined });
  useWorkbench.setState({
    bench: {
      ...bench,
      ...frame,
      revision,
      project: project ?? bench.project,
      files: withChanges(bench.files, change.changes),
    },
  });
}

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
  const merges = mergeKey !== undefined && last?.mergeKey === mergeKey && at - last.at < MERGE_WITHIN_MS;
  const step = { ...about, changes: merges ? merged(last.changes, changes) : changes, at };
  useHistory.setState({ done: [...(merges ? done.slice(0, -1) : done), step].slice(-MOST_STEPS), undone: [] });
}

/** Whole files to write, by path; null deletes. A function, because the files are only known once it is the edit's turn. */
type Writes = () => Record<string, Uint8Array | null>;

const changesFor = (writes?: Writes): FileChange[] =>
  Object.entries(writes?.() ?? {}).map(([path, after]) => ({ path, before: bytesOf(path), after }));

/** Replaces whole files as one undoable step. `label` completes "Undo …". */
export function writeFiles(label: string, writes: Writes, mergeKey?: string): Promise<void> {
  return inTurn(() => takeStep({ label, mergeKey }, { changes: changesFor(writes) }));
}

/** Applies edits, and any whole-file `writes` that go with them, as one undoable step. Rejects with the cause. */
export function edit(label: string, edits: ProjectEdit[], writes?: Writes): Promise<void> {
  return inTurn(async () => {
    const spliced = await sessionWorker.splice(edits);
    if (!spliced.ok) throw new Error(spliced.problem);
    const renamed = edits.filter((step) => step.op === "rename");
    const renames = renamesIn(edits);
    const remark = spliced.value.remarks.join("\n");
    await takeStep(
      { label, renamed, renames, remark },
      { changes: [...spliced.value.changes, ...changesFor(writes)], renames },
    );
    keepSelected(renamed);
    if (remark) notify("warning", remark);
  });
}

function travel(from: "done" | "undone", to: "done" | "undone"): Promise<void> {
  return inTurn(async () => {
    const step = useHistory.getState()[from].at(-1);
    if (!step) return;
    // Taken off first: a step that no longer applies must not block those before it.
    useHistory.setState((history) => ({ [from]: history[from].slice(0, -1) }));
    const changes = step.changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
    const renames = step.renames
      ?.toReversed()
      .map(({ kind, from, to }) => ({ kind, from: to, to: from, isUndo: true }));
    await applyChange({ changes, renames });
    const renamed = step.renamed?.map((rename) => ({ ...rename, name: rename.to, to: rename.name })) ?? [];
    keepSelected(renamed);
    if (step.remark) withdrawNotice(step.remark);
    useHistory.setState((history) => ({
      [to]: [...history[to], { label: step.label, changes, renamed, renames, at: 0 }],
    }));
  });
}

export const undo = (): Promise<void> => travel("done", "undone");
export const redo = (): Promise<void> => travel("undone", "done");
