import { createScanner } from "jsonc-parser";
import type { RawSpan } from "../../model";
import { type Fields, parseJson } from "../session/json";
import { UnusableRecording } from "../session/unusable-recording";
import { excerpt, LINE_END } from "../syntax/text";
import { type JsonBytes, LINE_FEED, OPEN_LIST, OPEN_MAP, type Range, SPACE } from "./json-bytes";
import type { Omissions } from "./omissions";
import { fieldsOf } from "./values";

const TOKEN = /^([[\]{},:"\d]|-\d|(true|false|null)$)/;
const VALUE_END = /^[^[{,:]/;
const MAX_LITERAL = 6;

/** A value in a JSON document that knows its place. Places are found only for the parts that are asked for. */
export class JsonNode {
  readonly value: unknown;
  readonly #json: JsonBytes;
  readonly #range: Range;

  constructor(value: unknown, json: JsonBytes, range: Range) {
    this.value = value;
    this.#json = json;
    this.#range = range;
  }

  get fields(): Fields {
    return fieldsOf(this.value);
  }

  get raw(): RawSpan {
    return this.#json.span(this.#range);
  }

  field(name: string): JsonNode | undefined {
    if (this.fields[name] === undefined) return undefined;
    const members = this.#json.members(this.#range);
    // Of a key given twice, JSON.parse keeps the last.
    const key = members.findLastIndex(
      ({ start, end }, index) => index % 2 === 0 && JSON.parse(this.#json.text(start, end)) === name,
    );
    return new JsonNode(this.fields[name], this.#json, members[key + 1] ?? this.#range);
  }

  /** The items of the list in a field; none if there is no such list. */
  list(name: string): JsonNode[] {
    return Array.isArray(this.fields[name]) ? (this.field(name)?.spread() ?? []) : [];
  }

  /** A list's items, or any other value by itself. */
  spread(): JsonNode[] {
    const { value } = this;
    if (!Array.isArray(value)) return [this];
    return this.#json.members(this.#range).map((range, index) => new JsonNode(value[index], this.#json, range));
  }
}

/** Cuts before every brace that begins a line, which parts JSON Lines and indented documents alike. */
function piecesOf({ units }: JsonBytes): Range[] {
  const pieces: Range[] = [];
  let piece: Range | undefined;
  for (let index = 0, line = 1; index < units.length; index++) {
    const unit = units[index] ?? 0;
    if (unit === LINE_FEED) line++;
    if (unit <= SPACE) continue;
    if (piece === undefined || (unit === OPEN_MAP && units[index - 1] === LINE_FEED)) {
      piece = { start: index, end: index, line };
      pieces.push(piece);
    }
    piece.end = index + 1;
  }
  return pieces;
}

/** JSON.parse does not always say where it stopped, and says it differently in each browser. */
function faultOffset(text: string): number {
  const scanner = createScanner(text);
  let previous = "";
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const token = text.slice(offset, Math.min(scanner.getPosition(), offset + MAX_LITERAL));
    if (token.trim() === "") continue;
    const isUnparted = VALUE_END.test(previous) && !/^[,:\]}]/.test(token);
    const isMissingValue = /^[,:]/.test(previous) && /^[,:\]}]/.test(token);
    const isBroken = Boolean(scanner.getTokenError()) || !TOKEN.test(token);
    if (isBroken && scanner.getPosition() >= text.length) break;
    if (isBroken || isUnparted || isMissingValue) return offset;
    previous = token;
  }
  return text.length;
}

function describeFault(text: string, firstLine: number): string {
  const offset = faultOffset(text);
  let line = firstLine;
  for (let index = text.indexOf("\n"); index >= 0 && index < offset; index = text.indexOf("\n", index + 1)) line++;
  if (offset === text.length) return `line ${line}: the JSON does not end properly, so the file may be cut short`;
  return `line ${line}: not valid JSON at: ${excerpt(text.slice(offset, offset + 100).split(LINE_END)[0] ?? "")}`;
}

/** The JSON values of a file: one document, or several that follow each other. */
export function readRoots(json: JsonBytes, omissions: Omissions, isGrowing: boolean): JsonNode[] {
  const pieces = piecesOf(json);
  const all = { start: 0, line: 1, ...pieces[0], end: pieces.at(-1)?.end ?? 0 };
  const text = json.text(all.start, all.end);
  const whole = parseJson(text);
  if (whole.ok) return [new JsonNode(whole.value, json, all)];
  const roots: JsonNode[] = [];
  // The items of a broken list are no documents of their own.
  const isList = [all.start, (pieces[0]?.end ?? 0) - 1].some((index) => json.units[index] === OPEN_LIST);
  for (const piece of isList && json.units[all.start] !== OPEN_MAP ? [] : pieces) {
    const root = parseJson(json.text(piece.start, piece.end));
    if (root.ok) roots.push(new JsonNode(root.value, json, piece));
    else if (piece !== pieces.at(-1)) omissions.add("bad-line", piece.line);
    else if (!isGrowing) omissions.add("unfinished-line", piece.line);
  }
  if (roots.length === 0 && !isGrowing) throw new UnusableRecording(describeFault(text, all.line));
  return roots;
}
