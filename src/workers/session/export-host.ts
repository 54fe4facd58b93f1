import {
  decodeText,
  editableText,
  encodeLike,
  isRefused,
  readProject,
  withEncodings,
  writeEventLog,
} from "../../formats";
import type { ProjectFile, WorldEvent } from "../../model";
import { logMasker } from "../../world/redaction/masked-log";
import { type Secret, SecretFinder, textMasker } from "../../world/redaction/secrets";
import { withoutText } from "../../world/redaction/without-text";
import { type OnProgress, paced } from "./open-session";
import type { SessionHost } from "./session-host";

export type SessionChoice = "whole" | "without-text" | "none";

/** All that leaves together, so that a secret found in one part is masked in the others too. */
export interface ExportRequest {
  session: SessionChoice;
  /** The project's files, when they go along. */
  files?: readonly ProjectFile[];
  /** Other texts, by what to call them. */
  texts?: Record<string, string>;
  /** The text of each secret that the user has chosen to leave as it is. */
  unmasked?: readonly string[];
}

export interface Export {
  /** Empty when no session was asked for. */
  log: Blob;
  files: readonly ProjectFile[];
  texts: Record<string, string>;
  /** All that were found, masked or not. */
  secrets: Secret[];
}

function maskedFile(file: ProjectFile, mask: (text: string) => string): ProjectFile {
  const text = editableText(file.bytes, file.encoding);
  const masked = mask(text);
  if (masked === text) return file;
  if (isRefused(decodeText(file.bytes, file.encoding)))
    throw new Error(
      `${file.path} seems to hold a secret, which cannot be masked until you choose the file's encoding.`,
    );
  return { ...file, bytes: encodeLike(file.bytes, masked, file.encoding) };
}

/** The one way out of the browser for what is meant for someone else. */
export class ExportHost {
  readonly #sessions: SessionHost;

  constructor(sessions: SessionHost) {
    this.#sessions = sessions;
  }

  /** Writes the open session's log, with each chunk passed through `change`. */
  async #writeLog(
    { row: { id, length }, session: { project } }: SessionHost["opened"],
    choice: SessionChoice,
    change: (events: readonly WorldEvent[], before: number) => readonly WorldEvent[],
    onProgress: OnProgress | undefined,
  ): Promise<Blob> {
    if (choice === "none") return new Blob();
    const removeText = choice === "without-text" ? withoutText(project) : undefined;
    const report = paced(onProgress);
    const parts: Blob[] = [];
    let written = 0;
    // A followed session may grow meanwhile, and what has not been searched for secrets must not get in.
    for await (const events of this.#sessions.storedEvents(id, 0, length)) {
      parts.push(new Blob([writeEventLog(change(removeText ? events.map(removeText) : events, written))]));
      written += events.length;
      await report(written / length);
    }
    return new Blob(parts, { type: "application/x-ndjson" });
  }

  async write(request: ExportRequest, onProgress?: OnProgress): Promise<Export> {
    const files = withEncodings(request.files ?? []);
    const { session, texts = {}, unmasked = [] } = request;
    const opened = this.#sessions.opened;
    const { project } = opened.session;
    const finder = new SecretFinder(project);
    for (const { path, bytes, encoding } of files) finder.readFile(path, editableText(bytes, encoding));
    for (const [name, text] of Object.entries(texts)) finder.readText(name, text);
    const search = (events: readonly WorldEvent[], before: number): readonly WorldEvent[] => {
      finder.readEvents(events, before);
      return events;
    };
    const log = await this.#writeLog(opened, session, search, onProgress);
    const secrets = finder.secrets();
    const hidden = secrets.filter(({ text }) => !unmasked.includes(text));
    if (hidden.length === 0) return { log, files, texts, secrets };

    const mask = textMasker(hidden);
    const maskedFiles = files.map((file) => maskedFile(file, mask));
    const hasChanged = maskedFiles.some((file, index) => file !== files[index]);
    const maskEvent = logMasker(project, hidden, hasChanged ? readProject(maskedFiles) : project);
    return {
      log: await this.#writeLog(opened, session, (events) => events.map(maskEvent), onProgress),
      files: maskedFiles,
      texts: Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, mask(text)])),
      secrets,
    };
  }
}
