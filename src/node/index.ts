// `worldbench/node`: all of `worldbench`, with projects and logs on disk.
import type { Log, Project, Session, SessionOptions } from "../library/api";
import { openSession as openOnAnyLog } from "../library/index";
import { LiveSession } from "../library/live-session";
import { engineProjectOf, publicProjectOf } from "../library/projects";
import { fileStore } from "./file-store";
import { loadProjectWithFiles } from "./project-folder";

export type * from "../library/api";
export { describeRefusal, manualClock, readProject } from "../library/index";

/** Reads a project's folder, or one of its files. It throws if they have errors, and names each place. */
export async function loadProject(location: string): Promise<Project> {
  const { project, files } = loadProjectWithFiles(location);
  return publicProjectOf(project, files, location);
}

/** Opens a session. `log` may be the path of a JSON Lines file, which it continues if that exists. */
export async function openSession(
  project: Project,
  { log, ...options }: Omit<SessionOptions, "log"> & { log?: string | Log } = {},
): Promise<Session> {
  if (typeof log !== "string") return openOnAnyLog(project, { log, ...options });
  return (await LiveSession.open(engineProjectOf(project), fileStore(log), options)).surface();
}
