import { figure, type Lesson } from "../../model";
import type { SessionRow } from "../../store";
import { loopOf } from "../advice/loop";
import type { App } from "../app";
import { forkWith, openSession } from "../session/actions";
import { currentBench } from "../session/workbench";
import { notify } from "../shell/notices";
import { showDialog } from "../shell/screen";
import { openFirstSession, restoreFiles } from "./library";
import { currentPlace, goToPlace } from "./place";
import type { Mark } from "./progress";
import { holdStill } from "./world";

/** The mark's own session, or else a fork that has all of the events which it had then. */
const sessionHolding = ({ sessionId, end }: Mark, sessions: readonly SessionRow[]): SessionRow | undefined =>
  sessions.find(({ id }) => id === sessionId) ??
  sessions.find(({ parent }) => parent?.id === sessionId && parent.position >= end);

/** The marks up to the last that can be reached, though sessions may have been deleted. */
async function reachableMarks(app: App, marks: readonly Mark[], lesson: Lesson): Promise<Mark[]> {
  const { sessions } = await app.workers.library.read();
  const moved = marks.map((mark) => ({ ...mark, sessionId: sessionHolding(mark, sessions)?.id ?? mark.sessionId }));
  const last = moved.findLastIndex((mark) => sessionHolding(mark, sessions));
  if (last >= 0) return moved.slice(0, last + 1);
  // The first session can be made again, and with it every step that began before anything was added to it.
  const { session, files } = currentBench(app);
  await openFirstSession(app, session.projectId, files, lesson);
  const [first] = marks as [Mark];
  const { sessionId, time } = currentPlace(app);
  return marks
    .filter((mark) => mark.sessionId === first.sessionId && mark.end === first.end)
    .map((mark) => ({ ...mark, sessionId, time: mark.time - first.time + time }));
}

/**
 * Goes back to the start of the last marked step, and gives the marks as they then stand.
 * A log never shrinks, so one that has grown is forked. Only a built-in lesson's files are put back.
 */
export async function returnToStep(
  app: App,
  wanted: readonly Mark[],
  slug: string | undefined,
  lesson: Lesson,
): Promise<Mark[]> {
  holdStill(app);
  loopOf(app).send({ type: "abandon" });
  const marks = await reachableMarks(app, wanted, lesson);
  const mark = marks.at(-1) as Mark;
  if (slug !== undefined) await restoreFiles(app, slug, mark.edits);
  await openSession(app, mark.sessionId);
  if (currentBench(app).end.position > mark.end) await forkWith(app, mark.end, [], Number.POSITIVE_INFINITY);
  await goToPlace(app, { ...mark, sessionId: currentBench(app).session.id });
  showDialog(app, undefined);
  if (marks.length < wanted.length) {
    const [from, to] = [figure(wanted.length), figure(marks.length)];
    notify(app, "info", `The session in which step ${from} began was deleted, so the lesson goes on from step ${to}.`);
  }
  return marks;
}
