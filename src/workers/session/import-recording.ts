import {
  type Episode,
  type RecordingOptions,
  readRecording,
  type SessionFormat,
  type Undecodable,
} from "../../formats";
import { type Diagnostic, specOf } from "../../model";
import * as store from "../../store";
import { asRecordingFile, type OfferedFile } from "../blob-files";
import { HeldRecordings, heldRecordings, type Relation } from "./held-recordings";
import { loadProject } from "./open-project";
import { type OnProgress, paced } from "./open-session";
import { unusedName } from "./unused-name";

export interface ImportRequest extends Pick<RecordingOptions, "sensors" | "isGrowing" | "encoding"> {
  /** One recording, with its main file first. */
  files: OfferedFile[];
  /** The project whose declared facts a sensor log is read by. */
  projectId: string;
  /** Names a session that has no title. By default the main file's name. */
  label?: string;
}

export interface ImportListener {
  onProgress: OnProgress;
  /** Asked once, when the file has been recognised: the id of the project that gets the sessions. */
  projectFor(format: SessionFormat | undefined): Promise<string>;
  /** Told of a long recording's session once its start is stored. It can be opened, though it is not listed yet. */
  onStarted?(sessionId: string): Promise<void>;
  /** Told before that session is removed again. */
  onGivenUp?(): Promise<void>;
  /** Told of a file that is not text in the encoding given, before the import fails. */
  onUndecodable?(path: string, undecodable: Undecodable): Promise<void>;
}

export interface Imported {
  /** `known`: the project had all of it, and nothing was stored. `grown`: it took the place of its shorter self. */
  outcome: "new" | Relation["kind"];
  /** One for each episode. */
  sessions: store.SessionRow[];
  diagnostics: Diagnostic[];
}

/** What a project had before the import. Equal files that come together are all kept, as the command counts them all. */
interface Holdings {
  recordings: HeldRecordings;
  names: Set<string>;
}

/** A shorter recording is whole within about a second. */
const LONG_BYTES = 8_000_000;

function nameOf(file: string, { number, title }: Episode, episodeCount: number): string {
  if (episodeCount === 1) return title ?? file;
  return `${number}. ${title ?? "Episode"} · ${file}`;
}

/** Imports recordings that are offered together, one after another. */
export class Importer {
  readonly #database: store.Database;
  readonly #cache: store.SessionCache | undefined;
  readonly #holdings = new Map<string, Holdings>();
  readonly #projects = new Map<string, ReturnType<typeof loadProject>>();

  constructor(database: store.Database, cache?: store.SessionCache) {
    this.#cache = cache;
    this.#database = database;
  }

  async #holdingsOf(projectId: string): Promise<Holdings> {
    const holdings = this.#holdings.get(projectId) ?? {
      recordings: await HeldRecordings.of(await heldRecordings(this.#database, projectId)),
      names: new Set(
        (await this.#database.sessions.where({ projectId }).toArray()).flatMap((row) =>
          row.isUnfinished ? [] : row.name,
        ),
      ),
    };
    this.#holdings.set(projectId, holdings);
    return holdings;
  }

  /** A sensor log can be read in many ways, so the same bytes may be another recording. */
  async #relationOf(request: ImportRequest, projectId: string): Promise<Relation | undefined> {
    if (request.sensors) return undefined;
    return (await this.#holdingsOf(projectId)).recordings.relationOf(request.files, request);
  }

  async add(request: ImportRequest, listener: ImportListener): Promise<Imported> {
    const database = this.#database;
    const path = request.files[0]?.path ?? "";
    const { files, projectId, label = path.slice(path.lastIndexOf("/") + 1), ...options } = request;
    if (!this.#projects.has(projectId)) this.#projects.set(projectId, loadProject(database, projectId));
    const { project } = await (this.#projects.get(projectId) as ReturnType<typeof loadProject>);
    const reading: RecordingOptions = { ...options, declaredType: (key) => specOf(project, key).type };
    const report = paced((fraction) => listener.onProgress(fraction));
    const diagnostics: Diagnostic[] = [];
    const row: store.RecordingRow = { id: crypto.randomUUID(), projectId, paths: [], diagnostics };
    if (options.encoding) row.encoding = options.encoding;
    let relation = undefined as Relation | undefined;

    const isLong = files.reduce((sum, { blob }) => sum + blob.size, 0) >= LONG_BYTES;
    let hasStarted = false;

    const fill = async (writer: store.SessionWriter): Promise<void> => {
      const episodes: Episode[] = [];
      let eventCount = 0;
      let home: store.ProjectRow | undefined;
      for await (const batch of readRecording(files.map(asRecordingFile), reading)) {
        if (!home && batch.format) {
          home = await store.projectRow(database, await listener.projectFor(batch.format));
          relation = await this.#relationOf(request, home.id);
          if (relation?.kind === "known") return;
        }
        if (batch.undecodable) await listener.onUndecodable?.(batch.undecodable.path, batch.undecodable);
        if (batch.refusal !== undefined || !home) throw new Error(`${path} was not opened: ${batch.refusal}.`);
        if (episodes.at(-1)?.number === batch.episode.number) episodes.pop();
        else writer.begin({ projectId: home.id, revision: home.revision, name: path, recordingId: row.id });
        // A title may come at the end of a file, so the last batch's word counts.
        episodes.push(batch.episode);
        for (const diagnostic of batch.diagnostics) diagnostics.push(diagnostic);
        eventCount += batch.events.length;
        await writer.add(batch.events);
        if (isLong && !hasStarted && !relation && episodes.length === 1 && eventCount > 0 && batch.progress < 1) {
          hasStarted = true;
          const session = writer.sessions[0] as store.SessionRow;
          Object.assign(session, { name: label }, !batch.episode.isTimed && { isUntimed: true });
          await writer.stage();
          await listener.onStarted?.(session.id);
        }
        await report(batch.progress);
      }
      if (eventCount === 0 && !options.isGrowing) {
        const [first] = diagnostics;
        const cause = first ? `it holds no events (line ${first.line}: ${first.message})` : "it is empty";
        throw new Error(`${path} was not opened: ${cause}.`);
      }
      Object.assign(row, { projectId: home?.id, episodeCount: episodes.length });
      const { names } = await this.#holdingsOf(row.projectId);
      const replaced = relation?.held.sessions ?? [];
      const earlierNames = new Map(replaced.map(({ episode, name }, index) => [episode ?? index + 1, name]));
      for (const [index, session] of writer.sessions.entries()) {
        const { number, reward, isTimed } = episodes[index] as Episode;
        session.name =
          earlierNames.get(number) ?? unusedName(nameOf(label, episodes[index] as Episode, episodes.length), names);
        delete session.isUntimed;
        Object.assign(
          session,
          { episode: number },
          reward !== undefined && { reward },
          !isTimed && { isUntimed: true },
        );
      }
      writer.alongside(async () => {
        for (const { id } of replaced) await store.removeSession(database, id);
      });
      writer.keep(
        row,
        files.map((offered, file) => ({ ...offered, file, offset: 0 })),
      );
    };

    // Once the shorter recording has gone, the import can no longer be taken back.
    let isAsked = false;
    const confirm = (): unknown => {
      const canCancel = !isAsked || !relation;
      isAsked = true;
      return canCancel && listener.onProgress(1);
    };
    const sessions = await store
      .writeSessions(database, fill, confirm, () => hasStarted && listener.onGivenUp?.())
      .finally(() => (hasStarted || relation) && this.#cache?.sweep());
    if (relation?.kind === "known") return { outcome: "known", sessions: relation.held.sessions, diagnostics: [] };
    const { recordings, names } = await this.#holdingsOf(row.projectId);
    if (relation) recordings.forget(relation.held);
    for (const { name } of sessions) names.add(name);
    return { outcome: relation?.kind ?? "new", sessions, diagnostics };
  }
}
