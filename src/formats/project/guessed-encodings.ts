import { type ProjectFile, withChanges } from "../../model";
import { decodeText, isRefused } from "../syntax/decoding";
import { ENCODINGS_PATH, nameEncodings } from "./encodings-file";
import { isProjectPath } from "./paths";

/** The encoding in which version 0.1.0 read a file that had to be guessed at. Undefined for any other. */
export function guessedEncoding(bytes: Uint8Array): string | undefined {
  const decoded = decodeText(bytes);
  if (!isRefused(decoded)) return undefined;
  if (decoded.markLength > 0) return decoded.encoding;
  if (bytes[0] === 0) return "utf-16be";
  if (bytes[1] === 0) return "utf-16le";
  return /[\u0080-\uFFFC]/.test(decoded.text) ? "utf-8" : "windows-1252";
}

/** Migrates the files that version 0.1.0 stored or shared: its guesses become named encodings, so they read the same. */
export function withGuessedEncodings(files: ProjectFile[]): ProjectFile[] {
  if (files.some(({ path }) => path === ENCODINGS_PATH)) return files;
  const guesses = files
    .filter(({ path }) => isProjectPath(path))
    .map(({ path, bytes }) => [path, guessedEncoding(bytes)] as const);
  const change = nameEncodings(files, guesses);
  return change.after === null ? files : withChanges(files, [change]);
}
