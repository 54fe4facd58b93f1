import { readProject } from "../../formats";
import type { FieldSpec } from "../../model";
import {
  admitLiteral,
  declareFact,
  type FieldValue,
  formatCondition,
  formatEffect,
  type Parsed,
  type Project,
  type ProjectEdit,
  parseCondition,
  parsed,
  parseEffect,
  parseLiteral,
  type Subject,
  unreadable,
  type Value,
} from "../../model";
import { formOf, itemsOf, pairOf, type Values } from "./form-values";

/** What was entered in one box of a form. Empty text removes the field, or the list's item. */
export interface Entry {
  field: string;
  text: string;
  /** The list item that the box held. */
  item?: string;
}

const CALL_PATTERNS = ["runs", "prints", "void_if", "fails_if"];
const NO_CALLS = {
  "match.tool": [],
  "match.args": [],
  ...Object.fromEntries(CALL_PATTERNS.map((name) => [`match.${name}`, undefined])),
};

function valueIn({ field, text }: Entry, { shape, isLiteral }: FieldSpec): FieldValue | undefined {
  if (text === "") return undefined;
  if (shape === "words") {
    const words = (text.match(/\s*"[^"]*"|[^,]+/g) ?? []).map((word) => word.trim()).filter(Boolean);
    if (field === "values" && words.length === 1) return words[0];
    return field === "values" ? words.map(parseLiteral) : words;
  }
  if (!isLiteral) return text;
  return field !== "initial" && Number.isFinite(Number(text)) ? Number(text) : parseLiteral(text);
}

/** Items are found by their canonical spelling. One that has none is left for the reader to explain. */
function canonical(text: string, { vocabulary }: FieldSpec): string {
  if (vocabulary === "effect") {
    const effect = parseEffect(text, { placeholders: true });
    return effect.ok ? formatEffect(effect.value) : text;
  }
  const isCondition = vocabulary === "condition" || vocabulary === "trigger-condition";
  const condition = isCondition ? parseCondition(text, { placeholders: true, stale: true }) : undefined;
  return condition?.ok ? formatCondition(condition.value) : text;
}

/** A fact has a type or values, never both. Its start goes too, when it becomes a kind of fact that cannot hold it. */
function sideEffects(field: string, value: FieldValue | undefined, { values, initial }: Values): Values {
  // A skill stands for calls or for messages, never both.
  if (field === "match.message") return value === undefined ? { "match.text": undefined } : NO_CALLS;
  if (field === "match.tool" && value !== undefined) return { "match.message": undefined, "match.text": undefined };
  if (field !== "type" && field !== "values") return {};
  const displaced = { [field === "type" ? "values" : "type"]: undefined };
  if (initial === undefined) return displaced;
  // A list that only loses the value that it starts with is more likely a slip, so that is left to be refused.
  if (field === "values" && value !== undefined && values !== undefined) return displaced;
  const spec = declareFact("", { [field]: value });
  return admitLiteral(spec, initial as Value) === undefined ? { ...displaced, initial: undefined } : displaced;
}

function matchOf(values: Values): FieldValue | undefined {
  const tools = itemsOf(values["match.tool"]);
  const args = itemsOf(values["match.args"]).map(pairOf);
  const [message, text] = [values["match.message"], values["match.text"]];
  const patterns = CALL_PATTERNS.map((name) => [name, values[`match.${name}`]]);
  const match = {
    ...(tools.length > 0 && { tool: tools.length === 1 ? String(tools[0]) : tools }),
    ...(args.length > 0 && { args: Object.fromEntries(args) }),
    ...Object.fromEntries(patterns.filter(([, pattern]) => pattern !== undefined)),
    ...(message !== undefined && { message }),
    ...(text !== undefined && { text }),
  };
  return Object.keys(match).length > 0 ? match : undefined;
}

function letsOf(values: Values): FieldValue | undefined {
  const pairs = itemsOf(values.let).map(pairOf);
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function worldWith(project: Project, { kind, name }: Subject, values: Values): object {
  const plain = Object.fromEntries(Object.entries(values).filter(([field]) => !field.includes(".")));
  if (kind === "skill")
    return {
      skills: [{ name, ...plain, match: matchOf(values), let: letsOf(values) }],
    };
  if (kind === "trigger") return { triggers: [{ name, ...plain }] };
  if (kind === "view") return { views: { [name]: plain } };
  if (kind === "fact") return { facts: { [name]: plain }, initial: project.initial.filter((key) => key === name) };
  const facts = itemsOf(values.initial).map((key) => [key, formOf(project, { kind: "fact", name: key })?.values]);
  return { ...plain, facts: Object.fromEntries(facts) };
}

/** Has the project's own reader try the item alone, so that a form and a file are held to the same rules. */
function problemWith(project: Project, subject: Subject, values: Values, field: string): string | undefined {
  const bytes = new TextEncoder().encode(
    JSON.stringify({ objects: Object.fromEntries(project.objects), ...worldWith(project, subject, values) }),
  );
  const found = readProject([{ path: "world.json", bytes }]).diagnostics.find(
    ({ severity, code }) => severity === "error" || (code === "ignored-field" && field !== "layer"),
  );
  if (!found) return undefined;
  // The box's own label says which field it is.
  const problem = found.cause?.subject === field ? found.cause.problem : found.message;
  return `${problem}. ${found.fix ?? ""}`.trim();
}

function itemEdit(subject: Subject, { field, item, text }: Entry): ProjectEdit {
  if (item === undefined) return { ...subject, op: "add-item", field, item: text };
  if (text === "") return { ...subject, op: "remove-item", field, item };
  return { ...subject, op: "replace-item", field, item, replacement: text };
}

function listWith(items: readonly string[], { field, item, text }: Entry): Parsed<string[]> {
  if (text !== item && items.includes(text)) return unreadable(`${text} is already in this list.`);
  if (field === "match.args" && text !== "" && pairOf(text).length === 0) {
    return unreadable("Write the argument's name, a colon and an expression, such as command: ^git push");
  }
  return parsed(
    (item === undefined ? [...items, text] : items.map((old) => (old === item ? text : old))).filter(Boolean),
  );
}

/** A new trigger waits for a signal of its own name, which only stands in until it is given a condition. */
const replacesStandIn = ({ kind, name }: Subject, { field, text }: Entry, values: Values): boolean =>
  kind === "trigger" && field === "when" && text !== "" && values.on === name && itemsOf(values.when).length === 0;

/** The edits that an entry asks for, or why the item could not be read after them. */
export function editsFor(project: Project, subject: Subject, typed: Entry): Parsed<ProjectEdit[]> {
  const form = formOf(project, subject);
  const field = form?.fields[typed.field];
  if (!form || !field) return unreadable(`The project no longer has the ${subject.kind} ${subject.name}.`);
  const entry = { ...typed, text: canonical(typed.text, field) };
  const isList = field.shape === "list";
  const value = isList ? listWith(itemsOf(form.values[entry.field]), entry) : parsed(valueIn(entry, field));
  if (!value.ok) return value;
  const changed = { ...sideEffects(entry.field, value.value, form.values), [entry.field]: value.value };
  const values = { ...form.values, ...changed };
  const problem = problemWith(project, subject, values, entry.field);
  if (problem !== undefined) return unreadable(problem);
  if (entry.field.startsWith("match."))
    return parsed([{ ...subject, op: "set", field: "match", value: matchOf(values) }]);
  if (entry.field === "let") return parsed([{ ...subject, op: "set", field: "let", value: letsOf(values) }]);
  // An empty list of owners would let nobody write.
  const dropsLastOwner = entry.field === "owners" && itemsOf(value.value).length === 0;
  if (dropsLastOwner) return parsed([{ ...subject, op: "set", field: "owners", value: undefined }]);
  if (replacesStandIn(subject, entry, form.values))
    return parsed([itemEdit(subject, entry), { ...subject, op: "set", field: "on", value: undefined }]);
  if (isList) return parsed([itemEdit(subject, entry)]);
  return parsed(Object.entries(changed).map(([field, value]) => ({ ...subject, op: "set", field, value })));
}
