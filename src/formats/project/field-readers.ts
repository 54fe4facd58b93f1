import type { FieldSpec, FieldSpecs } from "../../model";
import { type FieldTable, type Located, valuesOf, wordsOf } from "../syntax/collections";
import {
  described,
  duration,
  type Field,
  identifier,
  oneOf,
  positiveInteger,
  probability,
  text,
  truth,
} from "../syntax/field";
import { condition, effect, key } from "./clauses";

const names = wordsOf(identifier);

/** The readers that any table of fields may name. */
const COMMON_READERS = {
  text,
  name: identifier,
  key,
  truth,
  duration,
  probability,
  "positive-integer": positiveInteger,
  "condition-list": wordsOf(condition()),
  "trigger-condition-list": wordsOf(condition({ stale: true })),
  "effect-list": wordsOf(effect()),
  "key-list": wordsOf(key),
  "skill-list": names,
  "node-list": names,
  "source-list": names,
};

type ReaderOf<Spec extends { reader: unknown }, Own> = Spec extends {
  reader: "word";
  vocabulary: readonly (infer Word)[];
}
  ? Field<Word>
  : (Own & Omit<typeof COMMON_READERS, keyof Own>)[Spec["reader"] &
      (keyof Own | Exclude<keyof typeof COMMON_READERS, keyof Own>)];

/** Gives each field of a table its reader and its schema. `own` adds readers to the common ones, or replaces them. */
export function readersOf<
  Own extends FieldTable,
  Table extends Record<string, FieldSpec & { reader: keyof Own | keyof typeof COMMON_READERS | "word" }>,
>(table: Table, own: Own): { [Name in keyof Table]: ReaderOf<Table[Name], Own> } {
  const readers: FieldTable = { ...COMMON_READERS, ...own };
  const entries = Object.entries(table).map(([name, { reader, meaning, fallback, vocabulary }]) => {
    const words = vocabulary as readonly string[];
    const field = readers[reader] ?? oneOf(words, words.length === 1 ? words[0] : undefined);
    return [name, described(fallback ? `${meaning} When absent: ${fallback}.` : meaning, field)];
  });
  return Object.fromEntries(entries);
}

/** What was read, under the model's names for it. */
export function propertiesOf<Owner>(table: FieldSpecs<Owner>, values: Record<string, unknown>): Partial<Owner> {
  const properties: Partial<Record<keyof Owner, unknown>> = {};
  for (const name in values) {
    const spec = table[name];
    const value = values[name];
    if (spec?.property === undefined || value === undefined) continue;
    properties[spec.property] = spec.shape === "list" ? valuesOf(value as Located<unknown>[]) : value;
  }
  return properties as Partial<Owner>;
}
