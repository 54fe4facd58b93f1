import { EVENT_KINDS, STAMP_FIELDS, type WorldEvent } from "./event";
import type { EventField, EventFields, LeafForm } from "./event-field";

type Json = Readonly<Record<string, unknown>>;

/** Says what becomes of each part of an event. */
export interface EventRewriter {
  /** The new value of a field that holds no other fields, or undefined to remove it. `holder` is the object it is in. */
  leaf(field: EventField & LeafForm, value: unknown, holder: Json): unknown;
  /** The new name and value of a field that the table does not have, or undefined to remove it. */
  unknown(name: string, value: unknown): [name: string, value: unknown] | undefined;
}

function rewriteEntries(held: Json, rewrite: (name: string, value: unknown) => [string, unknown] | undefined): Json {
  // Most objects stay as they are, so the copy begins at the first change.
  let entries: [string, unknown][] | undefined;
  let index = -1;
  for (const name in held) {
    index++;
    if (held[name] === undefined) continue;
    const entry = rewrite(name, held[name]);
    if (entry?.[0] !== name || entry[1] !== held[name]) entries ??= Object.entries(held).slice(0, index);
    if (entry?.[1] !== undefined) entries?.push(entry);
  }
  return entries ? Object.fromEntries(entries) : held;
}

function rewriteNamed(
  fields: EventFields,
  name: string,
  holder: Json,
  rewriter: EventRewriter,
): [string, unknown] | undefined {
  const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
  return field ? [name, rewriteField(field, holder[name], holder, rewriter)] : rewriter.unknown(name, holder[name]);
}

function rewriteField(field: EventField, value: unknown, holder: Json, rewriter: EventRewriter): unknown {
  switch (field.form) {
    case "list": {
      const items = value as readonly unknown[];
      const rewritten = items.map((item) => rewriteField(field.item, item, holder, rewriter));
      return rewritten.every((item, index) => item === items[index]) ? items : rewritten;
    }
    case "map":
      return rewriteEntries(value as Json, (name, item) => [
        rewriteField(field.name, name, holder, rewriter) as string,
        rewriteField(field.item, item, holder, rewriter),
      ]);
    case "record":
      return rewriteEntries(value as Json, (name) => rewriteNamed(field.fields, name, value as Json, rewriter));
    default:
      return rewriter.leaf(field, value, holder);
  }
}

/** Passes every part of an event through `rewriter`. Gives the event itself when nothing changes. */
export function rewriteEvent<Event extends WorldEvent>(event: Event, rewriter: EventRewriter): Event {
  const own: EventFields = Object.hasOwn(EVENT_KINDS, event.type) ? EVENT_KINDS[event.type] : {};
  return rewriteEntries(event, (name, value) =>
    name === "type" ? [name, value] : rewriteNamed(name in own ? own : STAMP_FIELDS, name, event, rewriter),
  ) as Event;
}
