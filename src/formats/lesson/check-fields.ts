import { type Check, FACT_STATES, PANELS } from "../../model";
import { condition } from "../project/clauses";
import type { Names } from "../scenario/names";
import { namedItems, oneOrMore, readRecord, recordSchema, wordsOf } from "../syntax/collections";
import { type Field, identifier, type JsonSchema, mismatch, numeric, oneOf } from "../syntax/field";
import { didYouMean } from "../syntax/findings";
import { eventPattern, notePattern } from "./pattern-fields";
import { contradictionOf } from "./satisfiable";

const SELECTABLE = ["skill", "fact", "event", "entity", "trigger", "view"];

export const position = numeric(
  "a whole number from 0 up",
  { type: "integer", minimum: 0 },
  (value) => Number.isInteger(value) && value >= 0,
);

/** Reports something that the project does not have, since a check on it could never pass. */
export function checkName(kind: string, id: string, line: number, names: Names): void {
  if (kind === "skill") names.skill(id, line);
  if (kind === "fact") names.conditions([{ value: { key: id, op: "stale" }, line }]);
  const { project, findings } = names;
  if (kind === "event" && !/^[1-9]\d*$/.test(id))
    findings.error(line, "bad-field", `an event is named by its number, and ${id} is not one`, "Write event 12.");
  const others: Record<string, string[]> = {
    trigger: project.triggers.map(({ name }) => name),
    view: project.views.map(({ name }) => name),
    entity: [...project.entities.keys()],
  };
  if (others[kind]?.includes(id) === false)
    findings.error(line, "bad-field", `the project has no ${kind} named ${id}`, didYouMean(id, others[kind]));
}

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
      const errorsBefore = findings.errorCount;
      const whole = { ...rest, ...(holds && { holds: names.conditions(holds) }) };
      const cause = whole.any?.length === 0 ? "any lists no check" : contradictionOf(whole, names.project);
      if (cause === undefined || findings.errorCount > errorsBefore) return whole;
      return findings.error(holds?.[0]?.line ?? node.line, "bad-field", `${name} can never be true: ${cause}`);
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
    happened: oneOrMore(eventPattern(names)),
    noted: oneOrMore(notePattern(names)),
    fired: namedItems(position.schema, ({ key, line, node }, findings): [string, number] | undefined => {
      checkName("trigger", key, line, names);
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
