import { byCodePoint, type Diagnostic, type FileChange, type ProjectFile } from "../../model";
import { isRecord, parseJson } from "../session/json";
import { decodeText, parseEncoding } from "../syntax/decoding";

/** Names the encoding of each file that is not UTF-8. As a file of the project, it goes wherever they go. */
export const ENCODINGS_PATH = ".worldbench/encodings.json";

interface EncodingsFile {
  /** By path. */
  encodings: ReadonlyMap<string, string>;
  diagnostics: Diagnostic[];
}

export function readEncodings(files: readonly ProjectFile[]): EncodingsFile {
  const encodings = new Map<string, string>();
  const diagnostics: Diagnostic[] = [];
  const file = files.find(({ path }) => path === ENCODINGS_PATH);
  if (!file) return { encodings, diagnostics };
  const report = (message: string): void => {
    diagnostics.push({ severity: "error", code: "bad-encodings", file: ENCODINGS_PATH, line: 1, message });
  };
  const json = parseJson(decodeText(file.bytes).text);
  if (!json.ok) report(json.problem);
  else if (!isRecord(json.value)) report('this must give an encoding for each path, as {"a/SKILL.md": "big5"} does');
  else {
    for (const [path, label] of Object.entries(json.value)) {
      const encoding = parseEncoding(String(label));
      if (encoding.ok) encodings.set(path, encoding.value);
      else report(`${path}: ${encoding.problem}`);
    }
  }
  return { encodings, diagnostics };
}

export const namedEncoding = (files: readonly ProjectFile[], path: string): string | undefined =>
  readEncodings(files).encodings.get(path);

/** Gives each file the encoding that the project names for it. */
export function withEncodings(files: readonly ProjectFile[]): readonly ProjectFile[] {
  const { encodings } = readEncodings(files);
  if (encodings.size === 0) return files;
  return files.map((file) => (encodings.has(file.path) ? { ...file, encoding: encodings.get(file.path) } : file));
}

/** The change that names these files' encodings. Undefined takes a name away. */
export function nameEncodings(
  files: readonly ProjectFile[],
  named: Iterable<readonly [path: string, encoding: string | undefined]>,
): FileChange {
  const entries = [...new Map([...readEncodings(files).encodings, ...named])]
    .filter(([, encoding]) => encoding !== undefined)
    .sort(([a], [b]) => byCodePoint(a, b));
  const text = `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`;
  return {
    path: ENCODINGS_PATH,
    before: files.find(({ path }) => path === ENCODINGS_PATH)?.bytes ?? null,
    after: entries.length === 0 ? null : new TextEncoder().encode(text),
  };
}
