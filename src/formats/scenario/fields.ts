import { figure, LIMITS, parseDuration, parsed, SCENARIO_FIELDS, SCENARIO_PARTS } from "../../model";
import { condition, effect, key, keyWithPlaceholders } from "../project/clauses";
import { readersOf } from "../project/field-readers";
import { value } from "../project/object-fields";
import { wordsOf } from "../syntax/collections";
import { duration, type Field, mismatch, numeric, parsedText, probability } from "../syntax/field";

/** `80%` is as good as `0.8`. */
export const share: Field<number> = {
  schema: { anyOf: [probability.schema, { type: "string", pattern: "^\\d+(\\.\\d+)? *%$" }] },
  read(node, name, findings) {
    const percent = node.kind === "scalar" ? /^(\d+(?:\.\d+)?) *%$/.exec(node.text.trim())?.[1] : undefined;
    if (percent === undefined) return probability.read(node, name, findings);
    return Number(percent) <= 100 ? Number(`${percent}e-2`) : mismatch(node, name, "at most 100%", findings);
  },
};

/** A bare 0 needs no unit. */
export const time: Field<number> = {
  schema: duration.schema,
  read: (node, name, findings) =>
    node.kind === "scalar" && node.value === 0 ? 0 : duration.read(node, name, findings),
};

const interval: Field<number> = {
  schema: duration.schema,
  read(node, name, findings) {
    const ms = time.read(node, name, findings);
    return ms !== undefined && ms < 1 ? mismatch(node, name, "at least 1ms", findings) : ms;
  },
};

const anyNumber = numeric("a number", { type: "number" }, () => true);
export const amount = numeric("a number from 0 up", { type: "number", minimum: 0 }, (number) => number >= 0);
const count = numeric(
  "a whole number from 0 up",
  { type: "integer", minimum: 0 },
  (number) => Number.isSafeInteger(number) && number >= 0,
);

export const lifetime = parsedText(
  (typed) => {
    if (typed.toLowerCase() === "never") return parsed("never");
    const ms = parseDuration(typed);
    if (ms.ok && ms.value > 0) return parsed(typed);
    return { ok: false, problem: `"${typed}" is not a lifetime: write never, or a duration such as 30s` };
  },
  "bad-duration",
  { anyOf: [{ const: "never" }, duration.schema] },
);

export const START_SCHEMA = { anyOf: [value.schema, { type: "object", additionalProperties: amount.schema }] };

const runs = numeric(
  `a whole number from 1 to ${figure(LIMITS.runs)}`,
  { type: "integer", minimum: 1, maximum: LIMITS.runs },
  (number) => Number.isInteger(number) && number >= 1 && number <= LIMITS.runs,
);

const OWN_READERS = {
  share,
  time,
  interval,
  amount,
  count,
  runs,
  number: anyNumber,
  family: keyWithPlaceholders,
  "effect-list": wordsOf(effect(), "allow"),
  "key-list": wordsOf(key, "allow"),
  "trigger-condition-list": wordsOf(condition({ stale: true }), "allow"),
};

export const SCENARIO_READERS = readersOf(SCENARIO_FIELDS, OWN_READERS);
export const CHANGE_READERS = readersOf(SCENARIO_PARTS.changes.fields, OWN_READERS);
export const SENSOR_READERS = readersOf(SCENARIO_PARTS.sensors.fields, OWN_READERS);
export const BEHAVIOUR_READERS = readersOf(SCENARIO_PARTS.skills.fields, OWN_READERS);
export const EXPECTATION_READERS = readersOf(SCENARIO_PARTS.expect.fields, OWN_READERS);
