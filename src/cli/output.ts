import type { Diagnostic } from "../model";

/** What a command found, in both of its forms. */
export interface Answer {
  /** Errors in the project, or no plan: the command exits with 1. */
  isFinding: boolean;
  json: object;
  /** Made only when asked for. */
  lines(): string[];
  /** For standard error: what was wrong with the input of a command whose answer has no place for it. */
  asides?: readonly Diagnostic[];
}

const CONTROL = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;
const spellOut = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Users' text must not move the cursor, change colours or start a line of its own. */
const printable = (text: string): string => text.replace(CONTROL, spellOut);

export const asText = (lines: readonly string[]): string => lines.map((line) => `${printable(line)}\n`).join("");

/** A field of an answer whose entries are worked out as they are printed, since there may be millions. */
export class LazyRecord {
  readonly keys: readonly string[];
  readonly valueAt: (key: string) => unknown;

  constructor(keys: readonly string[], valueAt: (key: string) => unknown) {
    this.keys = keys;
    this.valueAt = valueAt;
  }
}

/** What `JSON.stringify` leaves as it is. */
const CONTROL_IN_JSON = /[\u007F-\u009F\u2028\u2029\u202A-\u202E\u2066-\u2069]/g;
const ENTRIES_IN_A_PIECE = 256;

/** One field of the answer, or of a record in it. The lists around the value only indent it. */
function fieldJson(name: string, value: unknown, isNested: boolean): string {
  const text = isNested
    ? JSON.stringify([[value]], null, 2).slice(10, -6)
    : JSON.stringify([value], null, 2).slice(4, -2);
  return `${isNested ? "    " : "  "}${JSON.stringify(name)}: ${text}`;
}

/** Indented JSON, in pieces to be printed one after another. */
export function* asJson(answer: object): Generator<string> {
  const fields = Object.entries(answer).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [index, [name, value]] of fields.entries()) {
    yield index === 0 ? "\n" : ",\n";
    if (value instanceof LazyRecord) yield* lazyJson(name, value);
    else yield fieldJson(name, value, false).replace(CONTROL_IN_JSON, spellOut);
  }
  yield "\n}\n";
}

function* lazyJson(name: string, { keys, valueAt }: LazyRecord): Generator<string> {
  yield `  ${JSON.stringify(name)}: {`;
  for (let start = 0; start < keys.length; start += ENTRIES_IN_A_PIECE) {
    const fields = keys.slice(start, start + ENTRIES_IN_A_PIECE).map((key) => fieldJson(key, valueAt(key), true));
    yield `${start === 0 ? "" : ","}\n${fields.join(",\n").replace(CONTROL_IN_JSON, spellOut)}`;
  }
  yield keys.length === 0 ? "}" : "\n  }";
}

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;
const widthOf = (text: string): number => [...text].length + (text.match(WIDE)?.length ?? 0);
/** One very long cell must not push every other row off the screen. */
const WIDEST_COLUMN = 48;

export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, Math.min(WIDEST_COLUMN, widthOf(row[column] ?? ""))), 0),
  );
  const pad = (cell: string, column: number): string =>
    cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Nothing at all when there are no lines. */
export const section = (title: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : [`${title}:`, ...lines.map((line) => `  ${line}`)];

/** Joins blocks of lines with a blank line between those that are not empty. */
export const paragraphs = (...blocks: (readonly string[])[]): string[] =>
  blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ["", ...block]));

export const isError = ({ severity }: Diagnostic): boolean => severity === "error";

/** In the `file:line:` or `file:line:column:` form that editors and CI systems link. */
export const diagnosticLines = (diagnostics: readonly Diagnostic[]): string[] =>
  diagnostics.flatMap(({ file, line, column, severity, message, code, fix }) => [
    `${file}:${line}${column === undefined ? "" : `:${column}`}: ${severity}: ${message} [${code}]`,
    ...(fix === undefined ? [] : [`  ${fix}`]),
  ]);

/** Without the parts that only the page uses. */
export const diagnosticJson = ({ repair: _repair, cause: _cause, ...diagnostic }: Diagnostic): Diagnostic => diagnostic;
