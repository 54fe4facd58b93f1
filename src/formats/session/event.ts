import { en } from "zod/locales";
import * as z from "zod/mini";
import {
  CALL_OUTCOMES,
  nearestName,
  type Parsed,
  parseCondition,
  parseDuration,
  parsed,
  parseEffect,
  parseInstant,
  parseKey,
  SKILL_RESULTS,
  unreadable,
  type WorldEvent,
} from "../../model";
import type { JsonSchema } from "../syntax/field";
import { excerpt } from "../syntax/text";
import { isRecord } from "./json";

z.config(en());

/** Reads what `form` admits with one of the model's parsers. */
const through = <In, Out>(form: z.ZodMiniType<In, In>, parse: (input: In) => Parsed<Out>): z.ZodMiniType<Out, In> =>
  z.pipe(
    form,
    z.transform((input: In, context): Out => {
      const result = parse(input);
      if (result.ok) return result.value;
      context.issues.push({ code: "custom", message: result.problem, input, continue: true });
      return z.NEVER;
    }),
  );

/** Text that stays text in the log, once it is known to parse. */
const checkedText = (parse: (text: string) => Parsed<unknown>): z.ZodMiniType<string, string> =>
  through(z.string(), (text) => {
    const result = parse(text);
    return result.ok ? parsed(text.normalize("NFC")) : result;
  });

const must = (wanted: string): { error: string } => ({ error: `must be ${wanted}` });

const instant = through(z.union([z.number(), z.string()], must("ISO 8601 or milliseconds")), parseInstant);
const word = z.string().check(z.minLength(1, must("a name")));
const name = word.check(z.normalize("NFC"));
const key = through(z.string(), (text) => parseKey(text));
const conditions = z.array(checkedText(parseCondition));
const result = z.enum(SKILL_RESULTS);
const fraction = must("a number from 0 to 1");

const likelihood = through(
  z
    .record(z.string(), z.number().check(z.gte(0, must("0 or more"))))
    .check(z.refine((weights) => Object.values(weights).some((weight) => weight > 0), "needs a weight above 0")),
  (weights) =>
    parsed(Object.fromEntries(Object.entries(weights).map(([value, weight]) => [value.normalize("NFC"), weight]))),
);

const count = z.int().check(z.gte(0));
const agent = z.optional(z.string()).check(z.describe("Names a sub-agent; absent for the main one."));

const rawSpan = z
  .object({ file: z.optional(count), line: z.int().check(z.gte(1)), offset: count, length: count })
  .check(z.meta({ id: "raw", description: "Where an imported event came from: the line, and the range in bytes." }));

const stamp = {
  at: instant.check(z.describe("When it was observed: ISO 8601, or milliseconds.")),
  source: z.optional(name).check(z.describe("Who says so; user when absent.")),
  id: z.optional(z.pipe(z.union([z.string(), z.number()], must("text or a number")), z.transform(String))),
  raw: z.optional(rawSpan),
};

const report = {
  key,
  value: z.optional(
    z.pipe(
      z.unknown(),
      z.transform((value) => (typeof value === "string" ? value.normalize("NFC") : (value as object | null))),
    ),
  ),
  likelihood: z.optional(likelihood),
  confidence: z.optional(z.number(fraction).check(z.gte(0, fraction), z.lte(1, fraction))),
  valid_for: z.optional(checkedText(parseDuration)),
};

const edge = z.looseObject({
  source: name,
  target: name,
  relation: name,
  score: z.optional(z.number()),
  properties: z.optional(z.record(z.string(), z.unknown())),
});

const eventOf = <const Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  z.looseObject({ ...stamp, type: z.literal(type), ...shape });

const EVENT = z.discriminatedUnion("type", [
  eventOf("observe", report),
  eventOf("infer", report),
  eventOf("retract", { key }),
  eventOf("goal", { conditions: z.optional(conditions), op: z.optional(z.enum(["set", "push", "pop"])) }).check(
    z.refine((event) => event.op === "pop" || event.conditions !== undefined, { path: ["conditions"] }),
  ),
  eventOf("reset", {}),
  eventOf("start", { skill: name }),
  eventOf("skill", {
    skill: name,
    result,
    summary: z.optional(z.string()),
    effects: z.optional(z.array(checkedText(parseEffect))),
    output: z.optional(z.string()),
  }),
  eventOf("unblock", { skill: name }),
  eventOf("signal", { name }),
  eventOf("tick", {}),
  eventOf("prompt", { text: z.string(), tokens: count }),
  eventOf("answer", {
    text: z.string(),
    context_tokens: z.optional(count),
    output_tokens: z.optional(count),
  }),
  eventOf("refusal", { text: z.string() }),
  eventOf("writeback", {}),
  eventOf("scenario", {
    name,
    seed: z.int(),
    lifetimes: z.optional(z.record(z.string(), z.union([z.literal("never"), checkedText(parseDuration)]))),
  }),
  eventOf("truth", { key, value: z.union([z.boolean(), z.number(), z.string()]) }),
  eventOf("verdict", {
    ending: z.string(),
    breaches: z.array(z.looseObject({ cause: z.string(), detail: z.string(), seq: z.int(), line: z.int() })),
  }),
  eventOf("plan", {
    steps: z.array(z.looseObject({ skill: name, assumes: z.optional(conditions), refreshes: z.optional(conditions) })),
    dependencies: z.array(
      z.looseObject({ condition: checkedText(parseCondition), from: z.int().check(z.gte(-1)), to: count }),
    ),
    goal: conditions,
    objective: z.optional(z.enum(["cost", "steps"])),
    cost: z.optional(z.number().check(z.gte(0))),
    optimal: z.optional(z.boolean()),
    cause: z.optional(z.string()),
  }),
  eventOf("critique", { op: z.enum(["accept", "skip", "force", "reset"]), skill: z.optional(name) }).check(
    z.refine((event) => event.op === "accept" || event.op === "reset" || event.skill !== undefined, {
      path: ["skill"],
    }),
  ),
  eventOf("restore", {
    active_states: z.array(key),
    records: z.array(z.looseObject({ skill: name, at: instant, result, summary: z._default(z.string(), "") })),
    goal: z.optional(conditions),
    subgraph: z.optional(z.looseObject({ nodes: z.array(name), edges: z.array(edge) })),
    session_id: z.optional(z.string()),
    created_at: z.optional(instant),
  }),
  eventOf("message", { agent, role: z.enum(["user", "assistant", "system"]), text: z.string() }),
  eventOf("model_call", {
    agent,
    model: z.optional(z.string()),
    context_tokens: z.optional(count),
    output_tokens: z.optional(count),
  }),
  eventOf("compaction", { agent, tokens_before: z.optional(count) }),
  eventOf("tool_call", {
    agent,
    call: z.string(),
    tool: word,
    args: z.record(z.string(), z.unknown()),
    via: z.optional(z.enum(["nested", "user"])),
  }),
  eventOf("tool_result", {
    agent,
    call: z.optional(z.string()),
    outcome: z.enum(CALL_OUTCOMES),
    output: z.string(),
    exit_code: z.optional(z.int()),
  }),
]);

export const EVENT_TYPES: readonly string[] = EVENT.def.options.flatMap((option) => option.shape.type.def.values);

export const eventSchema = (): JsonSchema => ({ title: "Worldbench event", ...z.toJSONSchema(EVENT, { io: "input" }) });

function describeIssue(issue: z.core.$ZodIssue, event: Record<string, unknown>): string {
  const field = issue.path.join(".");
  const found = issue.path.reduce<unknown>((parent, step) => (parent as Record<PropertyKey, unknown>)?.[step], event);
  if (found === undefined) return `the event has no ${field}`;
  if (issue.code === "custom") return `${field}: ${issue.message}`;
  const shown = typeof found === "object" && found !== null ? "a list or a map" : excerpt(JSON.stringify(found));
  if (field === "type") {
    const nearest = typeof found === "string" ? nearestName(found, EVENT_TYPES) : undefined;
    return `${shown} is not a type of event. ${nearest ? `Did you mean ${nearest}?` : `The types are ${EVENT_TYPES.join(", ")}`}`;
  }
  if (issue.code === "invalid_value") return `${field} must be one of ${issue.values.join(", ")}, but it is ${shown}`;
  if (issue.message.startsWith("must be")) return `${field} ${issue.message}, but it is ${shown}`;
  return `${field} cannot be ${shown}: ${issue.message.replace(/^Invalid input: /, "").toLowerCase()}`;
}

/** Checks the form alone: whether a value suits its fact is for the reducer to say. Unknown fields are kept. */
export function parseEvent(raw: unknown): Parsed<WorldEvent> {
  if (!isRecord(raw)) return unreadable("an event must be a JSON object with at and type");
  const first = EVENT.safeParse(raw);
  if (first.success) return parsed(first.data);
  // Many serialisers write null for a field that was not set.
  const event = Object.fromEntries(Object.entries(raw).filter(([field, value]) => value !== null || field === "value"));
  const second = EVENT.safeParse(event);
  if (second.success) return parsed(second.data);
  const problems = second.error.issues.slice(0, 3).map((issue) => describeIssue(issue, event));
  return unreadable(problems.join("; "));
}
