import type { Instant, ScenarioEvent } from "../../model";
import type { RunMoment } from "../../simulation";
import * as store from "../../store";
import type { Note, Playhead, World } from "../../world";
import type { OpenSession } from "./open-session";

/** Everything that the panels need at one playhead. */
export interface Frame {
  session: store.SessionRow;
  world: World;
  /** The latest notes up to the playhead, oldest first. */
  notes: Note[];
  /** The clock just after the event at the playhead. `world.clock` is later when time has passed since. */
  loggedAt: Instant;
  /** The clock after the next event; infinite at the end of the log. */
  nextEventAt: Instant;
  end: Playhead;
  /** It came from elsewhere, and is evidence: only its own files can add to it. */
  isRecording: boolean;
  /** Of a simulated run, or of a fork of one. */
  opening: ScenarioEvent | undefined;
  /** Only a whole run has a truth and a verdict. */
  run: RunMoment | undefined;
  /** What was asked for, while the log is still being imported or replayed. The frame is then of its start, up to `end`. */
  catchingUpTo: Seek | undefined;
}

/** A position alone means just after that event; a time alone, the position that was current then. */
export type Seek = Partial<Playhead>;

const NOTES_IN_A_FRAME = 500;

export async function readFrame(open: OpenSession, seek: Seek, isCatchingUp: boolean): Promise<Frame> {
  const { session, run: wholeRun } = open;
  const { row } = open.log;
  const { end, index, firstEvent } = session;
  const wanted = seek.position ?? (seek.time === undefined ? end.position : index.positionAt(seek.time));
  const position = Math.max(0, Math.min(wanted, end.position));
  const loggedAt = index.clockAt(position);
  const catchingUpTo = isCatchingUp ? seek : undefined;
  // No time can pass after the last event that has been replayed, since the next is not known yet.
  const nextEventAt = position < end.position || catchingUpTo ? index.clockAt(position + 1) : Number.POSITIVE_INFINITY;
  const run = wholeRun?.at(position);
  const time = Math.min(seek.time ?? loggedAt, nextEventAt, run ? end.time : Number.POSITIVE_INFINITY);
  const since: Note[] = [];
  const [world, logged] = await Promise.all([
    session.worldAt({ position, time }, (note) => since.push(note)),
    session.notesOf(0, position, NOTES_IN_A_FRAME),
  ]);
  const opening = firstEvent?.type === "scenario" ? firstEvent : undefined;
  const isRecording = store.isRecording(row, firstEvent);
  const latestNotes = [...logged, ...since].slice(-NOTES_IN_A_FRAME);
  return {
    session: row,
    world,
    notes: latestNotes,
    loggedAt,
    nextEventAt,
    end,
    isRecording,
    opening,
    run,
    catchingUpTo,
  };
}
