import {
  type CallPattern,
  COST_WORDS,
  type Cost,
  declareSkill,
  hasPlaceholder,
  type Parsed,
  parsed,
  parseRegex,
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
import {
  described,
  duration,
  type Field,
  identifier,
  numberIn,
  oneOf,
  parsedText,
  probability,
  text,
  truth,
} from "../syntax/field";
import type { Findings } from "../syntax/findings";
import { readYamlTree } from "../syntax/yaml-tree";
import { condition, effect, key } from "./clauses";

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

const effects = wordsOf(effect({ placeholders: true }));

export const CONTRACT_FIELDS = {
  preconditions: described("All must be true before it may run.", wordsOf(condition({ placeholders: true }))),
  postconditions: described("What a success writes.", effects),
  cost: described("low is 1, medium 2 and high 3.", cost),
  idempotent: described("Whether it may run again after it has completed.", truth),
  observes: described("The keys that it senses.", wordsOf(key)),
  confidence: described("How sure its effects are after a success.", probability),
  duration: described("Simulated run time.", duration),
  timeout: described("How long the loop waits before the run counts as failed.", duration),
  match: described("The recorded tool calls that it stands for.", match),
  on_failure: described("What a matched call writes when it fails.", effects),
  related_skills: wordsOf(identifier),
  related_nodes: wordsOf(identifier),
};

export const SKILL_FIELDS = { name: identifier, description, ...CONTRACT_FIELDS };
export type SkillFields = Fields<typeof SKILL_FIELDS>;

/** With one of these at its default, a skill still neither runs nor claims more than its author allowed. */
const HARMLESS = new Set(["cost", "duration", "timeout", "related_skills", "related_nodes"]);

/** Gives undefined where a reported error leaves the contract in doubt. */
export function buildSkill(
  name: string,
  { values, lines: fieldLines, unsound }: SkillFields,
  origin: Pick<Skill, "form" | "place"> & Partial<Pick<Skill, "body" | "label">>,
  findings: Findings,
): Skill | undefined {
  if (!unsound.every((field) => HARMLESS.has(field))) return undefined;
  const lines: Record<string, number> = { ...fieldLines };
  const located = <T>(field: string, items: Located<T>[] = []): T[] =>
    items.map(({ value, line }, index) => {
      lines[`${field}.${index}`] = line;
      return value;
    });
  const { preconditions = [], postconditions = [], on_failure = [] } = values;
  const stray = [...preconditions, ...postconditions, ...on_failure].find(({ value }) => hasPlaceholder(value.key));
  if (stray && values.match === undefined) {
    const message = `${stray.value.key} has a placeholder, but ${name} has no match to fill it from`;
    return findings.error(stray.line, "bad-key", message, "Add match, or remove the braces.");
  }
  return declareSkill(name, {
    description: values.description,
    preconditions: located("preconditions", preconditions),
    postconditions: located("postconditions", postconditions),
    onFailure: located("on_failure", on_failure),
    observes: located("observes", values.observes),
    relatedSkills: located("related_skills", values.related_skills),
    relatedNodes: located("related_nodes", values.related_nodes),
    cost: values.cost,
    idempotent: values.idempotent,
    confidence: values.confidence,
    durationMs: values.duration,
    timeoutMs: values.timeout,
    match: values.match,
    lines,
    ...origin,
  });
}

export const inlineSkill: Field<Skill> = {
  schema: recordSchema(SKILL_FIELDS, ["name"]),
  read(node, _name, findings) {
    const fields = readRecord(node, SKILL_FIELDS, "a skill", findings);
    if (fields === undefined || fields.unsound.includes("name")) return undefined;
    const { name } = fields.values;
    if (name === undefined) return findings.error(node.line, "missing-field", "this skill has no name", "Add name.");
    return buildSkill(name, fields, { form: "inline", place: findings.place(node.line) }, findings);
  },
};
