import type { WorldEvent } from "../model";
import type { Session } from "../session";

/** Where one of two logs parts from the other. */
export interface Parting {
  seq: number;
  /** Undefined if this log has ended. */
  event: WorldEvent | undefined;
  /** Between events of one type: the first field that differs, as the end of what they share and the start of the rest. */
  detail?: { field: string; shared: string; own: string };
}

export interface Divergence {
  isTimeOnly: boolean;
  sides: [Parting, Parting];
}

/** These say when or where something was recorded, not what happened. */
const INCIDENTAL = new Set(["at", "id", "raw", "call"]);
const SHARED_CHARACTERS = 60;
const OWN_CHARACTERS = 160;

interface FieldDifference {
  path: string[];
  values: [unknown, unknown];
}

function firstDifference(a: unknown, b: unknown, ignored?: ReadonlySet<string>): FieldDifference | undefined {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null)
    return a === b ? undefined : { path: [], values: [a, b] };
  const [left, right] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  for (const field of Object.keys({ ...left, ...right })) {
    const inner = ignored?.has(field) ? undefined : firstDifference(left[field], right[field]);
    if (inner) return { ...inner, path: [field, ...inner.path] };
  }
  return undefined;
}

function detailsOf({ path, values }: FieldDifference): Parting["detail"][] {
  const [a = "", b = ""] = values.map((value) => (typeof value === "string" ? value : JSON.stringify(value)));
  let end = 0;
  while (end < a.length && a[end] === b[end]) end++;
  // Back to the start of a word or figure, where one is near.
  const start = end - (/[\p{L}\p{N}.\p{Cs}]{0,20}$/u.exec(a.slice(Math.max(0, end - 20), end))?.[0].length ?? 0);
  const shared = `${start > SHARED_CHARACTERS ? "…" : ""}${a.slice(Math.max(0, start - SHARED_CHARACTERS), start)}`;
  return [a, b].map((text) => ({
    field: path.join("."),
    shared,
    own: text.slice(start, start + OWN_CHARACTERS) + (text.length > start + OWN_CHARACTERS ? "…" : ""),
  }));
}

/** Every event but the ticks, and then one entry without an event. */
async function* happenings(session: Session): AsyncGenerator<Parting, Parting> {
  let seq = 0;
  for await (const events of session.read()) {
    for (const event of events) {
      seq++;
      if (event.type !== "tick") yield { seq, event };
    }
  }
  return { seq: seq + 1, event: undefined };
}

/** Ticks are passed over, and times count from each log's start, so two runs played on different days can agree. */
export async function firstDivergence(a: Session, b: Session): Promise<Divergence | undefined> {
  const [lefts, rights] = [happenings(a), happenings(b)];
  let inTime: Divergence | undefined;
  for (;;) {
    const [{ value: left }, { value: right }] = [await lefts.next(), await rights.next()];
    const parted = (isTimeOnly: boolean, details: Parting["detail"][] = []): Divergence => ({
      isTimeOnly,
      sides: [
        { ...left, detail: details[0] },
        { ...right, detail: details[1] },
      ],
    });
    if (!left.event && !right.event) return inTime;
    if (!left.event || left.event.type !== right.event?.type) return parted(false);
    const difference = firstDifference(left.event, right.event, INCIDENTAL);
    if (difference) return parted(false, detailsOf(difference));
    if (left.event.at - a.index.clockAt(0) !== right.event.at - b.index.clockAt(0)) inTime ??= parted(true);
  }
}
