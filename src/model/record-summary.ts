import { figure } from "./figure";
import { parseIfJson } from "./record";
import { startOf } from "./short-text";
import { formatValue, type Value } from "./value";

const LONGEST_WHOLE_RECORD = 20;
const LONGEST_TEXT = 120;

export const isContainer = (data: unknown): data is object => typeof data === "object" && data !== null;

/** `3 items` for a list, `12 fields` for a map. */
export function sizeOfContainer(data: object): string {
  const [count, noun] = Array.isArray(data) ? [data.length, "item"] : [Object.keys(data).length, "field"];
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The list or map that a value spells, if it does. */
export function containerOf(value: Value | undefined): object | undefined {
  const data = typeof value === "string" && /^[[{]/.test(value) ? parseIfJson(value) : undefined;
  return isContainer(data) ? data : undefined;
}

/** A value for one line on screen: a record by its size, such as `{12 fields}`, and long text by its start. */
export function summarizeValue(value: Value): string {
  if (typeof value !== "string" || value.length <= LONGEST_WHOLE_RECORD) return formatValue(value);
  const data = containerOf(value);
  if (data) return Array.isArray(data) ? `[${sizeOfContainer(data)}]` : `{${sizeOfContainer(data)}}`;
  return value.length > LONGEST_TEXT ? `${startOf(value, LONGEST_TEXT)}…` : value;
}
