import { z } from "zod";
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

/** A zod transform that reads with one of the model's parsers. */
const through =
  <In, Out>(parse: (input: In) => Parsed<Out>) =>
  (input: In, context: z.RefinementCtx<In>): Out => {
    const result = parse(input);
    if (result.ok) return result.value;
    context.addIssue({ code: "custom", message: result.problem });
    return z.NEVER;
  };

/** Text that stays text in the log, once it is known to parse. */
const checkedText = (parse: (text: string) => Parsed<unknown>): z.ZodType<string, string> =>
  z.string().transform(
    through((text: string) => {
      const result = parse(text);
      return result.ok ? parsed(text.normalize("NFC")) : result;
    }),
  );

const must = (wanted: string): { error: string } => ({ error: `must be ${wanted}` });

const instant = z.union([z.number(), z.string()], must("ISO 8601 or milliseconds")).transform(through(parseInstant));
const name = z.string().min(1, must("a name")).normalize("NFC");
const key = z.string().transform(through((text: string) => parseKey(text)));
const conditions = z.array(checkedText(parseCondition));
const result = z.enum(SKILL_RESULTS);
const fraction = must("a number from 0 to 1");

const likelihood = z
  .record(z.string(), z.number().min(0, must("0 or more")))
  .refine((weights) => Object.values(weights).some((weight) => weight > 0), "needs a weight above 0")
  .transform((weights) =>
    Object.fromEntries(Object.entries(weights).map(([value, weight]) => [value.normalize("NFC"), weight])),
  );

const count = z.int().min(0);
const agent = z.string().optional().describe("Names a sub-agent; absent for the main one.");

const rawSpan = z
  .object({ file: count.optional(), line: z.int().min(1), offset: count, length: count })
  .meta({ id: "raw", description: "Where an imported event came from: the line, and the range in bytes." });

const stamp = {
  at: instant.describe("When it was observed: ISO 8601, or milliseconds."),
  source: name.optional().describe("Who says so; user when absent."),
  id: z.union([z.string(), z.number()], must("text or a number")).transform(String).optional(),
  raw: rawSpan.optional(),
};

const report = {
  key,
  value: z
    .unknown()
    .transform((value) => (typeof value === "string" ? value.normalize("NFC") : (value as object | null)))
    .optional(),
  likelihood: likelihood.optional(),
  confidence: z.number(fraction).min(0, fraction).max(1, fraction).optional(),
  valid_for: checkedText(parseDuration).optional(),
};

const edge = z.looseObject({
  source: name,
  target: name,
  relation: name,
  score: z.number().optional(),
  properties: z.record(z.string(), z.unknown()).optional(),
});

const eventOf = <const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.looseObject({ ...stamp, type: z.literal(type), ...shape });

const EVENT = z.discriminatedUnion("type", [
  eventOf("observe", report),
  eventOf("infer", report),
  eventOf("retract", { key }),
  eventOf("goal", { conditions: conditions.optional(), op: z.enum(["set", "push", "pop"]).optional() }).refine(
    (event) => event.op === "pop" || event.conditions !== undefined,
    { path: ["conditions"] },
  ),
  eventOf("reset", {}),
  eventOf("start", { skill: name }),
  eventOf("skill", {
    skill: name,
    result,
    summary: z.string().optional(),
    effects: z.array(checkedText(parseEffect)).optional(),
    output: z.string().optional(),
  }),
  eventOf("unblock", { skill: name }),
  eventOf("signal", { name }),
  eventOf("tick", {}),
  eventOf("prompt", { text: z.string(), tokens: z.int().min(0) }),
  eventOf("answer", {
    text: z.string(),
    context_tokens: z.int().min(0).optional(),
    output_tokens: z.int().min(0).optional(),
  }),
  eventOf("refusal", { text: z.string() }),
  eventOf("writeback", {}),
  eventOf("scenario", {
    name,
    seed: z.int(),
    lifetimes: z.record(z.string(), z.union([z.literal("never"), checkedText(parseDuration)])).optional(),
  }),
  eventOf("truth", { key, value: z.union([z.boolean(), z.number(), z.string()]) }),
  eventOf("verdict", {
    ending: z.string(),
    breaches: z.array(z.looseObject({ cause: z.string(), detail: z.string(), seq: z.int(), line: z.int() })),
  }),
  eventOf("plan", {
    steps: z.array(z.looseObject({ skill: name, assumes: conditions.optional(), refreshes: conditions.optional() })),
    dependencies: z.array(
      z.looseObject({ condition: checkedText(parseCondition), from: z.int().min(-1), to: z.int().min(0) }),
    ),
    goal: conditions,
    objective: z.enum(["cost", "steps"]).optional(),
    cost: z.number().min(0).optional(),
    optimal: z.boolean().optional(),
    cause: z.string().optional(),
  }),
  eventOf("critique", { op: z.enum(["accept", "skip", "force", "reset"]), skill: name.optional() }).refine(
    (event) => event.op === "accept" || event.op === "reset" || event.skill !== undefined,
    { path: ["skill"] },
  ),
  eventOf("restore", {
    active_states: z.array(key),
    records: z.array(z.looseObject({ skill: name, at: instant, result, summary: z.string().default("") })),
    goal: conditions.optional(),
    subgraph: z.looseObject({ nodes: z.array(name), edges: z.array(edge) }).optional(),
    session_id: z.string().optional(),
    created_at: instant.optional(),
  }),
  eventOf("message", { agent, role: z.enum(["user", "assistant", "system"]), text: z.string() }),
  eventOf("model_call", {
    agent,
    model: z.string().optional(),
    context_tokens: count.optional(),
    output_tokens: count.optional(),
  }),
  eventOf("compaction", { agent, tokens_before: count.optional() }),
  eventOf("tool_call", {
    agent,
    call: z.string(),
    tool: z.string().min(1, must("a name")),
    args: z.record(z.string(), z.unknown()),
    via: z.enum(["nested", "user"]).optional(),
  }),
  eventOf("tool_result", {
    agent,
    call: z.string().optional(),
    outcome: z.enum(CALL_OUTCOMES),
    output: z.string(),
    exit_code: z.int().optional(),
  }),
]);

export const EVENT_TYPES: readonly string[] = EVENT.options.map((option) => option.shape.type.value);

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
