import { parseEvent } from "../../formats";
import {
  admitLiteral,
  asNumber,
  CALL_OUTCOMES,
  formatInstant,
  type Parsed,
  type Project,
  parsed,
  parseLiteral,
  SKILL_RESULTS,
  specOf,
  unreadable,
  type WorldEvent,
} from "../../model";

/** One field of an event, as text in a form. */
export interface EventField {
  name: string;
  text: string;
  kind: "text" | "number" | "value" | "json";
  choices?: readonly string[];
}

/** These tie an event to its log. A changed event keeps them, except for the record that it no longer matches. */
const FIXED = new Set(["type", "id", "call", "raw", "call_digest", "goal_digest"]);
/** What an export recorded about a call no longer holds once one of these is changed. */
const DIGESTED = ["tool", "args", "output", "role", "text"];
const CHOICES: Record<string, readonly string[]> = { result: SKILL_RESULTS, outcome: CALL_OUTCOMES };
const REPORT_DEFAULTS = { value: true, confidence: 1, source: "user", valid_for: "" };

function fieldOf(name: string, value: unknown): EventField {
  if (name === "at") return { name, kind: "text", text: formatInstant(value as number) };
  if (typeof value === "object") return { name, kind: "json", text: JSON.stringify(value, null, 1) };
  if (name === "value") return { name, kind: "value", text: String(value) };
  if (typeof value === "string") return { name, kind: "text", text: value, choices: CHOICES[name] };
  return { name, kind: typeof value === "number" ? "number" : "json", text: String(value) };
}

export function fieldsOf(event: WorldEvent): EventField[] {
  const isPlainReport = (event.type === "observe" || event.type === "infer") && !event.likelihood;
  const whole = isPlainReport ? { at: event.at, key: event.key, ...REPORT_DEFAULTS, ...(event as object) } : event;
  return Object.entries(whole)
    .filter(([name]) => !FIXED.has(name))
    .map(([name, value]) => fieldOf(name, value));
}

function valueIn(project: Project, { name, kind, text }: EventField, key: string): Parsed<unknown> {
  if (kind === "text") return parsed(text);
  if (kind === "value") {
    const literal = parseLiteral(text.trim());
    return parsed(admitLiteral(specOf(project, key), literal) ?? literal);
  }
  if (kind === "number") return parsed(asNumber(text.trim()) ?? text);
  try {
    return parsed(JSON.parse(text));
  } catch (error) {
    return unreadable(`${name} is not valid JSON: ${(error as Error).message}`);
  }
}

/** Only the fields that were touched are read again, so the rest stay exactly as logged. */
export function changedEvent(project: Project, event: WorldEvent, fields: readonly EventField[]): Parsed<WorldEvent> {
  const before = new Map(fieldsOf(event).map(({ name, text }) => [name, text]));
  const touched = fields.filter(({ name, text }) => text !== before.get(name));
  if (touched.length === 0) return unreadable("change a field first");
  const { raw: _, goal_digest: _goal, ...changed } = event as WorldEvent & Record<string, unknown>;
  const key = fields.find(({ name }) => name === "key")?.text ?? "";
  const values: Record<string, unknown> = changed;
  for (const field of touched) {
    const value = valueIn(project, field, key);
    if (field.text === "" && field.name !== "output" && field.name !== "text") delete values[field.name];
    else if (value.ok) values[field.name] = value.value;
    else return value;
  }
  if (touched.some(({ name }) => DIGESTED.includes(name))) delete values.call_digest;
  return parseEvent(values);
}
