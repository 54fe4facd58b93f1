import type { WorldEvent } from "../../model";
import type { SessionRow } from "../../store";
import { currentNames, type Naming, underCurrentNames } from "../../world";
import type { OpenProject } from "./open-project";

type Source = Omit<OpenProject, "files">;

/** The events of a log after `position` and up to `end`, which were all logged under the same names. */
interface Stretch extends Naming {
  end: number;
}

/** A session has no namings until a name changes in its project, so every rename so far came before it. */
const namingsOf = (session: SessionRow, { row }: Source): Naming[] =>
  session.namings ?? [{ position: 0, count: row.renames.length, isUndated: true }];

/** Dates what is logged at `position` under `source`. A project that is shown as recorded has the session's last names. */
export function namingAt(position: number, session: SessionRow, source: Source): Naming {
  const recorded = source.revision === source.row.revision ? undefined : namingsOf(session, source).at(-1);
  return { ...(recorded ?? { count: source.row.renames.length }), position };
}

export function stretchesOf(session: SessionRow, source: Source, from: number, to: number): Stretch[] {
  return namingsOf(session, source)
    .map((naming, index, all) => ({
      ...naming,
      position: Math.max(from, naming.position),
      end: Math.min(to, all[index + 1]?.position ?? to),
    }))
    .filter(({ position, end }) => position < end);
}

/** The events of a session that follow position `from`, as `source` spells their names. */
export function spelledFor(
  source: Source,
  session: SessionRow,
  events: readonly WorldEvent[],
  from = 0,
): readonly WorldEvent[] {
  const renames = source.row.renames.slice(0, namingAt(from, session, source).count);
  if (renames.length === 0) return events;
  return stretchesOf(session, source, from, from + events.length).flatMap((stretch) =>
    underCurrentNames(
      source.project,
      currentNames(source.project, renames, stretch),
      events.slice(stretch.position - from, stretch.end - from),
    ),
  );
}
