import { type Field, type JsonSchema, mismatch } from "./field";
import { didYouMean, type Findings } from "./findings";
import { wordsIn } from "./list-text";
import { excerpt } from "./text";
import { type Entry, isEmpty, type Node } from "./tree";

export interface Located<T> {
  value: T;
  line: number;
}

export const valuesOf = <T>(items: readonly Located<T>[] = []): T[] => items.map(({ value }) => value);

function readItems<T>(nodes: readonly Node[], item: Field<T>, name: string, findings: Findings): Located<T>[] {
  const items: Located<T>[] = [];
  for (const node of nodes) {
    const value = isEmpty(node) ? undefined : item.read(node, name, findings);
    if (value !== undefined) items.push({ value, line: node.line });
    else if (isEmpty(node)) findings.warn(node.line, "empty-item", `${name} has an empty item`, "Remove it.");
  }
  return items;
}

/** A list whose items stand or fall alone. */
export const listOf = <T>(item: Field<T>): Field<Located<T>[]> => ({
  schema: { type: "array", items: item.schema },
  read: (node, name, findings) =>
    node.kind === "list" ? readItems(node.items, item, name, findings) : mismatch(node, name, "a list", findings),
});

/** A list, or its one item alone. */
export const oneOrMore = <T>(item: Field<T>): Field<T[]> => ({
  schema: { anyOf: [item.schema, listOf(item).schema] },
  read: (node, name, findings) =>
    valuesOf(
      listOf(item).read(node.kind === "list" ? node : { kind: "list", line: node.line, items: [node] }, name, findings),
    ),
});

function wordsOfList(node: Node, name: string, findings: Findings): readonly Node[] {
  const words = wordsIn(node);
  if (node.kind === "list" && words.length > node.items.length) {
    const fix = "Write a plain comma, or put the item in quotes.";
    findings.warn(node.line, "loose-spelling", `a full-width comma in ${name} was read as a comma`, fix);
  }
  return words;
}

/** A list of short texts, which may also be one text with commas. Gives undefined unless every item is sound. */
export const wordsOf = <T>(item: Field<T>, commas: "warn" | "allow" = "warn"): Field<Located<T>[]> => ({
  schema: { type: "array", items: item.schema },
  read(node, name, findings) {
    const errorsBefore = findings.errorCount;
    const nodes = wordsOfList(node, name, findings);
    if (node.kind === "scalar") {
      if (nodes.some((each) => each.kind === "scalar" && /^["'[]/.test(each.text))) {
        return findings.error(node.line, "bad-field", {
          subject: name,
          problem: `a bracket or quote is left open in ${excerpt(node.text)}`,
        });
      }
    }
    if (node.kind === "scalar" && !node.isListText && commas === "warn") {
      findings.warn(node.line, "text-for-list", `${name} should be a list`, "Put its items in [ ].");
    }
    const items = readItems(nodes, item, name, findings);
    return findings.errorCount === errorsBefore ? items : undefined;
  },
});

/** Like `wordsOf`, for a list that is still of use without its bad items. */
export const looseWordsOf = <T>(item: Field<T>): Field<Located<T>[]> => ({
  schema: listOf(item).schema,
  read: (node, name, findings) =>
    node.kind === "list"
      ? readItems(wordsOfList(node, name, findings), item, name, findings)
      : wordsOf(item).read(node, name, findings),
});

function reportRepeat({ key, line }: Entry, firstLine: number, findings: Findings): void {
  findings.error(line, "duplicate-key", `${key} is given twice, first on line ${firstLine}`, "Keep one of them.");
}

/** A map whose keys the user chooses. `read` is also called for an entry with no value. */
export const namedItems = <T>(
  schema: JsonSchema,
  read: (entry: Entry, findings: Findings) => T | undefined,
): Field<T[]> => ({
  schema: { type: "object", additionalProperties: schema },
  read(node, name, findings) {
    if (node.kind !== "map") return mismatch(node, name, "a map from names to values", findings);
    const lines = new Map<string, number>();
    return node.entries.flatMap((typed) => {
      const entry = { ...typed, key: typed.key.normalize("NFC") };
      const firstLine = lines.get(entry.key);
      if (firstLine !== undefined) reportRepeat(entry, firstLine, findings);
      else lines.set(entry.key, entry.line);
      const value = firstLine === undefined ? read(entry, findings) : undefined;
      return value === undefined ? [] : [value];
    });
  },
});

export type FieldTable = Record<string, Field<unknown>>;

export interface Fields<Table extends FieldTable> {
  /** A field is missing here when it is absent, empty or unsound. */
  values: { [Name in keyof Table]?: Table[Name] extends Field<infer T> ? T : never };
  lines: { [Name in keyof Table]?: number };
  /** The fields that were reported as errors. */
  unsound: string[];
  /** The entries that the table does not name. */
  others: Entry[];
}

/** `Related-Skills` and `relatedSkills` are both `related_skills`. */
export const standardName = (key: string): string =>
  key
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[- ]/g, "_")
    .toLowerCase();

export const lettersOf = (key: string): string => standardName(key).replaceAll("_", "");

const namesByLetters = new WeakMap<FieldTable, Map<string, string>>();

function nameIn(table: FieldTable, key: string): string | undefined {
  if (Object.hasOwn(table, key)) return key;
  const names =
    namesByLetters.get(table) ?? new Map(Object.keys(table).map((name) => [name.replaceAll("_", ""), name]));
  namesByLetters.set(table, names);
  return names.get(lettersOf(key));
}

export const isFieldOf = (table: FieldTable, key: string): boolean => nameIn(table, key) !== undefined;

const contentOf = (node: Node): unknown =>
  node.kind === "scalar"
    ? node.text
    : node.kind === "list"
      ? node.items.map(contentOf)
      : node.entries.map(({ key, node }) => [key, contentOf(node)]);

/** `Name` beside `name` is valid YAML, and leaves no doubt if the two agree. */
const isRespelt = (entry: Entry, first: Entry | undefined): boolean =>
  first !== undefined &&
  first.key !== entry.key &&
  JSON.stringify(contentOf(first.node)) === JSON.stringify(contentOf(entry.node));

export function readFields<Table extends FieldTable>(
  entries: readonly Entry[],
  table: Table,
  findings: Findings,
): Fields<Table> {
  const values: Record<string, unknown> = {};
  const lines: Record<string, number> = {};
  const unsound: string[] = [];
  const others: Entry[] = [];
  // In `{ when: a, b }` the comma ends the field, and b would be lost as a field of its own.
  let listAsText: string | undefined;
  for (const entry of entries) {
    const { key, line, node } = entry;
    const name = nameIn(table, key);
    if (name === undefined) {
      if (listAsText !== undefined && lines[listAsText] === line && isEmpty(node)) {
        findings.error(line, "bad-field", `${excerpt(key)} falls outside ${listAsText}`, "Put the list in [ ].");
        unsound.push(listAsText);
      } else others.push(entry);
      continue;
    }
    listAsText = node.kind === "scalar" && !isEmpty(node) && table[name]?.schema.type === "array" ? name : undefined;
    if (name !== key) findings.warn(line, "loose-spelling", `${key} was read as ${name}`, `Write ${name}.`);
    const errorsBefore = findings.errorCount;
    const firstLine = lines[name];
    if (firstLine === undefined) {
      if (!isEmpty(node)) values[name] = table[name]?.read(node, name, findings);
    } else if (
      !isRespelt(
        entry,
        entries.find((first) => nameIn(table, first.key) === name),
      )
    )
      reportRepeat(entry, firstLine, findings);
    lines[name] ??= line;
    if (findings.errorCount > errorsBefore) unsound.push(name);
  }
  return { values, lines, unsound, others } as Fields<Table>;
}

export function reportRepeats(entries: readonly Entry[], findings: Findings): void {
  namedItems({}, () => undefined).read({ kind: "map", line: 1, entries: [...entries] }, "", findings);
}

/** A map of one of our own formats, where a field that the table does not name is probably a slip. */
export function readRecord<Table extends FieldTable>(
  node: Node,
  table: Table,
  name: string,
  findings: Findings,
): Fields<Table> | undefined {
  if (node.kind !== "map" && !isEmpty(node)) return mismatch(node, name, "a map of fields", findings);
  const fields = readFields(node.kind === "map" ? node.entries : [], table, findings);
  for (const { key, line } of fields.others.filter(({ key }) => !/^(x-|\$schema$)/.test(key))) {
    const fix = didYouMean(key, Object.keys(table)) ?? `Its fields are ${Object.keys(table).join(", ")}.`;
    findings.warn(line, "unknown-field", `${name} has no field ${excerpt(key)}, so it is ignored`, fix);
  }
  return fields;
}

export const recordSchema = (table: FieldTable, required: readonly string[] = []): JsonSchema => ({
  type: "object",
  properties: Object.fromEntries(Object.entries(table).map(([name, { schema }]) => [name, schema])),
  patternProperties: { "^x-": {} },
  additionalProperties: false,
  ...(required.length > 0 && { required }),
});
