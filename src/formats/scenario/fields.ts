import { parseDuration, parsed } from "../../model";
import { condition, effect, key } from "../project/clauses";
import { value } from "../project/fact-fields";
import { wordsOf } from "../syntax/collections";
import {
  described,
  duration,
  type Field,
  identifier,
  mismatch,
  numeric,
  oneOf,
  parsedText,
  probability,
  truth,
} from "../syntax/field";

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

export const interval: Field<number> = {
  schema: duration.schema,
  read(node, name, findings) {
    const ms = time.read(node, name, findings);
    return ms !== undefined && ms < 1 ? mismatch(node, name, "at least 1ms", findings) : ms;
  },
};

const anyNumber = numeric("a number", { type: "number" }, () => true);
export const amount = numeric("a number from 0 up", { type: "number", minimum: 0 }, (number) => number >= 0);
export const count = numeric(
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

export const CHANGE_FIELDS = {
  at: described("It happens once, this long after the start.", time),
  about_every: described("It happens at random moments, this far apart on average.", interval),
  when: described("It happens only while these are true. Alone: each time they become true.", wordsOf(condition())),
  after: described("How long when must have been true.", time),
  set: described("What becomes true.", wordsOf(effect(), "allow")),
  vary: described("With about_every: facts that take another of their values.", wordsOf(key, "allow")),
  ramp: described("A number that changes steadily.", key),
  by: described("What a ramp adds at each step.", anyNumber),
  per: described("The time between a ramp's steps; 1s when absent.", interval),
  min: described("Where a falling ramp stops.", anyNumber),
  max: described("Where a rising ramp stops.", anyNumber),
};

export const SENSOR_FIELDS = {
  fact: described("What it reads; the sensor's name when absent.", key),
  period: described("It reports this often, from the start.", interval),
  skill: described("It reports when this skill succeeds.", identifier),
  accuracy: described("How often a discrete reading is right.", share),
  confidence: described("What its reports claim; its accuracy when absent.", share),
  noise: described("The standard deviation of a number's error.", amount),
  delay: described("How long a report takes to arrive.", time),
  dropout: described("The share of readings that are lost.", share),
  source: described("What its reports are signed with; the sensor's name when absent.", identifier),
};

export const BEHAVIOUR_FIELDS = {
  failure_rate: described("How often it fails for no reason.", share),
  duration: described("How long it really takes; the skill's own duration when absent.", time),
  jitter: described("A run takes up to this much more or less.", time),
  retries: described("Replaces the scenario's retries for this skill.", count),
};

const claim = wordsOf(condition({ stale: true }), "allow");

export const EXPECTATION_FIELDS = {
  at: described("The time at which that must be true.", time),
  that: described("With at: conditions.", claim),
  always: described("These are true throughout.", claim),
  never: described("These are never all true together.", claim),
  eventually: described("These are all true at some moment.", claim),
  within: described("With eventually: the latest time, from the start.", time),
  of: described("Whose facts the conditions are about; truth when absent.", oneOf(["truth", "belief"])),
  skill: described("With before: the skill that must succeed first.", identifier),
  before: described("This skill never starts before the other has succeeded.", identifier),
  cost_at_most: described("The total cost of all skills started.", amount),
  reaches_goal: described("False when the agent must not reach its goal.", truth),
  success_rate: described("The least share of runs that meet all the rest.", share),
};
