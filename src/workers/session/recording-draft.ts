import type { Episode, SessionBatch } from "../../formats";
import { fileNameOf } from "../../model";
import type * as store from "../../store";
import type { OfferedFile } from "../blob-files";
import { unusedName } from "./unused-name";

interface Offer {
  files: OfferedFile[];
  label?: string;
  encoding?: string;
}

function nameOf(file: string, { number, title }: Episode, episodeCount: number): string {
  if (episodeCount === 1) return title ?? file;
  return `${number}. ${title ?? "Episode"} · ${file}`;
}

/** One recording on its way into the store: a session for each episode, and its files. */
export class RecordingDraft {
  readonly row: store.RecordingRow;
  readonly sessions: store.SessionRow[] = [];
  eventCount = 0;
  readonly #writer: store.SessionWriter;
  readonly #offer: Offer;
  readonly #revision: string;
  readonly #episodes: Episode[] = [];

  constructor(writer: store.SessionWriter, offer: Offer, home: store.ProjectRow) {
    this.#writer = writer;
    this.#offer = offer;
    this.#revision = home.revision;
    this.row = { id: crypto.randomUUID(), projectId: home.id, paths: [], diagnostics: [] };
    if (offer.encoding) this.row.encoding = offer.encoding;
  }

  get #path(): string {
    return this.#offer.files[0]?.path ?? "";
  }

  get #label(): string {
    return this.#offer.label ?? fileNameOf(this.#path);
  }

  async add({ episode, events, diagnostics }: SessionBatch): Promise<void> {
    const { id: recordingId, projectId } = this.row;
    if (this.#episodes.at(-1)?.number === episode.number) this.#episodes.pop();
    else this.sessions.push(this.#writer.begin({ projectId, revision: this.#revision, name: this.#path, recordingId }));
    // A title may come at the end of a file, so the last batch's word counts.
    this.#episodes.push(episode);
    for (const diagnostic of diagnostics) this.row.diagnostics.push(diagnostic);
    this.eventCount += events.length;
    await this.#writer.add(events);
  }

  /** Writes the start of the first session, so that it can be opened while the rest is read. */
  async stage(): Promise<store.SessionRow> {
    const session = this.sessions[0] as store.SessionRow;
    Object.assign(session, { name: this.#label }, !this.#episodes[0]?.isTimed && { isUntimed: true });
    await this.#writer.stage();
    return session;
  }

  /** Names the sessions, after those that they replace or else unlike any of `used`, and hands over the files. */
  finish(used: Set<string>, replaced: readonly store.SessionRow[]): void {
    const count = this.#episodes.length;
    this.row.episodeCount = count;
    const earlierNames = new Map(replaced.map(({ episode, name }, index) => [episode ?? index + 1, name]));
    for (const [index, session] of this.sessions.entries()) {
      const episode = this.#episodes[index] as Episode;
      const { number, reward, isTimed } = episode;
      session.name = earlierNames.get(number) ?? unusedName(nameOf(this.#label, episode, count), used);
      delete session.isUntimed;
      Object.assign(session, { episode: number }, reward !== undefined && { reward }, !isTimed && { isUntimed: true });
    }
    this.#writer.keep(
      this.row,
      this.#offer.files.map(({ path, blob }, file) => ({ path, blob, file, offset: 0 })),
    );
  }
}
