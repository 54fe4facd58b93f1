import type { OfferedFile } from "../../workers/blob-files";
import { unusedName } from "../../workers/session/unused-name";
import { hasMatch } from "../../world";
import type { App } from "../app";
import { useLessons } from "../lessons/progress";
import { saving } from "../session/actions";
import { type Bench, ownProject } from "../session/workbench";

/** Agents name a transcript after its session's id, which says nothing to a reader. */
const SESSION_ID = /[0-9a-f]{8}-[0-9a-f]{4}-/i;

/** Whether the user's transcripts belong in the open project: not in a lesson, or in an example that is only on show. */
export async function takesTranscripts(app: App, bench: Bench): Promise<boolean> {
  const { projectId, recordingId } = bench.session;
  if (useLessons.of(app).getState().sittings[projectId]?.slug !== undefined) return false;
  const { projects } = await app.workers.library.read();
  if (projects.find(({ id }) => id === projectId)?.origin.kind !== "example") return true;
  if (!hasMatch(ownProject(bench))) return false;
  const isShowingSample = recordingId !== undefined && !(await app.workers.library.holdsOutsideRecording(projectId));
  return !isShowingSample || (await app.workers.library.drafts(projectId)).length > 0;
}

/** The folder that holds all the recordings, or the file's name if there is one recording. */
function nameFor(recordings: readonly OfferedFile[][]): string {
  const paths = recordings.map(([main]) => main?.path ?? "");
  const [first = ""] = paths;
  const [folder = ""] = first.split("/");
  const isInFolder = folder !== "" && paths.every((path) => path.startsWith(`${folder}/`));
  const name = isInFolder ? folder : paths.length === 1 ? first.replace(/^.*[\\/]|(\.[a-z]+)+$/gi, "") : "";
  return name === "" || SESSION_ID.test(name) ? "Recordings" : name;
}

/** A project for transcripts that have none: the one that an earlier drop of that name made, or a new one. */
export async function projectForTranscripts(
  app: App,
  recordings: readonly OfferedFile[][],
): Promise<{ id: string; isNew: boolean }> {
  const name = nameFor(recordings);
  const { projects, sessions } = await app.workers.library.read();
  const hasRecordings = (id: string): boolean => sessions.some((row) => row.projectId === id && row.recordingId);
  const earlier = projects.find((row) => row.name === name && row.origin.kind === "new" && hasRecordings(row.id));
  if (earlier) return { id: earlier.id, isNew: false };
  const { id } = await saving(app, () =>
    app.workers.library.addProject(unusedName(name, projects), { kind: "new" }, []),
  );
  return { id, isNew: true };
}
