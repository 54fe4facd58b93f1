import type { RecordingListing } from "../../formats";
import type { OfferedFile } from "../../workers/blob-files";
import type { App } from "../app";
import { PATIENCE_MS, REFUSED } from "../local-server";

/** The recording that `worldbench FILE` serves or, given its `log`, one of a project's guarded sessions. */
export class ServedRecording {
  readonly #app: App;
  readonly #token: string;
  readonly #signal: AbortSignal;
  readonly #route: string;

  constructor(app: App, token: string, signal: AbortSignal, log?: string) {
    this.#route = log === undefined ? "./recording" : `./guard/${log}`;
    this.#app = app;
    this.#token = token;
    this.#signal = signal;
  }

  async #ask(query: string, signal: AbortSignal): Promise<Blob> {
    const headers = { Authorization: `Bearer ${this.#token}` };
    const response = await this.#app.fetch(this.#route + query, { headers, signal }).catch(() => undefined);
    if (response?.status === REFUSED) throw new Error(`The command says: ${(await response.text()).trim()}.`);
    if (response?.ok) return response.blob();
    throw new Error("The worldbench command has stopped. Run it again, and open the address it prints.");
  }

  async list(): Promise<RecordingListing> {
    const answer = await this.#ask("", AbortSignal.any([this.#signal, AbortSignal.timeout(PATIENCE_MS)]));
    return JSON.parse(await answer.text()) as RecordingListing;
  }

  /** The browser keeps a large answer on the disk. */
  bytes(path: string, from: number, to: number): Promise<Blob> {
    return this.#ask(`?${new URLSearchParams({ path, from: String(from), to: String(to) })}`, this.#signal);
  }

  /** Every file, as far as the listing saw it. The main one is named by the stamp, to find its import again. */
  async download(listing: RecordingListing): Promise<OfferedFile[]> {
    const files: OfferedFile[] = [];
    for (const [index, { path, size }] of listing.files.entries()) {
      const blob = await this.bytes(path, 0, size);
      files.push({ path, blob: index === 0 ? new File([blob], stampOf(listing)) : blob });
    }
    return files;
  }
}

/** The same for as long as the files are unchanged; for a followed recording, also as they grow. */
export const stampOf = ({ path, isFollowed, files, encoding }: RecordingListing): string =>
  JSON.stringify([...(isFollowed ? [path] : [path, files]), ...(encoding ? [encoding] : [])]);
