import { type Check, FACT_STATES, PANELS, type Pattern } from "../../model";
import { condition } from "../project/clauses";
import type { Names } from "../scenario/names";
import { namedItems, oneOrMore, readRecord, recordSchema, wordsOf } from "../syntax/collections";
import {
  type Field,
  identifier,
  type JsonSchema,
  mismatch,
  numeric,
  oneOf,
  positiveInteger,
  text,
} from "../syntax/field";
import { didYouMean } from "../syntax/findings";

const EVENT_TYPES = [
  ...["observe", "infer", "retract", "skill", "start", "unblock", "goal", "plan", "critique", "signal", "reset"],
  ...["tick", "restore", "prompt", "answer", "refusal", "writeback", "message", "model_call", "compaction"],
  ...["tool_call", "tool_result"],
];
const NOTE_KINDS = [
  ...["rejected", "violation", "call-check", "call-result", "fired", "goal-popped", "transition", "cycle"],
  "plan-invalidated",
];
const SELECTABLE = ["skill", "fact", "event", "entity", "trigger", "view"];

export const position = numeric(
  "a whole number from 0 up",
  { type: "integer", minimum: 0 },
  (value) => Number.isInteger(value) && value >= 0,
);

/** Reports a skill or a fact that the project does not have, since a check on it could never pass. */
export function checkName(kind: string, id: string, line: number, names: Names): void {
  if (kind === "skill") names.skill(id, line);
  if (kind === "fact" || kind === "key") names.conditions([{ value: { key: id, op: "stale" }, line }]);
}

const pattern = (names: Names, sortedBy: string, sorts: string[]): Field<Pattern> => ({
  schema: { type: "object", properties: { [sortedBy]: { enum: sorts }, times: positiveInteger.schema } },
  read(node, name, findings) {
    if (node.kind !== "map") return mismatch(node, name, `a map, such as { ${sortedBy}: ${sorts[0]} }`, findings);
    const found: Pattern = { fields: {}, times: 1 };
    for (const { key, line, node: value } of node.entries) {
      if (key === "times") found.times = positiveInteger.read(value, key, findings) ?? 1;
      else {
        const typed = (key === sortedBy ? oneOf(sorts) : text).read(value, key, findings);
        if (typed === undefined) continue;
        found.fields[key] = typed;
        checkName(key, typed, line, names);
      }
    }
    return found;
  },
});

const selection = (names: Names): Field<string> => ({
  schema: { type: "string", pattern: `^(${SELECTABLE.join("|")})( .+)?$` },
  read(node, name, findings) {
    const typed = identifier.read(node, name, findings);
    if (typed === undefined) return undefined;
    const [kind = "", id] = typed.split(/\s+(.*)/);
    if (!SELECTABLE.includes(kind))
      return mismatch(node, name, `one of ${SELECTABLE.join(", ")}, and then its name`, findings);
    if (id) checkName(kind, id, node.line, names);
    return id ? `${kind} ${id}` : kind;
  },
});

/** `definition` belongs under `$defs` in the schema, since a check can hold checks. */
export function check(names: Names): Field<Check> & { definition(): JsonSchema } {
  const field: Field<Check> = {
    schema: { $ref: "#/$defs/check" },
    read(node, name, findings) {
      const read = readRecord(node, table, name, findings);
      if (!read) return undefined;
      // A check that lost a misspelt part would pass too early.
      const [stranger] = read.others.filter(({ key }) => !key.startsWith("x-"));
      if (stranger) {
        const fix = didYouMean(stranger.key, Object.keys(table));
        return findings.error(stranger.line, "bad-field", `${name} cannot check ${stranger.key}`, fix);
      }
      if (read.unsound.length > 0) return undefined;
      const { holds, ...rest } = read.values;
      const isEmpty = Object.values(read.values).every((part) => Array.isArray(part) && part.length === 0);
      if (isEmpty) return findings.error(node.line, "bad-field", `${name} checks nothing`, "Add holds or happened.");
      return { ...rest, ...(holds && { holds: names.conditions(holds) }) };
    },
  };
  const state = oneOf(FACT_STATES);
  const table = {
    holds: wordsOf(condition(), "allow"),
    status: namedItems(
      state.schema,
      ({ key, line, node }, findings): NonNullable<Check["status"]>[number] | undefined => {
        checkName("fact", key, line, names);
        const wanted = state.read(node, key, findings);
        return wanted && [key, wanted];
      },
    ),
    happened: oneOrMore(pattern(names, "type", EVENT_TYPES)),
    noted: oneOrMore(pattern(names, "kind", NOTE_KINDS)),
    fired: namedItems(position.schema, ({ key, line, node }, findings): [string, number] | undefined => {
      const triggers = names.project.triggers.map(({ name }) => name);
      if (!triggers.includes(key))
        return findings.error(line, "bad-field", `the project has no trigger named ${key}`, didYouMean(key, triggers));
      const times = position.read(node, key, findings);
      return times === undefined ? undefined : [key, times];
    }),
    selected: selection(names),
    mode: oneOf(["map", "live"]),
    showing: oneOf(PANELS),
    position,
    any: oneOrMore(field),
    not: field,
  };
  return { ...field, definition: () => recordSchema(table) };
}
