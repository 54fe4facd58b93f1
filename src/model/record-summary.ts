import { formatFieldPath } from "./field-path";
import { figure, plural } from "./figure";
import { isContainer, parseIfJson } from "./record";
import { diffRecords } from "./record-diff";
import { fingerprint, startOf } from "./short-text";
import { formatValue, formatValueBeside, type Value } from "./value";

const LONGEST_WHOLE_RECORD = 20;
const LONGEST_TEXT = 120;
const LONGEST_FIELD = 40;
/** Parts a digest's summary from its fingerprint. */
const DIGEST_MARK = "\0#";

/** `3 items` for a list, `12 fields` for a map. */
export function sizeOfContainer(data: object): string {
  return Array.isArray(data) ? plural(data.length, "item") : plural(Object.keys(data).length, "field");
}

/** The list or map that a value spells, if it does. */
export function containerOf(value: Value | undefined): object | undefined {
  const data = typeof value === "string" && /^[[{]/.test(value) ? parseIfJson(value) : undefined;
  return isContainer(data) ? data : undefined;
}

export const isDigest = (value: Value | undefined): boolean =>
  typeof value === "string" && value.length < LONGEST_TEXT * 2 && value.includes(DIGEST_MARK);

/** A value for one line on screen: a record by its size, such as `{12 fields}`, and long text by its start. */
export function summarizeValue(value: Value): string {
  if (typeof value === "string" && isDigest(value)) return value.slice(0, value.indexOf(DIGEST_MARK));
  if (typeof value !== "string" || value.length <= LONGEST_WHOLE_RECORD) return formatValue(value);
  const data = containerOf(value);
  if (data) return Array.isArray(data) ? `[${sizeOfContainer(data)}]` : `{${sizeOfContainer(data)}}`;
  return value.length > LONGEST_TEXT ? `${startOf(value, LONGEST_TEXT)}…` : value;
}

/** What a history keeps in place of a record or a long text. It has the same summary, and differs when they do. */
export function digestValue(value: Value): Value {
  if (typeof value !== "string") return value;
  const summary = summarizeValue(value);
  // Joined, since a concatenation may keep the whole text alive.
  return summary === value ? value : [summary, fingerprint(value)].join(DIGEST_MARK);
}

/** The part of a text in which it first differs from another. */
function excerptBeside(text: string, other: unknown, length: number): string {
  if (text.length <= length) return text;
  let shared = 0;
  while (typeof other === "string" && shared < text.length && text[shared] === other[shared]) shared++;
  const from = shared < length || text === other ? 0 : shared - length / 2;
  const rest = text.slice(from).replace(/^[\uDC00-\uDFFF]/, "");
  return `${from > 0 ? "…" : ""}${startOf(rest, length)}${rest.length > length ? "…" : ""}`;
}

/** As `summarizeValue`, with what it takes to tell the value from another: for a record, the first field that differs. */
export function summarizeValueBeside(value: Value, other: Value | undefined): string {
  if (typeof value !== "string") return formatValueBeside(value, other);
  const [data, otherData] = [containerOf(value), containerOf(other)];
  if (!data) return isDigest(value) ? summarizeValue(value) : excerptBeside(value, other, LONGEST_TEXT);
  const { changes, count } = diffRecords(otherData ?? data, data, 1);
  const [first] = changes;
  if (!first?.path.length) return summarizeValue(value);
  const { path, before, after } = first;
  const field = excerptBeside(formatFieldPath(path), undefined, LONGEST_FIELD);
  const held = isContainer(after)
    ? sizeOfContainer(after)
    : typeof after === "string"
      ? JSON.stringify(excerptBeside(after, before, LONGEST_FIELD))
      : String(after);
  return `{${after === undefined ? `no ${field}` : `${field}: ${held}`}${count > 1 ? `, and ${figure(count - 1)} more` : ""}}`;
}
