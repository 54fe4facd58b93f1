import { type Instant, parseInstant } from "../../model";
import { type Fields, isRecord, parseJson, valueIfOk } from "../session/json";

// Transcripts change shape without notice, so every field is read through one of these and none is trusted.

const NO_FIELDS: Fields = Object.freeze({});
const MAX_NESTING = 100;
const TOO_DEEP = `[nested more than ${MAX_NESTING} deep: see the raw record]`;

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : NO_FIELDS);
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A name or an id. */
export function wordOf(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function integerOf(value: unknown): number | undefined {
  const number = typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value;
  return Number.isSafeInteger(number) ? (number as number) : undefined;
}

/** The sum of those that are counts, if any is. */
export function tokensOf(...values: unknown[]): number | undefined {
  const counts = values.map((value) => integerOf(value) ?? -1).filter((count) => count >= 0);
  return counts.length === 0 ? undefined : integerOf(counts.reduce((sum, count) => sum + count));
}

export const timeOf = (value: unknown): Instant | undefined =>
  typeof value === "string" || typeof value === "number" ? valueIfOk(parseInstant(value)) : undefined;

/** Such a value would overflow the stack of whatever copies or prints it. */
const isTooDeep = (value: unknown, depth = 0): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth > MAX_NESTING || Object.values(value).some((child) => isTooDeep(child, depth + 1)));

function textOfPart(part: unknown): string {
  if (typeof part === "string") return part;
  const { text, type } = fieldsOf(part);
  if (typeof text === "string" && type !== undefined) return text;
  if (typeof type === "string" && /^(input_)?(image|image_url|audio|document|encrypted_content)$/.test(type))
    return `[${type}]`;
  return isTooDeep(part) ? TOO_DEEP : JSON.stringify(part);
}

/** Text, a list of parts, or data, which is shown as JSON. */
export function textOf(content: unknown): string {
  if (content === undefined || content === null) return "";
  return Array.isArray(content) ? content.map(textOfPart).join("\n") : textOfPart(content);
}

/** The fields of a map, or of JSON text that holds one. */
export const embeddedFields = (value: unknown): Fields =>
  fieldsOf(typeof value === "string" && /^\s*\{/.test(value) ? valueIfOk(parseJson(value)) : value);

/** What is neither a map nor JSON text of one is kept under `input`. */
export function argumentsOf(value: unknown): Fields {
  const fields = embeddedFields(value);
  const args = fields !== NO_FIELDS || (value ?? "") === "" ? fields : { input: value };
  return isTooDeep(args) ? { input: TOO_DEEP } : args;
}
