import { en } from "zod/locales";
import * as z from "zod/mini";
import {
  EVENT_KINDS,
  EVENT_TYPES,
  type EventField,
  type EventFields,
  nearestName,
  type Parsed,
  parseCondition,
  parseDuration,
  parsed,
  parseEffect,
  parseInstant,
  parseKey,
  STAMP_FIELDS,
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

/** A rule may be written out as a map, and is logged as its JSON. */
const conditionText = z.pipe(
  z.union([z.string(), z.record(z.string(), z.unknown())], { error: "must be a condition or a rule" }),
  z.transform((typed) => (typeof typed === "string" ? typed : JSON.stringify(typed))),
);

const must = (wanted: string): { error: string } => ({ error: `must be ${wanted}` });

const likelihood = (): z.ZodMiniType =>
  through(
    z
      .record(z.string(), z.number().check(z.gte(0, must("0 or more"))))
      .check(z.refine((weights) => Object.values(weights).some((weight) => weight > 0), "needs a weight above 0")),
    (weights) =>
      parsed(Object.fromEntries(Object.entries(weights).map(([value, weight]) => [value.normalize("NFC"), weight]))),
  );

const count = z.int().check(z.gte(0));
const rawSpan = z
  .object({ file: z.optional(count), line: z.int().check(z.gte(1)), offset: count, length: count })
  .check(z.meta({ id: "raw", description: "Where an imported event came from: the line, and the range in bytes." }));

function numberSchema({ isWhole, least, most }: EventField & { form: "number" }): z.ZodMiniType {
  const range = most === undefined ? undefined : must(`a number from ${least} to ${most}`);
  return (isWhole ? z.int(range) : z.number(range)).check(
    ...(least === undefined ? [] : [z.gte(least, range)]),
    ...(most === undefined ? [] : [z.lte(most, range)]),
  );
}

function formSchema(field: EventField): z.ZodMiniType {
  switch (field.form) {
    case "instant":
      return through(z.union([z.number(), z.string()], must("ISO 8601 or milliseconds")), parseInstant);
    case "boolean":
      return z.boolean();
    case "number":
      return numberSchema(field);
    case "choice":
      return z.enum(field.words);
    case "duration":
      return checkedText(parseDuration);
    case "lifetime":
      return z.union([z.literal("never"), checkedText(parseDuration)]);
    case "private-text":
    case "label":
    case "key-pattern":
      return z.string();
    case "private-data":
    case "arguments":
      return z.record(z.string(), z.unknown());
    case "private-id":
      return z.pipe(z.union([z.string(), z.number()], must("text or a number")), z.transform(String));
    case "raw-span":
      return rawSpan;
    case "name":
      return z.string().check(z.minLength(1, must("a name")), z.normalize("NFC"));
    case "key":
      return through(z.string(), (text) => parseKey(text));
    case "condition":
      return z.pipe(conditionText, checkedText(parseCondition));
    case "effect":
      return checkedText(parseEffect);
    case "value":
      return z.union([z.boolean(), z.number(), z.string()]);
    case "reported-value":
      return z.pipe(
        z.unknown(),
        z.transform((value) => (typeof value === "string" ? value.normalize("NFC") : value)),
      );
    case "likelihood":
      return likelihood();
    case "list":
      return z.array(fieldSchema(field.item));
    case "map":
      return z.record(z.string(), fieldSchema(field.item));
    case "record":
      return z.looseObject(shapeOf(field.fields));
  }
}

function fieldSchema(field: EventField): z.ZodMiniType {
  const { isOptional, fallback, description } = field;
  const form = fallback === undefined ? formSchema(field) : z._default(formSchema(field), fallback);
  const schema = isOptional ? z.optional(form) : form;
  return description === undefined ? schema : schema.check(z.describe(description));
}

const shapeOf = (fields: EventFields): Record<string, z.ZodMiniType> =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, fieldSchema(field)]));

function kindSchema([type, fields]: [string, EventFields]): z.ZodMiniObject {
  const needs = Object.entries(fields).flatMap(([name, { neededUnlessOp: ops }]) => {
    const isMet = (event: Record<string, unknown>): unknown => event[name] ?? ops?.includes(String(event.op));
    return ops ? [z.refine<Record<string, unknown>>(isMet, { path: [name] })] : [];
  });
  return z.looseObject({ ...shapeOf(STAMP_FIELDS), type: z.literal(type), ...shapeOf(fields) }).check(...needs);
}

/** Made at the first event, since a command without a session reads none. */
let anyEvent: z.ZodMiniType | undefined;

function eventForm(): z.ZodMiniType {
  anyEvent ??= z.discriminatedUnion("type", Object.entries(EVENT_KINDS).map(kindSchema) as [z.ZodMiniObject]);
  return anyEvent;
}

export const eventSchema = (): JsonSchema => ({
  title: "Worldbench event",
  ...z.toJSONSchema(eventForm(), { io: "input" }),
});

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
  const first = eventForm().safeParse(raw);
  if (first.success) return parsed(first.data as WorldEvent);
  // Many serialisers write null for a field that was not set.
  const event = Object.fromEntries(Object.entries(raw).filter(([field, value]) => value !== null || field === "value"));
  const second = eventForm().safeParse(event);
  if (second.success) return parsed(second.data as WorldEvent);
  const problems = second.error.issues.slice(0, 3).map((issue) => describeIssue(issue, event));
  return unreadable(problems.join("; "));
}
