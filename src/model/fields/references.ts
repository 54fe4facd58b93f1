import { type Condition, formatCondition } from "../condition";
import { type Effect, formatEffect } from "../effect";
import { familyOf } from "../placeholder";
import { keysOf, type Lets } from "../reads";
import type { Skill } from "../skill";
import { type FieldSpec, type ReferenceKind, referenceKindOf } from "./field-spec";
import { SKILL_FIELDS, type SkillFieldSpec } from "./project-fields";

type Item = Condition | Effect | string;

/** One list of a skill, fact, trigger, transition or view whose items name something. */
type ReferenceList<Spec = FieldSpec> = { field: string; spec: Spec } & (
  | { kind: "condition"; items: readonly Condition[] }
  | { kind: "effect"; items: readonly Effect[] }
  | { kind: Exclude<ReferenceKind, "condition" | "effect">; items: readonly string[] }
);

/** Visits the references of anything that has a table of fields, in the table's order. */
export function referenceListsOf<Owner, Spec extends FieldSpec<Owner>>(
  table: Readonly<Record<string, Spec>>,
  owner: Owner,
): ReferenceList<Spec>[] {
  const lists: ReferenceList<Spec>[] = [];
  for (const field in table) {
    const spec = table[field] as Spec;
    const kind = spec.shape === "list" ? referenceKindOf(spec) : undefined;
    if (kind && spec.property)
      lists.push({ field, spec, kind, items: owner[spec.property] ?? [] } as ReferenceList<Spec>);
  }
  return lists;
}

/** The keys, patterns and names that items are about: what a condition reads, and what an effect writes. */
export const namesIn = (items: readonly Item[], lets?: Lets): string[] =>
  items.flatMap((item) => {
    if (typeof item === "string") return familyOf(item);
    return "key" in item ? familyOf(item.key) : keysOf([item], lets);
  });

/** Each item in its canonical spelling. */
export function formatItems({ kind, items }: ReferenceList<unknown>): readonly string[] {
  if (kind === "condition") return items.map(formatCondition);
  return kind === "effect" ? items.map(formatEffect) : items;
}

export function namesUsedBy<Owner>(table: Readonly<Record<string, FieldSpec<Owner>>>, owner: Owner): string[] {
  const all: Item[] = [];
  for (const { items } of referenceListsOf(table, owner)) for (const item of items) all.push(item);
  return namesIn(all);
}

export const skillReferences = (skill: Skill): ReferenceList<SkillFieldSpec>[] =>
  referenceListsOf<Skill, SkillFieldSpec>(SKILL_FIELDS, skill);
