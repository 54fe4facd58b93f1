import { DEFAULT_REGISTERS, figure, LIMITS, type OutputPart, REGISTER_NAMES, type RegisterSettings } from "../../model";
import { listOf, namedItems, oneOrMore, readRecord, recordSchema, valuesOf, wordsOf } from "../syntax/collections";
import { described, type Field, identifier, numeric, positiveInteger, text } from "../syntax/field";
import type { Findings } from "../syntax/findings";
import type { Entry } from "../syntax/tree";
import { condition } from "./clauses";

/** Room for a register's heading, and for saying what was left out. */
const LEAST_BUDGET = 50;
const budget = numeric(
  `a whole number of tokens from ${LEAST_BUDGET} up`,
  { type: "integer", minimum: LEAST_BUDGET },
  (tokens) => Number.isInteger(tokens) && tokens >= LEAST_BUDGET,
);
const BUDGET_FIELDS = Object.fromEntries(REGISTER_NAMES.map((name) => [name, budget]));

const PART_FIELDS = {
  text: described("{n} is the line's number.", text),
  repeat: positiveInteger,
  when: described("Printed only if these are true when the skill starts.", wordsOf(condition())),
};

const part: Field<OutputPart> = {
  schema: { anyOf: [text.schema, recordSchema(PART_FIELDS, ["text"])] },
  read(node, name, findings) {
    if (node.kind === "scalar") return { text: node.text, repeat: 1, when: [] };
    const fields = readRecord(node, PART_FIELDS, `a part of ${name}`, findings);
    if (!fields || fields.unsound.length > 0) return undefined;
    const { text: typed, repeat = 1, when } = fields.values;
    if (typed === undefined)
      return findings.error(
        node.line,
        "missing-field",
        `a part of ${name} has no text`,
        "Put a line with a colon in quotes.",
      );
    return { text: typed, repeat, when: valuesOf(when) };
  },
};

function readOutput({ key, line, node }: Entry, findings: Findings): [string, OutputPart[]] | undefined {
  const parts = oneOrMore(part).read(node, `the output of ${key}`, findings) ?? [];
  const size = parts.reduce((sum, { text, repeat }) => sum + (text.length + 1) * repeat, 0);
  if (size <= LIMITS.outputCharacters) return [key, parts];
  return findings.error(
    line,
    "bad-field",
    `the output of ${key} is longer than the limit of ${figure(LIMITS.outputCharacters)} characters`,
  );
}

const REGISTER_FIELDS = {
  instructions: described("Goes first in R_System.", text),
  view: described("The view that R_State shows; every fact when absent.", identifier),
  budgets: described("In tokens.", {
    schema: recordSchema(BUDGET_FIELDS),
    read: (node, name, findings) => readRecord(node, BUDGET_FIELDS, name, findings)?.values,
  } satisfies Field<Partial<Record<string, number>>>),
  outputs: described(
    "What each skill prints when a model calls it.",
    namedItems({ anyOf: [text.schema, listOf(part).schema] }, readOutput),
  ),
};

export const registers: Field<RegisterSettings> = {
  schema: recordSchema(REGISTER_FIELDS),
  read(node, name, findings) {
    const fields = readRecord(node, REGISTER_FIELDS, name, findings);
    if (!fields) return undefined;
    const { instructions = "", view, budgets = {}, outputs } = fields.values;
    const given = REGISTER_NAMES.map((register) => [
      register,
      budgets[register] ?? DEFAULT_REGISTERS.budgets[register],
    ]);
    return { instructions: instructions.trim(), view, budgets: Object.fromEntries(given), outputs: new Map(outputs) };
  },
};
