import {
  declareFact,
  type FactSpec,
  type FieldValue,
  formatCondition,
  formatDuration,
  formatEffect,
  formatLiteral,
  type Project,
  type Skill,
  type Subject,
  specOf,
  type Trigger,
  type View,
} from "../../model";
import { FACT_FIELDS, type Fields, SKILL_FIELDS, TRIGGER_FIELDS, VIEW_FIELDS, WORLD_FIELDS } from "../editor/fields";

/** An item's fields as world.yaml would spell them. One at its default is undefined. */
export type Values = Readonly<Record<string, FieldValue | undefined>>;

export interface Form {
  fields: Fields;
  values: Values;
}

const unless = <T>(fallback: T, value: T): T | undefined => (value === fallback ? undefined : value);
const lasting = (ms: number | undefined): string | undefined => (ms === undefined ? undefined : formatDuration(ms));

/** Some defaults and offers depend on the item's other fields. */
function adjusted(fields: Fields, changes: Record<string, Partial<Fields[string]>>): Fields {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, { ...field, ...changes[name] }]));
}

function skillForm(skill: Skill): Form {
  const { match, lines } = skill;
  const repeats = skill.observes.length > 0 || match !== undefined;
  return {
    fields: adjusted(SKILL_FIELDS, { idempotent: { fallback: String(repeats) } }),
    values: {
      description: unless("", skill.description),
      preconditions: skill.preconditions.map(formatCondition),
      postconditions: skill.postconditions.map(formatEffect),
      on_failure: skill.onFailure.map(formatEffect),
      cost: "cost" in lines ? skill.cost : undefined,
      idempotent: skill.statesIdempotent ? skill.idempotent : undefined,
      observes: skill.observes,
      confidence: "confidence" in lines ? skill.confidence : undefined,
      duration: "duration" in lines ? lasting(skill.durationMs) : undefined,
      timeout: lasting(skill.timeoutMs),
      related_skills: skill.relatedSkills,
      related_nodes: skill.relatedNodes,
      "match.tool": match?.tools,
      "match.args": Object.entries(match?.args ?? {}).map(([name, expression]) => `${name}: ${expression}`),
      "match.runs": match?.runs,
      "match.fails_if": match?.failsIf,
    },
  };
}

function factForm(spec: FactSpec): Form {
  const isList = spec.type === "list";
  const usual = declareFact(spec.key, { type: spec.type, values: spec.values });
  return {
    fields: adjusted(FACT_FIELDS, {
      type: isList ? { fallback: "list" } : {},
      initial: { vocabulary: spec.values?.map(formatLiteral) },
      fusion: { fallback: usual.fusion },
    }),
    values: {
      description: unless("", spec.description),
      type: isList ? undefined : unless("boolean", spec.type),
      values: isList ? spec.values : undefined,
      initial: spec.initial,
      layer: unless(usual.layer, spec.layer),
      valid_for: lasting(spec.validForMs),
      half_life: lasting(spec.halfLifeMs),
      stale_below: unless(usual.staleBelow, spec.staleBelow),
      min_confidence: unless(usual.minConfidence, spec.minConfidence),
      fusion: unless(usual.fusion, spec.fusion),
      owners: spec.owners,
      accepts_inference: unless(false, spec.acceptsInference),
    },
  };
}

const triggerForm = ({ when, on, wake, cooldownMs, goal }: Trigger): Form => ({
  fields: TRIGGER_FIELDS,
  values: {
    when: when.map(formatCondition),
    on,
    wake,
    cooldown: lasting(unless(0, cooldownMs)),
    goal: goal.map(formatCondition),
  },
});

const viewForm = ({ keys, layers, relevantToGoal, budgetTokens }: View): Form => ({
  fields: VIEW_FIELDS,
  values: { keys, layers, relevant_to: relevantToGoal ? "goal" : undefined, budget: budgetTokens },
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
      const spec = specOf(project, name);
      return spec.kind === "declared" ? factForm(spec) : undefined;
    }
    case "trigger":
      return project.triggers.filter(isNamed).map(triggerForm)[0];
    case "view":
      return project.views.filter(isNamed).map(viewForm)[0];
    case "world":
      return { fields: WORLD_FIELDS, values: { goal: project.goal.map(formatCondition), initial: project.initial } };
  }
}

export const itemsOf = (value: FieldValue | undefined): string[] => (Array.isArray(value) ? value.map(String) : []);

/** A value as one line of a form. */
export const textOf = (value: FieldValue | undefined): string =>
  Array.isArray(value) ? value.map((item) => (/,/.test(item) ? `"${item}"` : item)).join(", ") : String(value ?? "");
