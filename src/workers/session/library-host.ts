import { type ProxyMarked, proxy } from "comlink";
import type { SharedSession, SkillResources } from "../../formats";
import type { FileChange, ProjectFile, WorldEvent } from "../../model";
import * as store from "../../store";
import { bytesOfBlob, type OfferedFile } from "../blob-files";
import type { Importer } from "./import-recording";
import { type OnProgress, paced } from "./open-session";

type WatchingPace = "each-change" | "now-and-then";

const SLOW_WATCH_MS = 2000;

/** Adds, renames and removes projects and sessions. */
export class LibraryHost {
  readonly #database: store.Database;
  readonly #cache: store.SessionCache | undefined;
  #onChange: ((library: store.Library) => void) | undefined;
  #pace: WatchingPace = "each-change";
  #stopWatching: (() => void) | undefined;

  constructor(database: store.Database, cache?: store.SessionCache) {
    this.#cache = cache;
    this.#database = database;
  }

  async watch(onChange: (library: store.Library) => void): Promise<void> {
    await store.removeAbandonedSessions(this.#database);
    void this.#cache?.sweep();
    this.#onChange = (library) => void onChange(library);
    this.setWatchingPace(this.#pace);
  }

  /** Telling of every change reads the whole library each time, which would be most of the work of importing many files. */
  setWatchingPace(pace: WatchingPace): void {
    this.#pace = pace;
    this.#stopWatching?.();
    const onChange = this.#onChange;
    if (!onChange) return;
    if (pace === "each-change") this.#stopWatching = store.watchLibrary(this.#database, onChange);
    else {
      const timer = setInterval(() => this.read().then(onChange), SLOW_WATCH_MS);
      this.#stopWatching = () => clearInterval(timer);
    }
  }

  read(): Promise<store.Library> {
    return store.readLibrary(this.#database);
  }

  addProject(name: string, origin: store.ProjectOrigin, files: ProjectFile[]): Promise<store.ProjectRow> {
    return store.addProject(this.#database, { name, origin }, files);
  }

  async holdsShipped(shipped: store.ShippedFile): Promise<boolean> {
    return (await store.projectsHolding(this.#database, shipped)).length > 0;
  }

  replaceShipped(shipped: store.ShippedFile, bytes: Uint8Array): Promise<void> {
    return store.replaceShipped(this.#database, shipped, bytes);
  }

  async drafts(projectId: string): Promise<store.DraftRow[]> {
    const project = await this.#database.projects.get(projectId);
    return project ? store.readDrafts(this.#database, project) : [];
  }

  async markSaved(projectId: string, saved: FileChange[]): Promise<void> {
    const project = await this.#database.projects.get(projectId);
    if (project) await store.markSaved(this.#database, project, saved);
  }

  /** Whichever revision the open session is shown under. */
  async currentFiles(projectId: string): Promise<ProjectFile[]> {
    const { revision } = await store.projectRow(this.#database, projectId);
    return store.readMigratedRevision(this.#database, projectId, revision);
  }

  keepResources(projectId: string, { files, leftOut }: SkillResources): Promise<void> {
    return store.keepResources(this.#database, projectId, files, leftOut);
  }

  async resources(projectId: string): Promise<SkillResources> {
    const { resources } = await store.projectRow(this.#database, projectId);
    const files = resources ? await store.readRevision(this.#database, projectId, resources.revision) : [];
    return { files, leftOut: resources?.leftOut ?? [] };
  }

  async setAsideBytes(projectId: string, { path, hash }: store.SetAside): Promise<Uint8Array> {
    const content = await this.#database.contents.get([projectId, hash]);
    if (!content) throw new Error(`That version of ${path} has been discarded.`);
    return content.bytes;
  }

  discardSetAside(projectId: string, version: store.SetAside): Promise<void> {
    return store.discardSetAside(this.#database, projectId, version);
  }

  async rename(table: "projects" | "sessions", id: string, name: string): Promise<void> {
    await this.#database.table(table).update(id, { name });
  }

  /** Makes a built-in lesson's project one of the user's own. */
  async keepAsCopy(id: string, name: string): Promise<void> {
    await this.#database.projects.update(id, { name, origin: { kind: "copy" } });
  }

  /** Whether a recording was imported into the project from anywhere but its own files. */
  async holdsOutsideRecording(projectId: string): Promise<boolean> {
    const { revision } = await store.projectRow(this.#database, projectId);
    const own = (await this.#database.revisions.get([projectId, revision]))?.files.map(({ path }) => path) ?? [];
    const recordings = await this.#database.recordings.where({ projectId }).toArray();
    return recordings.some(({ paths }) => paths.some((path) => !own.includes(path)));
  }

  async removeProject(id: string): Promise<void> {
    await store.removeProject(this.#database, id);
    await this.#cache?.sweep();
  }

  async removeSession(id: string): Promise<void> {
    await store.removeSession(this.#database, id);
    await this.#cache?.sweep();
  }

  async addSession(
    projectId: string,
    name: string,
    events: WorldEvent[],
    marks: Pick<store.SessionRow, "isShared" | "isUntimed"> = { isShared: false },
    onProgress?: OnProgress,
  ): Promise<store.SessionRow> {
    const { revision } = await store.projectRow(this.#database, projectId);
    return store.addSession(this.#database, { projectId, name, revision, ...marks }, events, paced(onProgress));
  }

  async addSharedSession(
    projectId: string,
    { name, log, isUntimed }: SharedSession<Blob>,
    onProgress: OnProgress,
  ): Promise<store.SessionRow> {
    const { readSharedLog } = await import("../../formats/share/package");
    const events = readSharedLog(await bytesOfBlob(log));
    if (!events.ok) throw new Error(events.problem);
    return this.addSession(
      projectId,
      name,
      events.value,
      { isShared: true, ...(isUntimed && { isUntimed }) },
      onProgress,
    );
  }

  /** A session of the project as it is now that holds exactly these events. */
  async sessionWithLog(projectId: string, events: WorldEvent[]): Promise<store.SessionRow | undefined> {
    const { revision } = await store.projectRow(this.#database, projectId);
    const wanted = JSON.stringify(events);
    for (const session of (await this.read()).sessions) {
      if (session.projectId !== projectId || session.revision !== revision || session.length !== events.length)
        continue;
      const stored: WorldEvent[] = [];
      for await (const chunk of store.readEvents(this.#database, session.id)) stored.push(...chunk);
      if (JSON.stringify(stored) === wanted) return session;
    }
  }

  /** For recordings that are offered together. The caller releases it. */
  async importer(): Promise<Importer & ProxyMarked> {
    return proxy(new (await import("./import-recording")).Importer(this.#database, this.#cache));
  }

  /** The files of the project's recordings, with when they were imported. */
  async recordedFiles(projectId: string): Promise<(OfferedFile & { importedAt: number })[]> {
    const held = await (await import("./held-recordings")).heldRecordings(this.#database, projectId);
    return held.flatMap(({ files, sessions }) =>
      files.map((file) => ({ ...file, importedAt: sessions[0]?.createdAt ?? 0 })),
    );
  }
}
