import {
  type Change,
  declareSensor,
  type Expectation,
  mayWrite,
  parseCondition,
  parseEffect,
  parseLiteral,
  type Sensor,
  type SkillBehaviour,
  type Value,
  type WorldEvent,
} from "../../model";
import { value } from "../project/object-fields";
import { parseEvent } from "../session/event";
import { type Fields, type FieldTable, readRecord, valuesOf } from "../syntax/collections";
import { mismatch } from "../syntax/field";
import { type Entry, type Node, plainEntries } from "../syntax/tree";
import { amount, BEHAVIOUR_READERS, CHANGE_READERS, EXPECTATION_READERS, SENSOR_READERS, share, time } from "./fields";
import type { Names } from "./names";

/** Each kind of item, by the field that marks it: the fields that it needs, and those that it may also have. */
type Kinds = Record<string, readonly [needed: readonly string[], optional: readonly string[]]>;

export const CHANGE_KINDS = {
  ramp: [["by"], ["per", "min", "max", "when"]],
  at: [["set"], ["when"]],
  about_every: [[], ["set", "vary", "when"]],
  when: [["set"], ["after"]],
} as const satisfies Kinds;

export const EXPECTATION_KINDS = {
  at: [["that"], ["of"]],
  always: [[], ["of"]],
  never: [[], ["of"]],
  eventually: [[], ["within", "of"]],
  before: [["skill"], []],
  cost_at_most: [[], []],
  reaches_goal: [[], []],
  success_rate: [[], []],
} as const satisfies Kinds;

function readItem<Table extends FieldTable, Marks extends Kinds>(
  node: Node,
  table: Table,
  kinds: Marks,
  name: string,
  { findings }: Names,
): { kind: keyof Marks; values: Fields<Table>["values"] } | undefined {
  const fields = readRecord(node, table, name, findings);
  if (!fields || fields.unsound.length > 0) return undefined;
  const given = Object.entries(fields.values).flatMap(([field, found]) =>
    Array.isArray(found) && !found.length ? [] : field,
  );
  const [kind, [needed, optional] = [[], []]] = Object.entries(kinds).find(([mark]) => given.includes(mark)) ?? [];
  if (kind === undefined)
    return findings.error(node.line, "missing-field", `${name} needs one of ${Object.keys(kinds).join(", ")}`);
  const missing = needed.find((field) => !given.includes(field));
  if (missing) return findings.error(node.line, "missing-field", `${name} with ${kind} also needs ${missing}`);
  const stray = given.find((field) => ![kind, ...needed, ...optional].includes(field));
  if (!stray) return { kind, values: fields.values };
  return findings.error(
    fields.lines[stray] ?? node.line,
    "bad-field",
    `${stray} does not go with ${kind}`,
    "Give it an item of its own, or remove it.",
  );
}

export function readChange(node: Node, names: Names): Change | undefined {
  const item = readItem(node, CHANGE_READERS, CHANGE_KINDS, "a change", names);
  if (!item) return undefined;
  const { line } = node;
  const { at = 0, after = 0, about_every = 0, ramp = "", by = 0, per = 1000, min, max, vary } = item.values;
  const common = { line, when: names.conditions(item.values.when) };
  const effects = names.effects(item.values.set);
  const wrong = (message: string): undefined => names.findings.error(line, "bad-value", message);
  if (item.kind === "at") return { ...common, kind: "timed", atMs: at, effects };
  if (item.kind === "when") return { ...common, kind: "reaction", afterMs: after, effects };
  if (item.kind === "ramp") {
    if (!["number", "any"].includes(names.fact(ramp, line, "set").type))
      return wrong(`${ramp} is not a number, so it cannot ramp`);
    const [least, most] = [min ?? Number.NEGATIVE_INFINITY, max ?? Number.POSITIVE_INFINITY];
    return least > most
      ? wrong(`min ${min} is above max ${max}`)
      : { ...common, kind: "ramp", key: ramp, by, perMs: per, least, most };
  }
  const varies = valuesOf(vary);
  const unlisted = varies.find((key) => ["number", "text"].includes(names.fact(key, line, "set").type));
  if (unlisted) return wrong(`${unlisted} has no list of values to vary over`);
  if (effects.length + varies.length === 0)
    return names.findings.error(line, "missing-field", "a change with about_every also needs set or vary");
  return { ...common, kind: "random", meanMs: about_every, effects, varies };
}

export function readExpectation(node: Node, names: Names): Expectation | undefined {
  const item = readItem(node, EXPECTATION_READERS, EXPECTATION_KINDS, "an expectation", names);
  if (!item) return undefined;
  const { kind, values } = item;
  const { line } = node;
  const { at = 0, of = "truth", skill = "", before = "", cost_at_most = 0, success_rate = 1 } = values;
  if (kind === "before")
    return { line, kind: "order", first: names.skill(skill, line), second: names.skill(before, line) };
  if (kind === "cost_at_most") return { line, kind: "cost", most: cost_at_most };
  if (kind === "reaches_goal") return { line, kind: "goal", isReached: values.reaches_goal === true };
  if (kind === "success_rate") return { line, kind: "success-rate", least: success_rate };
  const claim = { line, of, conditions: names.conditions(values[kind === "at" ? "that" : kind]) };
  if (of === "truth" && claim.conditions.some(({ op }) => op === "stale")) {
    return names.findings.error(line, "bad-condition", "only a belief can be STALE", "Add of: belief.");
  }
  if (kind === "at") return { ...claim, kind, atMs: at };
  return kind === "eventually" ? { ...claim, kind, withinMs: values.within } : { ...claim, kind };
}

export function readSensor({ key: name, line, node }: Entry, names: Names): Sensor | undefined {
  const { findings } = names;
  const fields = readRecord(node, SENSOR_READERS, `the sensor ${name}`, findings);
  if (!fields || fields.unsound.length > 0) return undefined;
  const { values, lines } = fields;
  const { fact = name, period, skill, delay, ...rest } = values;
  if (period === undefined && skill === undefined) {
    return findings.error(line, "missing-field", `the sensor ${name} never reports`, "Add period: 5s, or skill: NAME.");
  }
  if (skill !== undefined) names.skill(skill, lines.skill ?? line);
  const keys = names.family(fact, lines.fact ?? line);
  const [spec] = keys.map((key) => names.fact(key, lines.fact ?? line, "read"));
  if (!spec) return undefined;
  const sensor = declareSensor(name, fact, { ...rest, keys, periodMs: period, skill, delayMs: delay, line });
  if (spec.kind !== "machine" && !mayWrite(spec, sensor.source)) {
    const message = `${sensor.source} does not own ${fact}, so its reports will be refused`;
    findings.warn(line, "not-owner", message, spec.owners?.length ? `Add source: ${spec.owners[0]}.` : undefined);
  }
  const isDiscrete = spec.values !== undefined;
  if (sensor.noise > 0 && spec.type !== "number" && spec.type !== "any") {
    findings.error(lines.noise ?? line, "bad-field", `${fact} is not a number, so it has no noise`, "Use accuracy.");
  }
  if (sensor.accuracy < 1 && !isDiscrete && spec.type !== "any") {
    findings.error(
      lines.accuracy ?? line,
      "bad-field",
      `${fact} has no list of values to be wrong about`,
      "Use noise or dropout.",
    );
  }
  return sensor;
}

export function readSkillBehaviour(
  { key: name, line, node }: Entry,
  names: Names,
): [string, SkillBehaviour] | undefined {
  const values = readRecord(node, BEHAVIOUR_READERS, `the skill ${name}`, names.findings)?.values;
  if (!values) return undefined;
  const { failure_rate: failureRate, duration: durationMs, jitter: jitterMs, retries } = values;
  return [names.skillOrAction(name, line), { failureRate, durationMs, jitterMs, retries }];
}

/** How far off each chance may be, so that three of 33% add up. */
const ROUNDING = 0.005;
const isPercent = ({ node }: Entry): boolean => node.kind === "scalar" && node.text.includes("%");

type Choices = { value: Value; weight: number }[];

/** Each fact of a family is drawn by itself, from the same choices. */
export function readStart(
  entry: Entry,
  names: Names,
): { keys: string[]; isFamily: boolean; choices: Choices } | undefined {
  const keys = names.family(entry.key, entry.line);
  let choices: Choices | undefined;
  for (const key of keys) {
    const errorsBefore = names.findings.errorCount;
    choices = readChoices({ ...entry, key }, names);
    if (names.findings.errorCount > errorsBefore) return undefined;
  }
  return choices && { keys, isFamily: keys[0] !== entry.key, choices };
}

function readChoices({ key, line, node }: Entry, names: Names): Choices | undefined {
  const { findings } = names;
  names.fact(key, line, "set");
  if (node.kind !== "map") {
    const given = value.read(node, key, findings);
    return given === undefined ? undefined : [{ value: names.value(key, given, line), weight: 1 }];
  }
  const choices = node.entries.map((entry) => {
    const weight = (isPercent(entry) ? share : amount).read(entry.node, `the weight of ${entry.key}`, findings);
    return { value: names.value(key, parseLiteral(entry.key), entry.line), weight: weight ?? 1 };
  });
  const total = choices.reduce((sum, { weight }) => sum + weight, 0);
  if (node.entries.some(isPercent) && Math.abs(total - 1) > ROUNDING * choices.length) {
    const message = `the chances of ${key} add up to ${Number((total * 100).toFixed(2))}%`;
    return findings.error(line, "bad-value", message, "Make them add up to 100%.");
  }
  return choices.some(({ weight }) => weight > 0)
    ? choices
    : findings.error(line, "bad-value", `${key} needs a value with a weight above 0`);
}

const NOT_SCRIPTED = ["scenario", "truth", "verdict"];

function checkNamesIn(event: WorldEvent, line: number, names: Names): void {
  if ("key" in event) names.mention(event.key, line);
  if ("skill" in event && event.skill !== undefined) names.action({ skill: event.skill, args: event.args }, line);
  for (const effect of (event.type === "skill" && event.effects) || []) {
    const read = parseEffect(effect);
    if (read.ok) names.mention(read.value.key, line);
  }
  for (const condition of (event.type === "goal" && event.conditions) || []) {
    const read = parseCondition(condition);
    if (read.ok) names.conditions([{ value: read.value, line }]);
  }
}

export function readScriptedEvent(node: Node, names: Names): WorldEvent | undefined {
  const { findings } = names;
  if (node.kind !== "map") return mismatch(node, "an event", "a map with at and type", findings);
  const stated = node.entries.find(({ key }) => key === "at");
  const at = stated ? time.read(stated.node, "at", findings) : 0;
  const event = parseEvent({ ...plainEntries(node.entries), at: at ?? 0 });
  if (!event.ok) return findings.error(node.line, "bad-event", event.problem);
  const { value: scripted } = event;
  if (NOT_SCRIPTED.includes(scripted.type)) {
    return findings.error(
      node.line,
      "bad-event",
      `the agent cannot be sent a ${scripted.type} event`,
      "The hidden world changes under changes.",
    );
  }
  checkNamesIn(scripted, node.line, names);
  // A run sends each event once, whatever its id.
  const { id: _, ...anonymous } = scripted;
  return anonymous;
}
