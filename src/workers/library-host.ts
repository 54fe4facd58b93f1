import { detectSession, readSession, SESSION_HEAD_BYTES, streamEventLog } from "../formats";
import {
  type Diagnostic,
  type FileChange,
  formatBytes,
  type Instant,
  LIMITS,
  type ProjectFile,
  type WorldEvent,
} from "../model";
import * as store from "../store";

export interface Imported {
  session: store.SessionRow;
  diagnostics: Diagnostic[];
}

async function* chunksOf(blob: Blob): AsyncGenerator<Uint8Array> {
  const reader = blob.stream().getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

/** Adds, renames and removes projects and sessions. */
export class LibraryHost {
  readonly #database: store.Database;
  #isCancelled = false;

  constructor(database: store.Database) {
    this.#database = database;
  }

  async watch(onChange: (library: store.Library) => void): Promise<void> {
    await store.removeAbandonedImports(this.#database);
    store.watchLibrary(this.#database, (library) => void onChange(library));
  }

  read(): Promise<store.Library> {
    return store.readLibrary(this.#database);
  }

  addProject(name: string, origin: store.ProjectOrigin, files: ProjectFile[]): Promise<store.ProjectRow> {
    return store.addProject(this.#database, { name, origin }, files);
  }

  async drafts(projectId: string): Promise<store.DraftRow[]> {
    const project = await this.#database.projects.get(projectId);
    return project ? store.readDrafts(this.#database, project) : [];
  }

  async markSaved(projectId: string, saved: FileChange[]): Promise<void> {
    const project = await this.#database.projects.get(projectId);
    if (project) await store.markSaved(this.#database, project, saved);
  }

  async rename(table: "projects" | "sessions", id: string, name: string): Promise<void> {
    await this.#database.table(table).update(id, { name });
  }

  removeProject(id: string): Promise<void> {
    return store.removeProject(this.#database, id);
  }

  removeSession(id: string): Promise<void> {
    return store.removeSession(this.#database, id);
  }

  /** The first tick fixes the log's first time, from which initial values age. */
  async addSession(projectId: string, name: string, at: Instant): Promise<store.SessionRow> {
    return store.addSession(this.#database, await this.#newSession(projectId, name), [{ at, type: "tick" }]);
  }

  async importSession(
    projectId: string,
    name: string,
    blob: Blob,
    onProgress: (fraction: number) => void,
  ): Promise<Imported> {
    this.#isCancelled = false;
    const diagnostics: Diagnostic[] = [];
    const batches = this.#batchesOf(name, blob, diagnostics, onProgress);
    const session = await store.importSession(
      this.#database,
      await this.#newSession(projectId, name),
      { name, blob },
      batches,
    );
    return { session, diagnostics };
  }

  cancelImport(): void {
    this.#isCancelled = true;
  }

  async #newSession(projectId: string, name: string): Promise<{ projectId: string; name: string; revision: string }> {
    const project = await this.#database.projects.get(projectId);
    if (!project) throw new Error("This project has been deleted, perhaps in another tab.");
    return { projectId, name, revision: project.revision };
  }

  async *#batchesOf(
    path: string,
    blob: Blob,
    diagnostics: Diagnostic[],
    onProgress: (fraction: number) => void,
  ): AsyncGenerator<WorldEvent[]> {
    const isLog = detectSession(new Uint8Array(await blob.slice(0, SESSION_HEAD_BYTES).arrayBuffer())) === "event-log";
    const limit = isLog ? LIMITS.streamedRecordingBytes : LIMITS.wholeRecordingBytes;
    if (blob.size > limit)
      throw new Error(`${path} is ${formatBytes(blob.size)}, over the limit of ${formatBytes(limit)}.`);
    if (!isLog) {
      const read = readSession({ path, bytes: new Uint8Array(await blob.arrayBuffer()) });
      if (!read.ok) throw new Error(`${path} was not opened: ${read.problem}.`);
      diagnostics.push(...read.value.diagnostics);
      yield read.value.events;
      return;
    }
    for await (const batch of streamEventLog(path, chunksOf(blob))) {
      if (this.#isCancelled) throw new Error(`The import of ${path} was cancelled. Nothing was kept.`);
      if (batch.refusal !== undefined) throw new Error(`${path} was not opened: ${batch.refusal}.`);
      for (const diagnostic of batch.diagnostics) diagnostics.push(diagnostic);
      onProgress(batch.bytesRead / blob.size);
      yield batch.events;
    }
  }
}
