import {
  type RecordingFile,
  type RecordingOptions,
  readRecording,
  type SessionBatch,
  type SessionFormat,
  type Undecodable,
} from "../../formats";
import { type Diagnostic, specOf } from "../../model";
import * as store from "../../store";
import { asRecordingFile, type OfferedFile } from "../blob-files";
import { HeldRecordings, heldRecordings, type Relation } from "./held-recordings";
import { loadProject } from "./open-project";
import { type OnProgress, paced } from "./open-session";
import { RecordingDraft } from "./recording-draft";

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

/** A small recording that has been read whole. */
interface Prepared {
  request: ImportRequest;
  batches: SessionBatch[];
  home: store.ProjectRow;
  relation: Relation | undefined;
}

/** A shorter recording is whole within about a second. */
const LONG_BYTES = 8_000_000;

const asKnown = ({ held }: Relation): Imported => ({ outcome: "known", sessions: held.sessions, diagnostics: [] });

/** Imports recordings that are offered together, one after another. */
export class Importer {
  readonly #database: store.Database;
  readonly #cache: store.SessionCache | undefined;
  readonly #holdings = new Map<string, Promise<Holdings>>();
  readonly #projects = new Map<string, ReturnType<typeof loadProject>>();

  constructor(database: store.Database, cache?: store.SessionCache) {
    this.#cache = cache;
    this.#database = database;
  }

  async #readHoldings(projectId: string): Promise<Holdings> {
    const sessions = await this.#database.sessions.where({ projectId }).toArray();
    return {
      recordings: await HeldRecordings.of(await heldRecordings(this.#database, projectId)),
      names: new Set(sessions.flatMap((row) => (row.isUnfinished ? [] : row.name))),
    };
  }

  #holdingsOf(projectId: string): Promise<Holdings> {
    const holdings = this.#holdings.get(projectId) ?? this.#readHoldings(projectId);
    this.#holdings.set(projectId, holdings);
    return holdings;
  }

  /** A sensor log can be read in many ways, so the same bytes may be another recording. */
  async #relationOf(request: ImportRequest, projectId: string): Promise<Relation | undefined> {
    if (request.sensors) return undefined;
    return (await this.#holdingsOf(projectId)).recordings.relationOf(request.files, request);
  }

  async #read(request: ImportRequest, files: RecordingFile[]): Promise<AsyncIterable<SessionBatch>> {
    const { projectId, sensors, isGrowing, encoding } = request;
    if (!this.#projects.has(projectId)) this.#projects.set(projectId, loadProject(this.#database, projectId));
    const { project } = await (this.#projects.get(projectId) as ReturnType<typeof loadProject>);
    return readRecording(files, { sensors, isGrowing, encoding, declaredType: (key) => specOf(project, key).type });
  }

  async #homeOf(format: SessionFormat, listener: ImportListener): Promise<store.ProjectRow> {
    return store.projectRow(this.#database, await listener.projectFor(format));
  }

  async add(request: ImportRequest, listener: ImportListener): Promise<Imported> {
    const database = this.#database;
    const path = request.files[0]?.path ?? "";
    const batches = await this.#read(request, request.files.map(asRecordingFile));
    const report = paced((fraction) => listener.onProgress(fraction));
    let draft = undefined as RecordingDraft | undefined;
    let relation = undefined as Relation | undefined;
    const isLong = request.files.reduce((sum, { blob }) => sum + blob.size, 0) >= LONG_BYTES;
    let hasStarted = false;

    const fill = async (writer: store.SessionWriter): Promise<void> => {
      for await (const batch of batches) {
        if (!draft && batch.format) {
          const home = await this.#homeOf(batch.format, listener);
          relation = await this.#relationOf(request, home.id);
          if (relation?.kind === "known") return;
          draft = new RecordingDraft(writer, request, home);
        }
        if (batch.undecodable) await listener.onUndecodable?.(batch.undecodable.path, batch.undecodable);
        if (batch.refusal !== undefined || !draft) throw new Error(`${path} was not opened: ${batch.refusal}.`);
        await draft.add(batch);
        if (
          isLong &&
          !hasStarted &&
          !relation &&
          draft.sessions.length === 1 &&
          draft.eventCount > 0 &&
          batch.progress < 1
        ) {
          hasStarted = true;
          const { id } = await draft.stage();
          await listener.onStarted?.(id);
        }
        await report(batch.progress);
      }
      if (!draft || (draft.eventCount === 0 && !request.isGrowing)) {
        const [first] = draft?.row.diagnostics ?? [];
        const cause = first ? `it holds no events (line ${first.line}: ${first.message})` : "it is empty";
        throw new Error(`${path} was not opened: ${cause}.`);
      }
      const replaced = relation?.held.sessions ?? [];
      draft.finish((await this.#holdingsOf(draft.row.projectId)).names, replaced);
      writer.alongside(async () => {
        for (const { id } of replaced) await store.removeSession(database, id);
      });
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
    if (!draft) return asKnown(relation as Relation);
    const { recordings, names } = await this.#holdingsOf(draft.row.projectId);
    if (relation) recordings.forget(relation.held);
    for (const { name } of sessions) names.add(name);
    return { outcome: relation?.kind ?? "new", sessions, diagnostics: draft.row.diagnostics };
  }

  /**
   * Stores small recordings in one transaction, which is many times faster than one each. It gives undefined for
   * those that are left to `add`: one that cannot be read, and one that replaces its shorter self.
   */
  async addTogether(requests: ImportRequest[], listener: ImportListener): Promise<(Imported | undefined)[]> {
    const homes = new Map<SessionFormat, Promise<store.ProjectRow>>();
    const prepare = async (request: ImportRequest): Promise<Prepared | undefined> => {
      const batches: SessionBatch[] = [];
      for await (const batch of await this.#read(request, request.files.map(asRecordingFile))) batches.push(batch);
      const format = batches[0]?.format;
      const isReadable = batches.every(({ refusal, undecodable }) => refusal === undefined && !undecodable);
      if (!format || !isReadable || batches.every(({ events }) => events.length === 0)) return undefined;
      if (!homes.has(format)) homes.set(format, this.#homeOf(format, listener));
      const home = await (homes.get(format) as Promise<store.ProjectRow>);
      return { request, batches, home, relation: await this.#relationOf(request, home.id) };
    };
    const prepared = await Promise.all(requests.map((request) => prepare(request).catch(() => undefined)));
    const results: (Imported | undefined)[] = [];
    const names = new Map<string, Set<string>>();
    const fill = async (writer: store.SessionWriter): Promise<void> => {
      for (const each of prepared) {
        if (!each || each.relation) {
          results.push(each?.relation?.kind === "known" ? asKnown(each.relation) : undefined);
          continue;
        }
        const draft = new RecordingDraft(writer, each.request, each.home);
        for (const batch of each.batches) await draft.add(batch);
        const used = names.get(each.home.id) ?? new Set((await this.#holdingsOf(each.home.id)).names);
        names.set(each.home.id, used);
        draft.finish(used, []);
        for (const { name } of draft.sessions) used.add(name);
        results.push({ outcome: "new", sessions: draft.sessions, diagnostics: draft.row.diagnostics });
      }
    };
    await store.writeSessions(this.#database, fill, () => listener.onProgress(1));
    for (const [projectId, used] of names) (await this.#holdingsOf(projectId)).names = used;
    return results;
  }
}
