import { type Instant, type Parsed, parsed, unreadable } from "../../model";
import { excerpt } from "../syntax/text";
import { DAY_MS, readOffset } from "./times";

/** The instants at which a zone's clocks show a time: two in the hour that autumn repeats, earliest first. */
export type Zone = (clock: number) => Instant[];

function namedZone(format: Intl.DateTimeFormat): Zone {
  const offsetAt = (at: Instant): number => readOffset(format.format(at).split("GMT")[1] ?? "") ?? 0;
  // Asking Intl is slow, and on most days one offset holds throughout.
  const byDay = new Map<number, [before: number, after: number]>();
  return (clock) => {
    const day = Math.floor(clock / DAY_MS);
    const [before, after] = byDay.get(day) ?? [offsetAt((day - 1) * DAY_MS), offsetAt((day + 2) * DAY_MS)];
    byDay.set(day, [before, after]);
    if (before === after) return [clock - before];
    const instants = [clock - before, clock - after].filter((at) => at + offsetAt(at) === clock);
    return instants.length > 0 ? instants : [clock - before];
  };
}

export function parseZone(name: string): Parsed<Zone> {
  const offset = name === "UTC" ? 0 : readOffset(name.replace(/^(?:UTC|GMT)/i, ""));
  if (offset !== undefined) return parsed((clock) => [clock - offset]);
  try {
    return parsed(namedZone(new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" })));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return unreadable(
      `"${excerpt(name)}" is not a time zone: write a name such as Europe/Oslo, or an offset such as +01:00`,
    );
  }
}
