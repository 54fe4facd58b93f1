import { decodeText, decodingOf, withEncodings } from "../formats";
import { byCodePoint, type Place, type ProjectFile, type Skill } from "../model";

export const LINE_END = /\r\n?|\n/;

export const hasOwnFile = ({ form }: Skill): boolean => form !== "inline" && form !== "entity";

export const byPlace = (a: Place, b: Place): number => byCodePoint(a.file, b.file) || a.line - b.line;

const texts = new WeakMap<ProjectFile, string>();
const results = new WeakMap<object, WeakMap<ProjectFile, unknown>>();

/** A project's files as text, for what the model does not keep: other tools' fields, and the lines of prose. */
export class Sources {
  readonly #files: ReadonlyMap<string, ProjectFile>;
  readonly #lines = new Map<string, string[]>();

  constructor(files: readonly ProjectFile[]) {
    this.#files = new Map(withEncodings(files).map((file) => [file.path, file]));
  }

  #textOf(path: string): string {
    const file = this.#files.get(path);
    if (!file) return "";
    const text = texts.get(file) ?? decodeText(file.bytes, file.encoding).text;
    texts.set(file, text);
    return text;
  }

  /** What `work` makes of a skill that has its own file, worked out again only when that file has changed. */
  remember<T>(skill: Skill, work: (skill: Skill) => T): T {
    const file = this.#files.get(skill.place.file);
    if (!file) return work(skill);
    const kept = results.get(work) ?? new WeakMap<ProjectFile, unknown>();
    const result = (kept.get(file) as T | undefined) ?? work(skill);
    results.set(work, kept.set(file, result));
    return result;
  }

  /** Whether the project has a file at `path` from the skill's folder. */
  isBeside({ place }: Skill, path: string): boolean {
    return this.#files.has(place.file.slice(0, place.file.lastIndexOf("/") + 1) + path);
  }

  hasByteOrderMark(path: string): boolean {
    const file = this.#files.get(path);
    return file !== undefined && decodingOf(file.bytes).markLength > 0;
  }

  /** The lines of a SKILL.md up to its body. The last one is the empty start of the body's first line. */
  headerOf({ place, body }: Skill): string[] {
    const text = this.#textOf(place.file);
    return text.slice(0, text.length - body.length).split(LINE_END);
  }

  /** The first line at or below `from` that holds `text`, else `from`. */
  find(from: Place, text: string): Place {
    const lines = this.#lines.get(from.file) ?? this.#textOf(from.file).split(LINE_END);
    this.#lines.set(from.file, lines);
    for (let line = from.line; line <= lines.length; line++) {
      if (lines[line - 1]?.replace(/(^|\s)#\s.*/, "").includes(text)) return { file: from.file, line };
    }
    return from;
  }
}

/** The place of a field such as `cost`, or of an item such as `preconditions.0`. */
export const placeIn = ({ place, lines }: Skill, path: string): Place => ({
  file: place.file,
  line: lines[path] ?? place.line,
});
