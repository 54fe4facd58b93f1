import loaders from "virtual:examples";
import type { ProjectFile, WorldEvent } from "../../model";
import type { ProjectOrigin, SessionRow } from "../../store";
import { libraryWorker } from "../../workers/session/session-client";
import type { Seek } from "../../workers/session/session-host";
import { unusedName } from "../../workers/session/unused-name";
import { openSession, saving } from "../session/actions";
import { currentBench } from "../session/workbench";
import { withProgress } from "../shell/progress";

/** By folder under public/examples. */
export const EXAMPLES = {
  resume: "Resume workflow",
  "home-robot": "Home robot",
  "release-pipeline": "Release pipeline",
  "bug-fixing": "Bug fixing",
  "coding-agent": "Coding agent",
} as const;
export type Example = keyof typeof EXAMPLES;

async function sessionsOf(projectId: string): Promise<SessionRow[]> {
  return (await libraryWorker.read()).sessions.filter((session) => session.projectId === projectId);
}

/** Stores events as a new session, and opens it. */
export async function openLog(projectId: string, name: string, events: WorldEvent[], seek?: Seek): Promise<void> {
  await openSession((await saving(() => libraryWorker.addSession(projectId, name, events))).id, seek);
}

export async function startSession(projectId: string): Promise<void> {
  const siblings = await sessionsOf(projectId);
  const name = unusedName(`Session ${siblings.length + 1}`, siblings);
  const wholeSecond = Math.floor(Date.now() / 1000) * 1000;
  // The first tick fixes the log's first time, from which initial values age.
  await openLog(projectId, name, [{ at: wholeSecond, type: "tick" }]);
}

/** Opens the session that was used last, or a new one. */
export async function openProject(projectId: string): Promise<void> {
  const [latest] = (await sessionsOf(projectId)).sort((a, b) => b.updatedAt - a.updatedAt);
  await (latest ? openSession(latest.id) : startSession(projectId));
}

/** Gives the project's name. It is kept only if `open` puts one of its sessions on screen. */
export async function addProject(
  wanted: string,
  origin: ProjectOrigin,
  files: ProjectFile[],
  open: (projectId: string) => Promise<void> = startSession,
): Promise<string> {
  const name = unusedName(wanted, (await libraryWorker.read()).projects);
  const id = await withProgress(`Storing ${name}`, async ({ signal }) => {
    const { id } = await saving(() => libraryWorker.addProject(name, origin, files));
    if (signal.aborted) await libraryWorker.removeProject(id);
    signal.throwIfAborted();
    return id;
  });
  await open(id).catch(async (error: unknown) => {
    await libraryWorker.removeProject(id);
    throw error;
  });
  return name;
}

export const addEmptyProject = (): Promise<unknown> => addProject("New project", { kind: "new" }, []);

/** The id of an example's project, which is added if this browser does not have it. */
export async function exampleProject(example: Example): Promise<string> {
  const { projects } = await libraryWorker.read();
  const existing = projects.find(({ origin }) => origin.kind === "example" && origin.example === example);
  if (existing) return existing.id;
  const texts = (await loaders[example]?.())?.default ?? [];
  const files = texts.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
  const name = unusedName(EXAMPLES[example], projects);
  return (await saving(() => libraryWorker.addProject(name, { kind: "example", example }, files))).id;
}

export const openExample = async (example: Example): Promise<void> => openProject(await exampleProject(example));

export const rename = (table: "projects" | "sessions", id: string, name: string): Promise<void> =>
  saving(() => libraryWorker.rename(table, id, name));

export function removeSession({ id, projectId }: SessionRow): Promise<void> {
  return saving(async () => {
    await libraryWorker.removeSession(id);
    if (currentBench().session.id === id) await openProject(projectId);
  });
}

export async function openAnyProject(): Promise<void> {
  const latest = (await libraryWorker.read()).projects.findLast(({ origin }) => origin.kind !== "lesson");
  await (latest ? openProject(latest.id) : openExample("resume"));
}

export function removeProject(id: string): Promise<void> {
  return saving(async () => {
    await libraryWorker.removeProject(id);
    if (currentBench().session.projectId === id) await openAnyProject();
  });
}
