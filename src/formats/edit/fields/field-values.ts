import {
  type Condition,
  conditionData,
  type Effect,
  effectData,
  type FieldSpec,
  type FieldValue,
  formatCondition,
  formatEffect,
  isEffect,
  nearestName,
  parseLiteral,
  SUBJECT_FIELDS,
  type Subject,
} from "../../../model";
import { FACT_READERS } from "../../project/fact-fields";
import { kindNameOf } from "../../project/object-fields";
import { SKILL_READERS } from "../../project/skill-fields";
import type { Stated } from "../../project/stated-items";
import { TRIGGER_READERS, VIEW_READERS, WORLD_READERS } from "../../project/world-file";
import type { FieldTable, Located } from "../../syntax/collections";
import type { Field } from "../../syntax/field";
import { Findings } from "../../syntax/findings";
import type { Node } from "../../syntax/tree";
import { refuse } from "../refused-edit";
import { opened } from "../text/difference";
import { itemsOf, listNode, toNode } from "../text/patch";

const TABLES: Record<Subject["kind"], FieldTable> = {
  skill: SKILL_READERS,
  fact: FACT_READERS,
  trigger: TRIGGER_READERS,
  view: VIEW_READERS,
  world: { goal: WORLD_READERS.goal, initial: WORLD_READERS.initial },
};

/** A field by its standard name. Values are checked and compared by the same code that reads files. */
export interface NamedField extends Field<unknown> {
  name: string;
  spec: FieldSpec | undefined;
}

export function fieldOf(kind: Subject["kind"], name: string): NamedField {
  const table = TABLES[kind];
  const field = Object.hasOwn(table, name) ? table[name] : undefined;
  if (field) return { ...field, name, spec: SUBJECT_FIELDS[kind][name] };
  const nearest = nearestName(name, Object.keys(table));
  return refuse(`there is no field ${name}${nearest ? `. Did you mean ${nearest}?` : ""}`);
}

export const isList = ({ schema, name }: NamedField): boolean => schema.type === "array" || name === "values";

/** The items of a list as its reader gives them, without where they stood. */
const itemsRead = (items: unknown): (Condition | Effect | FieldValue)[] =>
  (items as Located<Stated<Condition | Effect> | Condition | Effect | FieldValue>[]).map(({ value }) =>
    typeof value === "object" && "item" in value ? (value as Stated<Condition>).item : value,
  );

/** Equal for two spellings of one value. Undefined for a value that the field does not take. */
export function meaningOf(field: NamedField, node: Node): string | undefined {
  const findings = new Findings("");
  const value = field.read(node, field.name, findings);
  if (value === undefined || findings.errorCount > 0) return undefined;
  if (value instanceof Map) return JSON.stringify([...value]);
  const data = isList(field) && Array.isArray(value) ? itemsRead(value) : value;
  return JSON.stringify(data, (name, part) => (name === "position" ? undefined : part));
}

export function formatClause(clause: Condition | Effect): string {
  return isEffect(clause) ? formatEffect(clause) : formatCondition(clause);
}

const clauseData = (clause: Condition | Effect): FieldValue =>
  (isEffect(clause) ? effectData(clause) : conditionData(clause)) as FieldValue;

/** A fact's values keep their types; every other item is text. */
export const itemNode = (field: NamedField, item: string): Node =>
  toNode(field.name === "values" ? parseLiteral(item) : item);

function readOrRefuse(field: NamedField, node: Node): unknown {
  const findings = new Findings("");
  const value = field.read(node, field.name, findings);
  const { diagnostics } = findings;
  const problem = value === undefined ? diagnostics[0] : undefined;
  const error = diagnostics.find(({ severity }) => severity === "error") ?? problem;
  return error ? refuse(error.message) : value;
}

/** In their canonical spelling. */
export function checkedItems(field: NamedField, node: Node): Node[] {
  return itemsRead(readOrRefuse(field, node)).map((value) =>
    toNode(typeof value === "object" ? clauseData(value as Condition | Effect) : value),
  );
}

/** `values: room` stands where a list could. */
export const namesKind = ({ name }: NamedField, node: Node | undefined): boolean =>
  name === "values" && node !== undefined && kindNameOf(node) !== undefined;

export function checkedValue(field: NamedField, value: FieldValue): Node {
  const node = toNode(value);
  if ([node, ...itemsOf(node)].some((each) => each.kind === "scalar" && Number.isNaN(each.value))) {
    refuse(`${field.name} is not a number`);
  }
  if (isList(field) && !namesKind(field, node)) return listNode(checkedItems(field, node));
  readOrRefuse(field, node);
  return field.schema.type === "object" || field.name === "cost" ? opened(node) : node;
}
