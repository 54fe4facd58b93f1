import { readProject, readSession } from "../../formats";
import { lostRulesIn } from "../../formats/project/lost-rules";
import type { ListedSession } from "../../guard/listing";
import { type RefusedCall, refusedCalls } from "../../guard/replay";
import { type Project, type ProjectFile, sameBytes, type WorldEvent } from "../../model";
import { bytesOfBlob } from "../blob-files";
import type { LogReader } from "./log-reader";

interface PreviewRequest {
  /** The project's files without the edit, and with it. */
  before: readonly ProjectFile[];
  after: readonly ProjectFile[];
  /** These are read as the hook reads them, and not from the copies that `copies` names. */
  guarded: ListedSession[];
  copies: string[];
}

export interface ChangedSession {
  name: string;
  place: { guarded: ListedSession } | { sessionId: string };
  newlyRefused: RefusedCall[];
  /** With the reasons that the earlier rules gave. */
  noLongerRefused: RefusedCall[];
}

export interface Preview {
  /** Why a hook would not take the edited rules. Nothing is then replayed. */
  fault?: string;
  sessionCount: number;
  /** Guarded sessions that could not be fetched, or were past the limit. */
  unreadCount: number;
  changed: ChangedSession[];
}

/** Of guarded logs, the latest first. All of these are held parsed. */
const MOST_BYTES = 64_000_000;
const LOGS_AT_ONCE = 12;
const PAUSE_EVERY_MS = 30;

type Chunks = Parameters<typeof refusedCalls>[1];

const sameFiles = (a: readonly ProjectFile[], b: readonly ProjectFile[]): boolean =>
  a.length === b.length &&
  a.every(({ path, bytes }, index) => path === b[index]?.path && sameBytes(bytes, b[index].bytes));

function without(calls: readonly RefusedCall[], others: readonly RefusedCall[]): RefusedCall[] {
  const seqs = new Set(others.map(({ seq }) => seq));
  return calls.filter(({ seq }) => !seqs.has(seq));
}

/** Replays past sessions through the guard, before and after an edit of the rules. */
export class PreviewHost {
  readonly #reader: LogReader;
  readonly #logs = new Map<string, { bytes: number; events: WorldEvent[] }>();
  #before:
    | { files: readonly ProjectFile[]; project: Project; refused: Map<string, { size: number; calls: RefusedCall[] }> }
    | undefined;
  #turn = 0;

  constructor(reader: LogReader) {
    this.#reader = reader;
  }

  async #fetch({ log, bytes }: ListedSession, fetchLog: (log: string) => Promise<Blob | undefined>): Promise<void> {
    if (this.#logs.get(log)?.bytes === bytes) return;
    const blob = await fetchLog(log);
    const read = blob && readSession({ path: log, bytes: await bytesOfBlob(blob) });
    if (read?.ok) this.#logs.set(log, { bytes, events: read.value.events });
    else this.#logs.delete(log);
  }

  /** Undefined once another preview is asked for. */
  async preview(
    { before: given, after: files, guarded, copies }: PreviewRequest,
    fetchLog: (log: string) => Promise<Blob | undefined>,
  ): Promise<Preview | undefined> {
    const turn = ++this.#turn;
    const after = readProject(files);
    const preview: Preview = { sessionCount: 0, unreadCount: 0, changed: [] };
    const [fault] = after.skills.size === 0 ? ["the project has no skills"] : lostRulesIn(after, files);
    if (fault !== undefined) return { ...preview, fault };
    if (!this.#before || !sameFiles(this.#before.files, given))
      this.#before = { files: given, project: readProject(given), refused: new Map() };
    const before = this.#before;
    let pausedAt = performance.now();

    const compare = async (
      about: Pick<ChangedSession, "name" | "place">,
      id: string,
      size: number,
      read: () => Chunks,
    ): Promise<void> => {
      const known = before.refused.get(id);
      const earlier = known?.size === size ? known.calls : await refusedCalls(before.project, read());
      before.refused.set(id, { size, calls: earlier });
      const later = await refusedCalls(after, read());
      const [newlyRefused, noLongerRefused] = [without(later, earlier), without(earlier, later)];
      preview.sessionCount++;
      if (newlyRefused.length + noLongerRefused.length > 0)
        preview.changed.push({ ...about, newlyRefused, noLongerRefused });
      if (performance.now() - pausedAt < PAUSE_EVERY_MS) return;
      await new Promise((resume) => setTimeout(resume));
      pausedAt = performance.now();
    };

    let room = MOST_BYTES;
    const wanted = guarded.filter(({ bytes }) => {
      if (bytes > room) return false;
      room -= bytes;
      return true;
    });
    const names = new Set(wanted.map(({ log }) => log));
    for (const log of this.#logs.keys()) if (!names.has(log)) this.#logs.delete(log);
    for (let from = 0; from < wanted.length; from += LOGS_AT_ONCE) {
      const batch = wanted.slice(from, from + LOGS_AT_ONCE);
      await Promise.all(batch.map((session) => this.#fetch(session, fetchLog)));
      for (const session of batch) {
        if (turn !== this.#turn) return undefined;
        const { events } = this.#logs.get(session.log) ?? {};
        const about = { name: session.title, place: { guarded: session } };
        if (events) await compare(about, session.log, events.length, () => [events]);
      }
    }
    preview.unreadCount = guarded.length - preview.sessionCount;
    const logs = await this.#reader.open();
    for (const row of logs.recordings.filter(({ id }) => !copies.includes(id))) {
      if (turn !== this.#turn) return undefined;
      await compare({ name: row.name, place: { sessionId: row.id } }, row.id, row.length, () => logs.read(row));
    }
    return preview;
  }
}
