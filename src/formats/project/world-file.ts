import {
  AUDIT_CHECKS,
  assembleProject,
  type FactSpec,
  FINDING_GROUPINGS,
  LAYERS,
  type Machine,
  type Place,
  type ProjectParts,
  TRIGGER_FIELDS,
  type Trigger,
  VIEW_FIELDS,
  type View,
  WORLD_FIELDS,
} from "../../model";
import { listOf, looseWordsOf, namedItems, readRecord, recordSchema, valuesOf, wordsOf } from "../syntax/collections";
import { described, type Field, identifier, type JsonSchema, oneOf } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import type { Entry, Node } from "../syntax/tree";
import { factEntries, readFacts } from "./fact-fields";
import { readersOf } from "./field-readers";
import { MACHINE_DEFINITIONS, machines } from "./machine-fields";
import { objects as objectsField } from "./object-fields";
import { registers } from "./register-fields";
import { conditionDefinitions } from "./rule-fields";
import { inlineSkill } from "./skill-fields";
import { goalFor, goalItem, initialFor, initialItem, soundItems } from "./stated-items";
import { isNewerVersion, VERSION_FIELD } from "./version";

export const TRIGGER_READERS = { name: identifier, ...readersOf(TRIGGER_FIELDS, {}) };

const trigger: Field<Trigger> = {
  schema: { ...recordSchema(TRIGGER_READERS, ["name", "wake"]), anyOf: [{ required: ["when"] }, { required: ["on"] }] },
  read(node, _name, findings) {
    const fields = readRecord(node, TRIGGER_READERS, "a trigger", findings);
    if (fields === undefined || fields.unsound.length > 0) return undefined;
    const { name, when, on, cooldown = 0, wake, goal } = fields.values;
    const lacks = (what: string, fix: string): undefined =>
      findings.error(node.line, "missing-field", `the trigger ${name ?? "here"} has no ${what}`, fix);
    if (name === undefined) return lacks("name", "Add name.");
    if (!when?.length && on === undefined) return lacks("cause", "Add when: [conditions], on: SIGNAL, or both.");
    if (wake === undefined) return lacks("module to wake", "Add wake: MODULE.");
    const place = findings.place(node.line);
    return { name, when: valuesOf(when), on, cooldownMs: cooldown, wake, goal: valuesOf(goal), place };
  },
};

export const VIEW_READERS = readersOf(VIEW_FIELDS, { layers: wordsOf(oneOf(LAYERS)) });

function readView({ key: name, line, node }: Entry, findings: Findings): View | undefined {
  const fields = readRecord(node, VIEW_READERS, `the view ${name}`, findings);
  if (fields === undefined || fields.unsound.length > 0) return undefined;
  const { keys, layers, relevant_to, budget } = fields.values;
  return {
    name,
    keys: valuesOf(keys),
    layers: valuesOf(layers),
    relevantToGoal: relevant_to !== undefined,
    budgetTokens: budget,
    place: findings.place(line),
  };
}

export const WORLD_READERS = {
  version: VERSION_FIELD,
  objects: described("By kind: its objects.", objectsField),
  ...readersOf(WORLD_FIELDS, { "key-list": looseWordsOf(initialItem), "condition-list": wordsOf(goalItem) }),
  facts: described("By key. A * declares a family of keys, and {kind} a fact for each object.", factEntries),
  skills: listOf(inlineSkill),
  triggers: listOf(trigger),
  machines: described("State machines. Each one's state is the fact of its name.", machines),
  views: namedItems(recordSchema(VIEW_READERS), readView),
  registers: described("How a model's context is laid out.", registers),
  audit: described("What an audit looks for besides the contracts.", wordsOf(oneOf(AUDIT_CHECKS))),
  findings: described(
    "Whether an audit gives a finding for each call, or one for each cause.",
    oneOf(FINDING_GROUPINGS),
  ),
};

export function worldSchema(): JsonSchema {
  const schema = recordSchema({ $schema: identifier, ...WORLD_READERS });
  return { title: "Worldbench world.yaml", ...schema, $defs: { ...conditionDefinitions(), ...MACHINE_DEFINITIONS } };
}

/** Keeps the first item of each name. */
function withoutRepeats<T extends { name: string; place: Place }>(
  items: readonly T[],
  taken: Map<string, Place | undefined>,
  findings: Findings,
): T[] {
  return items.filter(({ name, place }) => {
    const first = taken.get(name);
    if (first === undefined) return taken.set(name, place);
    return findings.error(
      place.line,
      "duplicate-name",
      `${name} is already declared on line ${first.line}`,
      "Rename one.",
    );
  });
}

export function readWorld(node: Node, findings: Findings): ProjectParts {
  if (isNewerVersion(node, findings)) return {};
  const fields = readRecord(node, WORLD_READERS, "the world", findings);
  if (fields === undefined) return {};
  const { values, lines } = fields;
  const components = values.machines ?? [];
  const objects = values.objects ?? new Map();
  const { facts, templates } = readFacts(values.facts ?? [], objects, findings);
  const soundGoal = soundItems(values.goal ?? [], objects, "the goal", findings);
  // A goal that has lost a condition would be reached too soon.
  const goal = soundGoal.length === values.goal?.length ? soundGoal : [];
  const initial = soundItems(values.initial ?? [], objects, "initial", findings);
  const declared = new Map(facts.map((fact) => [fact.key, fact.place]));
  const placeholders = components.filter((item): item is FactSpec => "key" in item && !declared.has(item.key));
  const parts: ProjectParts = {
    objects,
    stated: { templates, goal: goal.map(({ item }) => item), initial: initial.map(({ item }) => item) },
    goal: goalFor(objects, goal),
    goalPlace: lines.goal === undefined ? undefined : findings.place(lines.goal),
    facts: [...facts, ...placeholders],
    skills: valuesOf(values.skills),
    triggers: withoutRepeats(valuesOf(values.triggers), new Map(), findings),
    machines: withoutRepeats(
      components.filter((item): item is Machine => "states" in item),
      declared,
      findings,
    ),
    views: values.views,
    registers: values.registers,
    audit: valuesOf(values.audit),
    findings: values.findings,
  };
  const shown = values.registers?.view;
  const views = values.views?.map(({ name }) => name) ?? [];
  if (shown !== undefined && !views.includes(shown)) {
    findings.error(
      lines.registers ?? 1,
      "unknown-view",
      `registers names the view ${shown}, which is not under views`,
      didYouMean(shown, views),
    );
  }
  const known = assembleProject({ objects, facts: parts.facts, machines: parts.machines });
  return { ...parts, ...initialFor(known, initial, findings) };
}
