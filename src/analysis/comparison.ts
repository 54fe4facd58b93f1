import { byCodePoint, formatCondition, formatValue, isBuiltInKey, type Project, type WorldEvent } from "../model";
import { allHold, beliefOf, goalOf, type Note, type Replay, type World } from "../world";

/** One thing that ends differently in two sessions. `subject` is a key, a skill's name or a kind of occurrence. */
export interface Difference {
  kind: "goal" | "occurrence" | "skill" | "fact";
  subject: string;
  sides: [string, string];
}

export interface Comparison {
  /** Where the logs part, in each. No event means that this log has ended. Undefined if they never part. */
  divergence: { isTimeOnly: boolean; sides: [Parting, Parting] } | undefined;
  differences: Difference[];
  /** Differences past those listed. */
  unlisted: number;
}

interface Parting {
  seq: number;
  event: WorldEvent | undefined;
}

const MOST_DIFFERENCES = 500;
/** These say when or where something was recorded, not what happened. */
const INCIDENTAL = new Set(["at", "id", "raw", "call"]);

function isSame(a: unknown, b: unknown, ignored?: ReadonlySet<string>): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const [left, right] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  return Object.keys({ ...left, ...right }).every((field) => ignored?.has(field) || isSame(left[field], right[field]));
}

/** Ticks are passed over, and times count from each log's start, so two runs played on different days can agree. */
function firstDivergence(a: Replay, b: Replay): Comparison["divergence"] {
  const nextIn = ({ events }: Replay, after: number): Parting => {
    let seq = after + 1;
    while (events[seq - 1]?.type === "tick") seq++;
    return { seq, event: events[seq - 1] };
  };
  let inTime: Comparison["divergence"];
  for (let [left, right] = [nextIn(a, 0), nextIn(b, 0)]; left.event || right.event; ) {
    if (!left.event || !right.event || !isSame(left.event, right.event, INCIDENTAL))
      return { isTimeOnly: false, sides: [left, right] };
    if (left.event.at - a.clockAt(0) !== right.event.at - b.clockAt(0))
      inTime ??= { isTimeOnly: true, sides: [left, right] };
    [left, right] = [nextIn(a, left.seq), nextIn(b, right.seq)];
  }
  return inTime;
}

function occurrenceOf(note: Note): string | undefined {
  if (note.kind === "fired") return `${note.trigger} fired`;
  if (note.kind === "rejected") return `Refused as ${note.reason}`;
  if (note.kind === "plan-invalidated") return "A plan was invalidated";
  if (note.kind === "violation") return `${note.skill} ran past the gate`;
  if (note.kind === "call-result") return note.result === "failed" ? `${note.skill} failed` : undefined;
  if (note.kind !== "call-check") return undefined;
  const objections = {
    "precondition-false": "broke a rule",
    "precondition-unknown": "ran without evidence",
    repeated: "ran again",
  };
  return `${note.skill} ${objections[note.code]}`;
}

function endingOf(replay: Replay): { project: Project; world: World; counts: Map<string, number> } {
  const counts = new Map<string, number>();
  for (const note of replay.notes) {
    const name = occurrenceOf(note);
    if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return { project: replay.project, world: replay.worldAt(replay.end), counts };
}

/** Both sessions must be under the same files. A simulated run may have its own lifetimes. */
export function compareSessions(a: Replay, b: Replay): Comparison {
  const endings = [endingOf(a), endingOf(b)] as const;
  type Ending = (typeof endings)[number];
  const differing = (
    kind: Difference["kind"],
    subjectsOf: (ending: Ending) => Iterable<string>,
    describe: (ending: Ending, subject: string) => string,
  ): Difference[] =>
    [...new Set(endings.flatMap((ending) => [...subjectsOf(ending)]))]
      .sort(byCodePoint)
      .map(
        (subject): Difference => ({
          kind,
          subject,
          sides: [describe(endings[0], subject), describe(endings[1], subject)],
        }),
      )
      .filter(({ sides }) => sides[0] !== sides[1]);

  const differences = [
    ...differing(
      "goal",
      () => ["Goal"],
      ({ project, world }) => {
        const goal = goalOf(project, world);
        return goal.length === 0
          ? "none"
          : `${goal.map(formatCondition).join(", ")}: ${allHold(project, world, goal) ? "reached" : "not reached"}`;
      },
    ),
    ...differing(
      "occurrence",
      ({ counts }) => counts.keys(),
      ({ counts }, name) => ["never", "once"][counts.get(name) ?? 0] ?? `${counts.get(name)} times`,
    ),
    ...differing(
      "skill",
      ({ world }) => [...world.completed.keys(), ...world.blocked.keys()],
      ({ world }, name) => {
        if (world.blocked.has(name)) return "failed";
        return { success: "done", partial: "partly done", failed: "failed", none: "not run" }[
          world.completed.get(name)?.result ?? "none"
        ];
      },
    ),
    ...differing(
      "fact",
      ({ world }) => [...world.facts.keys()].filter((key) => !isBuiltInKey(key)),
      ({ project, world }, key) => {
        const { status, value, confidence } = beliefOf(project, world, key);
        if (value === undefined || status === "stale") return status;
        return `${formatValue(value)}${confidence < 1 ? `, ${Math.round(confidence * 100)}%` : ""}${status === "uncertain" ? " (uncertain)" : ""}`;
      },
    ),
  ];
  return {
    divergence: firstDivergence(a, b),
    differences: differences.slice(0, MOST_DIFFERENCES),
    unlisted: Math.max(0, differences.length - MOST_DIFFERENCES),
  };
}
