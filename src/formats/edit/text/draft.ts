import type { Diagnostic, ProjectFile } from "../../../model";
import { type FileRole, roleOf } from "../../project/paths";
import { readProjectFile } from "../../project/project-file";
import { Findings } from "../../syntax/findings";
import { findHeader } from "../../syntax/header";
import { readJsonTree } from "../../syntax/json-tree";
import { isEmpty, type Node } from "../../syntax/tree";
import { readYamlTree } from "../../syntax/yaml-tree";
import { refuse } from "../refused-edit";
import { type FieldComments, liftComments, placeComments } from "./comments";
import { editableText, encodeLike, LackedCharacter } from "./encoding";
import { spliceByOutline } from "./outline";
import {
  type Action,
  childOf,
  listNode,
  mapNode,
  nodeAt,
  type Patch,
  type Path,
  patched,
  type Step,
  sameData,
  stepInto,
} from "./patch";
import { splice, writtenDepth } from "./splice";
import type { Syntax } from "./style";

/** Shorter data is parsed whole for each patch, which also sees more of its style. */
const OUTLINE_FROM_LENGTH = 4000;
const UNREADABLE = new Set([
  "bad-yaml",
  "bad-json",
  "unclosed-header",
  "missing-header",
  "newer-version",
  "limit",
  "encoding",
]);

export const errorsOf = (file: ProjectFile): Diagnostic[] =>
  readProjectFile(file).diagnostics.filter(({ severity }) => severity === "error");

export const describeError = ({ file, line, message }: Diagnostic): string => `${file}:${line}: ${message}`;

/** Why a file must not be written to, if anything. */
export function faultOf(file: ProjectFile): Diagnostic | undefined {
  const isLostSkill = roleOf(file.path) === "skill" && readProjectFile(file).skills === undefined;
  return errorsOf(file).find(({ code }) => isLostSkill || UNREADABLE.has(code));
}

function readData(text: string, syntax: Syntax, linesBefore = 0): Node | undefined {
  const node =
    syntax === "json" ? readJsonTree(text, new Findings("")) : readYamlTree(text, new Findings(""), linesBefore);
  return node && isEmpty(node) ? mapNode([]) : node;
}

function dataOf(file: ProjectFile): Node | undefined {
  const { data, scenarioData, lessonData } = readProjectFile(file);
  return [scenarioData, lessonData].find((node) => node?.kind === "map") ?? data;
}

/** A Markdown file without a header is given an empty one. */
function cutAtHeader(text: string): [before: string, header: string, after: string] {
  const header = findHeader(text);
  if (header === undefined) return ["---\n", "", `---\n${text}`];
  return [text.slice(0, header.start), text.slice(header.start, header.end), text.slice(header.end)];
}

/** A file being edited. Changes are made to its data at once, and to its text when it is finished. */
export class Draft {
  readonly file: ProjectFile;
  readonly role: FileRole | undefined;
  readonly lacksHeader: boolean;
  readonly #syntax: Syntax;
  readonly #pieces: [string, string, string];
  /** Each with the data as it leaves them. */
  readonly #patches: (Patch & { result: Node })[] = [];
  readonly #original: Node;
  readonly #movedFields: [from: Path, to: Path][] = [];
  #isBodyChanged = false;
  root: Node;

  constructor(file: ProjectFile) {
    const fault = faultOf(file);
    if (fault?.code === "encoding") refuse(`${describeError(fault)}. Open the file and choose its encoding first`);
    if (fault) refuse(`${describeError(fault)}. Mend this in the file's text first`);
    this.file = file;
    this.role = roleOf(file.path);
    const text = editableText(file.bytes, file.encoding);
    const isMarkdown =
      this.role !== "world" && this.role !== "graph" && this.role !== "scenario" && this.role !== "lesson";
    const dataSyntax = /\.json$/i.test(file.path) ? "json" : "yaml";
    this.#syntax = isMarkdown ? "header" : dataSyntax;
    this.lacksHeader = isMarkdown && findHeader(text) === undefined;
    this.#pieces = isMarkdown ? cutAtHeader(text) : ["", text, ""];
    const [before, data] = this.#pieces;
    const root = dataOf(file) ?? readData(data, this.#syntax, before.split("\n").length - 1);
    this.#original = root?.kind === "map" ? root : refuse(`${file.path} does not hold a map of fields`);
    this.root = this.#original;
  }

  get(path: Path): Node | undefined {
    return nodeAt(this.root, path);
  }

  /** Makes whatever lists and maps are missing on the way. */
  set(path: Path, node: Node, isQuoted = false): void {
    const [above, step] = [path.slice(0, -1), path.at(-1) ?? ""];
    const parent = this.get(above);
    const kind = typeof step === "number" ? "list" : "map";
    if (parent === undefined || isEmpty(parent)) {
      this.set(above, typeof step === "number" ? listNode([node]) : mapNode([[step, node]]), isQuoted);
    } else if (parent.kind !== kind) {
      refuse(`${this.file.path}:${parent.line}: ${above.at(-1)} must be a ${kind} before anything is added to it`);
    } else if (!sameData(childOf(parent, step), node)) this.#record(path, { op: "set", node, isQuoted });
  }

  /** Sets a top-level field, which goes above the others if it is new. It must be the last change. */
  setFirst(key: string, node: Node): void {
    this.#record([key], { op: "set", node, isFirst: true });
  }

  remove(path: Path, keepsComments = false): void {
    this.#record(path, { op: "remove", keepsComments });
  }

  rename(path: Path, key: string): void {
    this.#record(path, { op: "rename", key });
  }

  /** Changes the text under a Markdown file's header. */
  rewriteBody(rewrite: (body: string) => string): void {
    const body = rewrite(this.#pieces[2]);
    this.#isBodyChanged ||= body !== this.#pieces[2];
    this.#pieces[2] = body;
  }

  /** Says that a field which was removed is now at `to`, so that its comments go there too. */
  moveComments(from: Path, to: Path): void {
    this.#movedFields.push([from, to]);
  }

  #record(path: Path, action: Action): void {
    const steps = path.map((step, depth) => stepInto(this.get(path.slice(0, depth)), step));
    this.root = patched(this.root, { ...action, steps });
    this.#patches.push({ ...action, steps, result: this.root });
  }

  /** What comes through an alias or a merge is written out, unless a change to its anchor has already done the job. */
  #spliceShared(text: string, { op, steps, result }: Patch & { result: Node }): string | undefined {
    const written = steps.slice(0, writtenDepth(text, steps));
    const pathOf = (some: readonly Step[]): Path => some.map(({ key, index }) => key ?? index);
    const [node, current] = [nodeAt(result, pathOf(written)), readData(text, this.#syntax)];
    const changed = pathOf(op === "set" ? steps : written);
    if (current && sameData(nodeAt(current, changed), nodeAt(result, changed))) return text;
    return node && splice(text, this.#syntax, { op: "set", steps: written, node, replacesAlias: true });
  }

  #spliceEach(): string | undefined {
    let source = this.#pieces[1];
    const moved = this.#movedFields.map(([from, to]): [Path, FieldComments] => {
      const [rest, comments] = liftComments(source, from);
      source = rest;
      return [to, comments];
    });
    let text: string | undefined = source;
    for (const patch of this.#patches) {
      if (text === undefined) break;
      text = splice(text, this.#syntax, patch) ?? this.#spliceShared(text, patch);
    }
    return text && moved.reduce((result, [to, comments]) => placeComments(result, to, comments), text);
  }

  #encoded(text: string): Uint8Array {
    const { path, bytes, encoding } = this.file;
    try {
      return encodeLike(bytes, text, encoding);
    } catch (error) {
      if (!(error instanceof LackedCharacter)) throw error;
      return refuse(`${path}: ${error.message}. Open the file and convert it to UTF-8 first`);
    }
  }

  /** The file with `data` in it, if reading it again gives just what the edits asked for. */
  #verified(data: string | undefined): ProjectFile | undefined {
    if (data === undefined) return undefined;
    const [before, , after] = this.#pieces;
    const text = before + data + after;
    const file = { ...this.file, bytes: this.#encoded(text) };
    const keepsBody = this.#syntax !== "header" || cutAtHeader(text)[2] === after;
    if (!keepsBody || editableText(file.bytes, file.encoding) !== text) return undefined;
    return sameData(dataOf(file) ?? readData(data, this.#syntax), this.root) ? file : undefined;
  }

  /** The file as the edits leave it. */
  finish(): ProjectFile {
    if (sameData(this.root, this.#original)) {
      if (!this.#isBodyChanged) return this.file;
      const text = this.lacksHeader ? this.#pieces[2].slice("---\n".length) : this.#pieces.join("");
      return { ...this.file, bytes: this.#encoded(text) };
    }
    const source = this.#pieces[1];
    const isLong = source.length >= OUTLINE_FROM_LENGTH && this.#movedFields.length === 0;
    const quick = isLong ? this.#verified(spliceByOutline(source, this.#syntax, this.#patches)) : undefined;
    const file = quick ?? this.#verified(this.#spliceEach());
    if (file === undefined) {
      const cause = /[\s[{,]&\w/.test(source)
        ? "values are shared through a YAML anchor"
        : "of how the file is written";
      return refuse(
        `${this.file.path}: this edit would change more than it should, because ${cause}. Edit the text instead`,
      );
    }
    refuseNewErrors(this.file, file);
    return file;
  }
}

/** Lines and names move, so errors are told apart by their codes. */
function refuseNewErrors(before: ProjectFile, after: ProjectFile): void {
  const [old, errors] = [errorsOf(before), errorsOf(after)];
  const count = (among: Diagnostic[], code: string): number => among.filter((error) => error.code === code).length;
  const fresh = errors.filter(({ message }) => !old.some((error) => error.message === message));
  const error = fresh.find(({ code }) => count(errors, code) > count(old, code));
  if (error) refuse(`${error.file}: ${error.message}${error.fix ? `. ${error.fix.replace(/\.$/, "")}` : ""}`);
}
