import {
  type Check,
  DEFAULT_SOURCE,
  declareFact,
  type Pattern,
  type Project,
  satisfies,
  type WorldEvent,
} from "../model";
import {
  allHold,
  beliefOf,
  describeInvalidation,
  describeMachineCycle,
  describeReason,
  describeRejection,
  describeTransitionCause,
  type Note,
  type World,
} from "../world";

/** All that a lesson can look at. */
export interface Classroom {
  project: Project;
  world: World;
  /** Since the step began, up to the playhead. */
  events: readonly WorldEvent[];
  notes: readonly Note[];
  mode: "map" | "live";
  selection: { kind: string; id: string } | undefined;
  /** The panels whose tabs are in front. */
  showing: readonly string[];
}

/** A number is held against the field's bound, and anything else is matched as text. */
function fits({ fields, bounds }: Pattern, item: Record<string, unknown>): boolean {
  return Object.entries(fields).every(([name, wanted]) => {
    const bound = bounds?.[name];
    const matches = (value: unknown): boolean =>
      bound && typeof value === "number" ? satisfies(bound, value, declareFact(name)) : String(value) === wanted;
    return item[name] !== undefined && [item[name]].flat().some(matches);
  });
}

/** With what an event means by leaving a field out. */
const spelledOut = (event: WorldEvent): Record<string, unknown> => ({
  ...event,
  source: event.source ?? DEFAULT_SOURCE,
  ...((event.type === "observe" || event.type === "infer") && {
    value: event.value ?? true,
    confidence: event.confidence ?? 1,
  }),
  ...(event.type === "goal" && { op: event.op ?? "set" }),
});

/** The fields that a lesson matches as words, and that a note holds as data. */
function wordedFields(note: Note): Record<string, unknown> {
  if (note.kind === "rejected") return { message: describeRejection(note) };
  if (note.kind === "violation") return { reasons: note.reasons.map((reason) => describeReason(reason)) };
  if (note.kind === "transition") return { cause: describeTransitionCause(note.cause) };
  if (note.kind === "cycle") return { message: describeMachineCycle(note) };
  return note.kind === "plan-invalidated" ? { text: describeInvalidation(note.invalidation) } : {};
}

export const eventFits = (pattern: Pattern, event: WorldEvent): boolean => fits(pattern, spelledOut(event));
export const noteFits = (pattern: Pattern, note: Note): boolean => fits(pattern, { ...note, ...wordedFields(note) });

export function passesCheck(check: Check, room: Classroom): boolean {
  const { project, world, selection } = room;
  const { holds = [], status = [], happened = [], noted = [], selected, mode, showing, position, any, not } = check;
  return (
    allHold(project, world, holds) &&
    status.every(([key, state]) => {
      const belief = beliefOf(project, world, key);
      return state === "conflict" ? belief.conflict : belief.status === state;
    }) &&
    happened.every((pattern) => room.events.filter((event) => eventFits(pattern, event)).length >= pattern.times) &&
    noted.every((pattern) => room.notes.filter((note) => noteFits(pattern, note)).length >= pattern.times) &&
    (check.fired ?? []).every(([name, times]) => (world.triggers.get(name)?.firings ?? 0) === times) &&
    (selected === undefined || selected === selection?.kind || selected === `${selection?.kind} ${selection?.id}`) &&
    (mode === undefined || mode === room.mode) &&
    (showing === undefined || room.showing.includes(showing)) &&
    (position === undefined || position === world.position) &&
    (any === undefined || any.some((each) => passesCheck(each, room))) &&
    (not === undefined || !passesCheck(not, room))
  );
}
