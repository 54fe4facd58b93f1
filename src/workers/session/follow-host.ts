import type { GrowingRecording } from "../../formats";
import { UndecodableRecording } from "../../formats/session/unusable-recording";
import type { Diagnostic, WorldEvent } from "../../model";
import * as store from "../../store";
import { asRecordingFile, type OfferedFile } from "../blob-files";

/** Finds the sessions of files that the command served, and reads what such files gain. */
export class FollowHost {
  readonly #database: store.Database;
  #followed: { recordingId: string; reader: GrowingRecording } | undefined;

  constructor(database: store.Database) {
    this.#database = database;
  }

  /** The first episode of the latest import whose main file was a `File` of this name. The store keeps that name. */
  async find(stamp: string, projectId?: string): Promise<string | undefined> {
    const { sessions, pieces } = this.#database;
    const among = projectId === undefined ? sessions.toCollection() : sessions.where({ projectId });
    const imported = await among.filter(({ parent, isUnfinished }) => !parent && !isUnfinished).toArray();
    for (const { recordingId } of imported.sort((a, b) => b.createdAt - a.createdAt)) {
      const blob = recordingId && (await pieces.get([recordingId, 0, 0]))?.blob;
      if (!(blob instanceof File) || blob.name !== stamp) continue;
      const episodes = imported.filter((session) => session.recordingId === recordingId);
      return episodes.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))[0]?.id;
    }
    return undefined;
  }

  /** The latest of a project's sessions that came from each main file, by its path. */
  async sessionsByPath(projectId: string): Promise<Map<string, string>> {
    const { sessions, recordings } = this.#database;
    const paths = new Map((await recordings.where({ projectId }).toArray()).map(({ id, paths }) => [id, paths[0]]));
    const found = new Map<string, string>();
    for (const { id, parent, isUnfinished, recordingId = "" } of await sessions
      .where({ projectId })
      .sortBy("createdAt")) {
      const path = paths.get(recordingId);
      if (path !== undefined && !parent && !isUnfinished) found.set(path, id);
    }
    return found;
  }

  /** Gets ready to read on from where a session's files stopped, and gives those files. */
  async resume(sessionId: string): Promise<OfferedFile[]> {
    const database = this.#database;
    const { recordingId = "" } = await store.readSession(database, sessionId);
    const { paths = [], encoding } = (await database.recordings.get(recordingId)) ?? {};
    const files: OfferedFile[] = [];
    for (const [file, path] of paths.entries()) {
      const stored = await store.readRaw(database, recordingId, { file, offset: 0, length: Number.MAX_SAFE_INTEGER });
      files.push({ path, blob: stored?.blob ?? new Blob() });
    }
    const known = paths.map(() => 0);
    for await (const events of store.readEvents(database, sessionId)) {
      // What the user has added has no raw record.
      for (const { raw } of events) if (raw) known[raw.file ?? 0] = (known[raw.file ?? 0] ?? 0) + 1;
    }
    const { GrowingRecording } = await import("../../formats/session/growing");
    const reader = new GrowingRecording(known, encoding);
    await reader.read(files.map(asRecordingFile));
    this.#followed = { recordingId, reader };
    return files;
  }

  /** The events in each file's new bytes, and all that has been skipped so far. */
  async read(added: OfferedFile[]): Promise<{ events: WorldEvent[]; diagnostics: Diagnostic[] }> {
    if (!this.#followed) throw new Error("No recording is being followed.");
    const { recordingId, reader } = this.#followed;
    const events = await reader.read(added.map(asRecordingFile)).catch((error: unknown) => {
      if (!(error instanceof UndecodableRecording)) throw error;
      throw new Error(`${error.undecodable.path}, ${error.message}. Run the command again with --encoding.`);
    });
    const { diagnostics } = reader;
    await this.#database.recordings.update(recordingId, { diagnostics });
    return { events, diagnostics };
  }
}
