import { byCodePoint, formatCondition, isBuiltInKey, type Project, summarizeValueBeside } from "../model";
import { Fold, type Session } from "../session";
import { allHold, beliefOf, goalOf, hasMatch, type Note, type World } from "../world";
import { Auditor } from "./audit/auditor";
import { FINDING_LABELS, type Finding, withOccurrences } from "./audit/finding";
import { type Divergence, firstDivergence } from "./divergence";

/** One thing that ends differently in two sessions. `subject` is a key, a skill's name or a kind of occurrence. */
export interface Difference {
  kind: "goal" | "finding" | "occurrence" | "skill" | "fact";
  subject: string;
  sides: [string, string];
}

export interface Comparison {
  /** Undefined if the logs never part. */
  divergence: Divergence | undefined;
  differences: Difference[];
  /** Differences past those listed. */
  unlisted: number;
}

const MOST_DIFFERENCES = 500;

function occurrenceOf(note: Note): string | undefined {
  if (note.kind === "fired") return `${note.trigger} fired`;
  if (note.kind === "rejected") return `Refused as ${note.reason}`;
  if (note.kind === "plan-invalidated") return "A plan was invalidated";
  if (note.kind === "violation") return `${note.skill} ran past the gate`;
  return note.kind === "call-result" && note.result === "failed" ? `${note.skill} failed` : undefined;
}

interface Ending {
  project: Project;
  world: World;
  findings: Map<string, number>;
  occurrences: Map<string, number>;
}

function countsOf(names: readonly (string | undefined)[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

const findingName = ({ skill, rule, code }: Finding): string =>
  skill === undefined || code === "goal-unmet"
    ? FINDING_LABELS[code]
    : `${skill}${rule === undefined ? "" : `, ${rule}`}: ${FINDING_LABELS[code]}`;

async function endingOf(session: Session): Promise<Ending> {
  const { project, index, end } = session;
  const auditor = new Auditor(project, false);
  if (hasMatch(project) || index.callCount > 0) await session.readInto(new Fold(project, auditor));
  return {
    project,
    world: await session.worldAt(end),
    findings: countsOf(auditor.listedFindings().flatMap(withOccurrences).map(findingName)),
    occurrences: countsOf((await session.notesOf(0, end.position)).map(occurrenceOf)),
  };
}

const timesOf = (count = 0): string => ["never", "once"][count] ?? `${count} times`;

/** Both sessions must be under the same files. A simulated run may have its own lifetimes. */
export async function compareSessions(a: Session, b: Session): Promise<Comparison> {
  const endings = [await endingOf(a), await endingOf(b)] as const;
  const differing = (
    kind: Difference["kind"],
    subjectsOf: (ending: Ending) => Iterable<string>,
    describe: (ending: Ending, subject: string, other: Ending) => string,
  ): Difference[] =>
    [...new Set(endings.flatMap((ending) => [...subjectsOf(ending)]))]
      .sort(byCodePoint)
      .map(
        (subject): Difference => ({
          kind,
          subject,
          sides: [describe(endings[0], subject, endings[1]), describe(endings[1], subject, endings[0])],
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
      "finding",
      ({ findings }) => findings.keys(),
      ({ findings }, name) => timesOf(findings.get(name)),
    ),
    ...differing(
      "occurrence",
      ({ occurrences }) => occurrences.keys(),
      ({ occurrences }, name) => timesOf(occurrences.get(name)),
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
      ({ project, world }, key, other) => {
        const { status, value, confidence } = beliefOf(project, world, key);
        if (value === undefined || status === "stale") return status;
        const text = summarizeValueBeside(value, beliefOf(other.project, other.world, key).value);
        return `${text}${confidence < 1 ? `, ${Math.round(confidence * 100)}%` : ""}${status === "uncertain" ? " (uncertain)" : ""}`;
      },
    ),
  ];
  return {
    divergence: await firstDivergence(a, b),
    differences: differences.slice(0, MOST_DIFFERENCES),
    unlisted: Math.max(0, differences.length - MOST_DIFFERENCES),
  };
}
