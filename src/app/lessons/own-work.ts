import { isLayoutPath, oneAtATime, sameBytes } from "../../model";
import type { ProjectRow, SessionRow } from "../../store";
import { unusedName } from "../../workers/session/unused-name";
import { type App, perApp } from "../app";
import { openProject } from "../project/library";
import { saving } from "../session/actions";
import { useWorkbench } from "../session/workbench";
import { notify, reportFailure } from "../shell/notices";
import { type Sitting, saveSitting, useLessons } from "./progress";

/** Without its progress, a lesson's first session is known by having been made along with the project. */
const MADE_TOGETHER_MS = 10_000;

interface LessonProject {
  project: ProjectRow;
  sessions: SessionRow[];
  sitting: Sitting | undefined;
}

function firstSession({ project, sessions, sitting }: LessonProject): SessionRow | undefined {
  const marked = sitting?.marks[0]?.sessionId;
  return sessions.find(({ id, createdAt }) =>
    marked === undefined ? createdAt - project.createdAt < MADE_TOGETHER_MS : id === marked,
  );
}

/** Those that are neither the lesson's first session, nor a fork, nor empty. */
function addedSessions(lesson: LessonProject): SessionRow[] {
  const first = firstSession(lesson);
  return lesson.sessions.filter(
    (session) => session !== first && !session.parent && (session.length > 1 || session.recordingId !== undefined),
  );
}

/** Whether the user has edited files beyond the exercise, which is to change the lesson's files until its end. */
async function hasOwnEdits(app: App, { project, sitting }: LessonProject): Promise<boolean> {
  const drafts = (await app.workers.library.drafts(project.id)).filter(({ path }) => !isLayoutPath(path));
  if (drafts.some(({ base }) => base === null)) return true;
  if (sitting && (sitting.stage !== "finished" || sitting.ending?.revision === project.revision)) return false;
  const exercise = new Map(Object.entries(sitting?.marks.at(-1)?.edits ?? {}));
  return drafts.some(({ path, bytes }) => {
    const text = exercise.get(path);
    return text === undefined || !sameBytes(bytes, text === null ? null : new TextEncoder().encode(text));
  });
}

/** When the exercise was over. If that is not known, a project that is about to go gets the benefit of the doubt. */
function endOfExercise({ project, sitting }: LessonProject, isReplaced: boolean): number {
  if (sitting?.ending) return sitting.ending.at;
  const isOver = !sitting || sitting.stage === "finished";
  return isOver && isReplaced ? project.createdAt + MADE_TOGETHER_MS : Number.POSITIVE_INFINITY;
}

async function holdsOwnWork(app: App, lesson: LessonProject, isReplaced: boolean): Promise<boolean> {
  const endedAt = endOfExercise(lesson, isReplaced);
  const hasGoneOn = lesson.sessions.some(({ updatedAt }) => updatedAt > endedAt);
  return hasGoneOn || addedSessions(lesson).length > 0 || hasOwnEdits(app, lesson);
}

/** Whether a finished lesson holds the exercise's edits and nothing else of the user's. A fresh copy would lose them. */
export async function holdsOnlyExerciseEdits(
  app: App,
  project: ProjectRow,
  allSessions: SessionRow[],
): Promise<boolean> {
  const sitting = useLessons.of(app).getState().sittings[project.id];
  if (sitting?.stage !== "finished") return false;
  const isEdited = (await app.workers.library.drafts(project.id)).some(({ path }) => !isLayoutPath(path));
  const sessions = allSessions.filter(({ projectId }) => projectId === project.id);
  return isEdited && !(await holdsOwnWork(app, { project, sitting, sessions }, true));
}

/** Makes it one of the user's projects. Its lesson can be resumed there, like a teacher's. */
async function keep(app: App, { project, sitting }: LessonProject, others: readonly ProjectRow[]): Promise<void> {
  const name = unusedName(`${project.name} (your work)`, others);
  await saving(app, () => app.workers.library.keepAsCopy(project.id, name));
  saveSitting(app, project.id, sitting && { ...sitting, slug: undefined, isOn: false });
  const isOpen = useWorkbench.of(app).getState().bench?.session.projectId === project.id;
  const action = isOpen ? undefined : { label: "Open it", run: () => reportFailure(app, openProject(app, project.id)) };
  notify(app, "info", `Your work in the lesson is kept as the project “${name}”.`, action, []);
}

const queueOf = perApp(oneAtATime);

/**
 * Moves the user's own work out of the built-in lessons, whose projects are in no menu and get replaced.
 * A lesson that is under way gives its project up only for a recording, or when its id is among `replaced`.
 * Those of `replaced` that hold nothing of the user's are deleted.
 */
export function keepOwnWork(app: App, replaced: readonly string[] = []): Promise<void> {
  return queueOf(app)(async () => {
    const { projects, sessions } = await app.workers.library.read();
    for (const project of projects.filter(({ origin }) => origin.kind === "lesson")) {
      const { id } = project;
      const sitting = useLessons.of(app).getState().sittings[id];
      const lesson = { project, sitting, sessions: sessions.filter(({ projectId }) => projectId === id) };
      const isReplaced = replaced.includes(id);
      const isUnderWay = sitting !== undefined && sitting.stage !== "finished" && !isReplaced;
      if (await (isUnderWay ? app.workers.library.holdsOutsideRecording(id) : holdsOwnWork(app, lesson, isReplaced))) {
        await keep(app, lesson, projects);
      } else if (isReplaced) {
        await saving(app, () => app.workers.library.removeProject(id));
        saveSitting(app, id, undefined);
      }
    }
  });
}
