import {
  type CallPattern,
  COST_WORDS,
  type Cost,
  declareSkill,
  SKILL_FIELD_LIST,
  SKILL_FIELDS,
  type Skill,
} from "../../model";
import {
  type Fields,
  type Located,
  namedItems,
  readRecord,
  recordSchema,
  valuesOf,
  wordsOf,
} from "../syntax/collections";
import { described, type Field, identifier, numberIn, oneOf, text } from "../syntax/field";
import type { Findings } from "../syntax/findings";
import type { Node } from "../syntax/tree";
import { openMapText } from "../syntax/yaml-tree";
import { condition, effect, keyWithPlaceholders } from "./clauses";
import { expression } from "./expression-field";
import { propertiesOf, readersOf } from "./field-readers";
import { parameters } from "./object-fields";
import { regex } from "./pattern-field";
import { lets, readWhole } from "./rule-fields";
import { checkNames } from "./skill-names";

const costWord = oneOf(
  Object.keys(COST_WORDS) as (keyof typeof COST_WORDS)[],
  "low, medium, high or a number from 0 up",
);

const COMPUTED_COST = { of: described("An expression for a number from 0 up.", expression) };

function readComputedCost(node: Node, name: string, findings: Findings): Cost | undefined {
  if (node.kind !== "map") return costWord.read(node, name, findings);
  const fields = readWhole(node, COMPUTED_COST, name, findings);
  const of = fields?.values.of;
  if (!fields || of) return of && { of };
  return findings.error(node.line, "bad-field", `${name} has no of`, "Write { of: EXPRESSION }.");
}

const cost: Field<Cost> = {
  schema: { anyOf: [costWord.schema, { type: "number", minimum: 0 }, recordSchema(COMPUTED_COST, ["of"])] },
  read(typed, name, findings) {
    const node = openMapText(typed, name, findings);
    if (node?.kind !== "scalar") return node && readComputedCost(node, name, findings);
    const number = numberIn(node);
    return number !== undefined && number >= 0 ? number : costWord.read(node, name, findings);
  },
};

const description: Field<string> = {
  schema: text.schema,
  read(node, name, findings) {
    if (node.kind !== "scalar") {
      return findings.warn(node.line, "bad-field", `${name} is a ${node.kind}, not text`, "Put it in quotes.");
    }
    if (node.hasComment) {
      findings.warn(node.line, "cut-by-comment", `YAML ends ${name} at the #`, "Put it in quotes to keep the rest.");
    }
    return node.text.trim();
  },
};

const tools = wordsOf(identifier, "allow");

const MATCH_READERS = {
  tool: { ...tools, schema: { anyOf: [identifier.schema, tools.schema] } },
  args: namedItems(regex.schema, (entry, findings): [string, string] | undefined => {
    const source = regex.read(entry.node, `args.${entry.key}`, findings);
    return source === undefined ? undefined : [entry.key, source];
  }),
  runs: regex,
  prints: regex,
  void_if: regex,
  fails_if: regex,
  message: oneOf(["user", "assistant"]),
  text: regex,
};

const MATCH_FIELDS = Object.fromEntries(
  Object.entries(MATCH_READERS).map(([name, reader]) => [
    name,
    described<unknown>(SKILL_FIELDS.match.fields[name as keyof typeof MATCH_READERS].meaning, reader),
  ]),
) as typeof MATCH_READERS;

const match: Field<CallPattern> = {
  schema: { ...recordSchema(MATCH_FIELDS), oneOf: [{ required: ["tool"] }, { required: ["message"] }] },
  read(node, name, findings) {
    const map = openMapText(node, name, findings);
    const fields = map && readRecord(map, MATCH_FIELDS, name, findings);
    if (fields === undefined || fields.unsound.length > 0) return undefined;
    const { tool, args = [], runs, prints, void_if, fails_if, message, text: said } = fields.values;
    const isMixed = message
      ? (tool ?? runs ?? prints ?? void_if ?? fails_if ?? args[0]) !== undefined
      : said !== undefined;
    if (isMixed) {
      const fix = "Write tool, args, runs and fails_if for a call, or message and text for what was said.";
      return findings.error(node.line, "bad-field", `${name} is about both a call and a message`, fix);
    }
    if (message) return { tools: [], args: {}, failsIf: undefined, message, text: said };
    if (!tool?.length) return findings.error(node.line, "missing-field", `${name} names no tool`, "Add tool: NAME.");
    return { tools: valuesOf(tool), args: Object.fromEntries(args), runs, failsIf: fails_if, prints, voidIf: void_if };
  },
};

const { description: descriptionReader, ...contractReaders } = readersOf(SKILL_FIELDS, {
  text: description,
  cost,
  match,
  lets,
  parameters,
  "key-list": wordsOf(keyWithPlaceholders),
  "condition-list": wordsOf(condition({ placeholders: true })),
  "effect-list": wordsOf(effect({ placeholders: true })),
});

/** The fields that the portable form keeps under `metadata`. */
export const CONTRACT_READERS = contractReaders;
export const SKILL_READERS = { name: identifier, description: descriptionReader, ...contractReaders };
export type SkillFields = Fields<typeof SKILL_READERS>;

const HARMLESS_FIELDS = SKILL_FIELD_LIST.flatMap(([field, { isHarmless }]) => (isHarmless ? field : []));

/** Gives undefined where a reported error leaves the contract in doubt. */
export function buildSkill(
  name: string,
  { values, lines: fieldLines, unsound }: SkillFields,
  origin: Pick<Skill, "form" | "place"> & Partial<Pick<Skill, "body" | "label">>,
  findings: Findings,
): Skill | undefined {
  if (!unsound.every((field) => HARMLESS_FIELDS.includes(field))) return undefined;
  const lines = Object.assign<Record<string, number>, object>({}, fieldLines);
  for (const field in values) {
    const items = values[field as keyof typeof values];
    if (!Array.isArray(items) || field === "for") continue;
    for (let index = 0; index < items.length; index++)
      lines[`${field}.${index}`] = (items[index] as Located<unknown>).line;
  }
  const properties = propertiesOf<Skill>(SKILL_FIELDS, values);
  properties.lines = lines;
  const skill = declareSkill(name, Object.assign(properties, origin));
  return checkNames(skill, findings) ? skill : undefined;
}

export const inlineSkill: Field<Skill> = {
  schema: recordSchema(SKILL_READERS, ["name"]),
  read(node, _name, findings) {
    const fields = readRecord(node, SKILL_READERS, "a skill", findings);
    if (fields === undefined || fields.unsound.includes("name")) return undefined;
    const { name } = fields.values;
    if (name === undefined) return findings.error(node.line, "missing-field", "this skill has no name", "Add name.");
    return buildSkill(name, fields, { form: "inline", place: findings.place(node.line) }, findings);
  },
};
