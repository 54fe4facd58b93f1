import {
  type CallPattern,
  COST_WORDS,
  type Cost,
  declareSkill,
  hasPlaceholder,
  namesIn,
  type Parsed,
  parsed,
  parseRegex,
  SKILL_FIELD_LIST,
  SKILL_FIELDS,
  type Skill,
  skillReferences,
} from "../../model";
import { type Fields, namedItems, readRecord, recordSchema, valuesOf, wordsOf } from "../syntax/collections";
import { type Field, identifier, numberIn, oneOf, parsedText, text } from "../syntax/field";
import type { Findings } from "../syntax/findings";
import { readYamlTree } from "../syntax/yaml-tree";
import { condition, effect } from "./clauses";
import { propertiesOf, readersOf } from "./field-readers";

const costWord = oneOf(
  Object.keys(COST_WORDS) as (keyof typeof COST_WORDS)[],
  "low, medium, high or a number from 0 up",
);

const cost: Field<Cost> = {
  schema: { anyOf: [costWord.schema, { type: "number", minimum: 0 }] },
  read(node, name, findings) {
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

function checkExpression(source: string): Parsed<string> {
  const result = parseRegex(source);
  return result.ok ? parsed(source) : result;
}

const expression: Field<string> = {
  schema: { type: "string" },
  // White space at the ends of an expression counts, so it is checked as it was typed.
  read: (node, name, findings) =>
    parsedText(() => checkExpression(node.kind === "scalar" ? node.text : ""), "bad-pattern", {}).read(
      node,
      name,
      findings,
    ),
};

const tools = wordsOf(identifier, "allow");

const MATCH_FIELDS = {
  tool: { ...tools, schema: { anyOf: [identifier.schema, tools.schema] } },
  args: namedItems(expression.schema, (entry, findings): [string, string] | undefined => {
    const source = expression.read(entry.node, `args.${entry.key}`, findings);
    return source === undefined ? undefined : [entry.key, source];
  }),
  runs: expression,
  fails_if: expression,
};

const match: Field<CallPattern> = {
  schema: recordSchema(MATCH_FIELDS, ["tool"]),
  read(node, name, findings) {
    // The portable form holds the map as text.
    const isText = node.kind === "scalar" && node.text.startsWith("{");
    const map = isText ? readYamlTree(node.text, findings, node.line - 1) : node;
    const fields = map && readRecord(map, MATCH_FIELDS, name, findings);
    if (fields === undefined || fields.unsound.length > 0) return undefined;
    const { tool, args = [], runs, fails_if } = fields.values;
    if (!tool?.length) return findings.error(node.line, "missing-field", `${name} names no tool`, "Add tool: NAME.");
    return { tools: valuesOf(tool), args: Object.fromEntries(args), runs, failsIf: fails_if };
  },
};

const { description: descriptionReader, ...contractReaders } = readersOf(SKILL_FIELDS, {
  text: description,
  cost,
  match,
  "condition-list": wordsOf(condition({ placeholders: true })),
  "effect-list": wordsOf(effect({ placeholders: true })),
});

/** The fields that the portable form keeps under `metadata`. */
export const CONTRACT_READERS = contractReaders;
export const SKILL_READERS = { name: identifier, description: descriptionReader, ...contractReaders };
export type SkillFields = Fields<typeof SKILL_READERS>;

/** Gives undefined where a reported error leaves the contract in doubt. */
export function buildSkill(
  name: string,
  { values, lines: fieldLines, unsound }: SkillFields,
  origin: Pick<Skill, "form" | "place"> & Partial<Pick<Skill, "body" | "label">>,
  findings: Findings,
): Skill | undefined {
  const harmless = SKILL_FIELD_LIST.flatMap(([field, { isHarmless }]) => (isHarmless ? field : []));
  if (!unsound.every((field) => harmless.includes(field))) return undefined;
  const lines: Record<string, number> = { ...fieldLines };
  for (const [field, items] of Object.entries(values)) {
    if (Array.isArray(items)) for (const [index, { line }] of items.entries()) lines[`${field}.${index}`] = line;
  }
  const skill = declareSkill(name, { ...propertiesOf<Skill>(SKILL_FIELDS, values), lines, ...origin });
  for (const { field, kind, items } of skill.match ? [] : skillReferences(skill)) {
    if (kind !== "condition" && kind !== "effect") continue;
    for (const [index, item] of items.entries()) {
      const stray = namesIn([item]).find(hasPlaceholder);
      if (stray === undefined) continue;
      const message = `${stray} has a placeholder, but ${name} has no match to fill it from`;
      return findings.error(
        lines[`${field}.${index}`] ?? origin.place.line,
        "bad-key",
        message,
        "Add match, or remove the braces.",
      );
    }
  }
  return skill;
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
