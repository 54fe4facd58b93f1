import {
  costData,
  declareFact,
  FACT_FIELDS,
  type FactSpec,
  type FieldSpec,
  type FieldSpecs,
  type FieldValue,
  formatCondition,
  formatDuration,
  formatEffect,
  formatItems,
  formatLiteral,
  type Project,
  parametersData,
  referenceListsOf,
  SKILL_FIELDS,
  type Skill,
  type Subject,
  specOf,
  TRIGGER_FIELDS,
  type Trigger,
  VIEW_FIELDS,
  type View,
  WORLD_FIELDS,
} from "../../model";

/** An item's fields as world.yaml would spell them. One at its default is undefined. */
export type Values = Readonly<Record<string, FieldValue | undefined>>;

export interface Form {
  fields: FieldSpecs;
  values: Values;
}

const unless = <T>(fallback: T, value: T): T | undefined => (value === fallback ? undefined : value);

/** An item's fields in their written form. `isStated` says whether one that is not a list differs from leaving it out. */
function valuesIn<Owner>(
  table: FieldSpecs<Owner>,
  owner: Owner,
  isStated: (name: string, property: keyof Owner) => boolean,
): Values {
  const plain = Object.entries(table).flatMap(([name, { property, shape, isDuration, fields }]) => {
    if (property === undefined || fields) return [];
    const value = shape === "list" || isStated(name, property) ? owner[property] : undefined;
    return [[name, isDuration && typeof value === "number" ? formatDuration(value) : value]];
  });
  const lists = referenceListsOf(table, owner).filter(({ items }) => items.length > 0);
  return Object.fromEntries([...plain, ...lists.map((list) => [list.field, formatItems(list)])]);
}

/** A form's boxes: a map has one for each of its fields, named with a dot. Some defaults and offers depend on the item. */
function adjusted(table: FieldSpecs, changes: Record<string, Partial<FieldSpec>>): FieldSpecs {
  const boxes = Object.entries(table).flatMap(([name, field]) =>
    field.fields
      ? Object.entries(field.fields).map(([inner, box]) => [`${name}.${inner}`, box])
      : [[name, { ...field, ...changes[name] }]],
  );
  return Object.fromEntries(boxes);
}

export const letItemsOf = ({ lets }: Skill): string[] =>
  [...(lets ?? [])].map(([name, { source }]) => `${name}: ${source}`);

function skillForm(skill: Skill): Form {
  const { match, lines } = skill;
  const repeats = skill.observes.length + skill.parameters.length > 0 || match !== undefined;
  return {
    fields: adjusted(SKILL_FIELDS, {
      idempotent: { fallback: String(repeats) },
      let: { shape: "list" },
    }),
    values: {
      ...valuesIn(SKILL_FIELDS, skill, (name) => name in lines),
      description: unless("", skill.description),
      idempotent: skill.statesIdempotent ? skill.idempotent : undefined,
      "match.tool": match?.tools,
      "match.args": Object.entries(match?.args ?? {}).map(([name, expression]) => `${name}: ${expression}`),
      "match.runs": match?.runs,
      "match.prints": match?.prints,
      "match.void_if": match?.voidIf,
      "match.fails_if": match?.failsIf,
      "match.message": match?.message,
      "match.text": match?.text,
      let: letItemsOf(skill),
      for: skill.parameters.length > 0 ? parametersData(skill) : undefined,
      cost: "cost" in lines ? costData(skill) : undefined,
    },
  };
}

function factForm(spec: FactSpec, kinds: readonly string[]): Form {
  const isList = spec.type === "list";
  const usual = declareFact(spec.key, { type: spec.type, values: spec.values });
  return {
    fields: adjusted(FACT_FIELDS, {
      type: isList ? { fallback: "list" } : {},
      values: kinds.length > 0 ? { vocabulary: kinds } : {},
      initial: { vocabulary: spec.values?.map(formatLiteral) },
      fusion: { fallback: usual.fusion },
    }),
    values: {
      ...valuesIn(FACT_FIELDS, spec, (_, property) => spec[property] !== usual[property]),
      type: isList ? undefined : unless("boolean", spec.type),
      values: spec.valuesKind ?? (isList ? spec.values : undefined),
    },
  };
}

const triggerForm = (trigger: Trigger): Form => ({
  fields: TRIGGER_FIELDS,
  values: valuesIn(TRIGGER_FIELDS, trigger, (_, property) => trigger[property] !== 0),
});

const viewForm = (view: View): Form => ({
  fields: VIEW_FIELDS,
  values: { ...valuesIn(VIEW_FIELDS, view, () => true), relevant_to: view.relevantToGoal ? "goal" : undefined },
});

/** Undefined if the project has no such item. Only a declared fact has a form. */
export function formOf(project: Project, { kind, name }: Subject): Form | undefined {
  const isNamed = (item: { name: string }): boolean => item.name === name;
  switch (kind) {
    case "skill": {
      const skill = project.skills.get(name);
      return skill && skillForm(skill);
    }
    case "fact": {
      const spec = project.stated.templates.find(({ key }) => key === name) ?? specOf(project, name);
      return spec.kind === "declared" ? factForm(spec, [...project.objects.keys()]) : undefined;
    }
    case "trigger":
      return project.triggers.filter(isNamed).map(triggerForm)[0];
    case "view":
      return project.views.filter(isNamed).map(viewForm)[0];
    case "world":
      return {
        fields: WORLD_FIELDS,
        values: { goal: project.stated.goal.map(formatCondition), initial: project.stated.initial.map(formatEffect) },
      };
  }
}

export const itemsOf = (value: FieldValue | undefined): string[] => (Array.isArray(value) ? value.map(String) : []);

/** A form holds a map as a list of `name: value`. Gives the two, or nothing for other text. */
export const pairOf = (item: string): string[] => /^([^\s:]+): ?(.+)$/s.exec(item)?.slice(1) ?? [];

/** A value as one line of a form. */
export const textOf = (value: FieldValue | undefined): string =>
  Array.isArray(value) ? value.map((item) => (/,/.test(item) ? `"${item}"` : item)).join(", ") : String(value ?? "");
