import loaders from "virtual:examples";
import type { ProjectFile, WorldEvent } from "../../model";
import type { ProjectOrigin, SessionRow } from "../../store";
import type { Seek } from "../../workers/session/frame";
import { unusedName } from "../../workers/session/unused-name";
import type { App } from "../app";
import { openSession, saving } from "../session/actions";
import { currentBench } from "../session/workbench";
import { withProgress } from "../shell/progress";

/** By folder under public/examples. */
export const EXAMPLES = {
  resume: "Resume workflow",
  "home-robot": "Home robot",
  "whole-home": "Whole home",
  "release-pipeline": "Release pipeline",
  "bug-fixing": "Bug fixing",
  "coding-agent": "Coding agent",
  "customer-service": "Customer service",
} as const;
export type Example = keyof typeof EXAMPLES;

async function sessionsOf(app: App, projectId: string): Promise<SessionRow[]> {
  return (await app.workers.library.read()).sessions.filter((session) => session.projectId === projectId);
}

/** Stores events as a new session, and opens it. */
export async function openLog(
  app: App,
  projectId: string,
  name: string,
  events: WorldEvent[],
  seek?: Seek,
): Promise<void> {
  await openSession(app, (await saving(app, () => app.workers.library.addSession(projectId, name, events))).id, seek);
}

export async function startSession(app: App, projectId: string): Promise<void> {
  const siblings = await sessionsOf(app, projectId);
  const name = unusedName(`Session ${siblings.length + 1}`, siblings);
  const wholeSecond = Math.floor(app.clock.now() / 1000) * 1000;
  // The first tick fixes the log's first time, from which initial values age.
  await openLog(app, projectId, name, [{ at: wholeSecond, type: "tick" }]);
}

/** Opens the session that was used last, or a new one. */
export async function openProject(app: App, projectId: string): Promise<void> {
  const [latest] = (await sessionsOf(app, projectId)).sort((a, b) => b.updatedAt - a.updatedAt);
  await (latest ? openSession(app, latest.id) : startSession(app, projectId));
}

/** Gives the project's name. It is kept only if `open` puts one of its sessions on screen. */
export async function addProject(
  app: App,
  wanted: string,
  origin: ProjectOrigin,
  files: ProjectFile[],
  open: (projectId: string) => Promise<void> = (projectId) => startSession(app, projectId),
): Promise<string> {
  const name = unusedName(wanted, (await app.workers.library.read()).projects);
  const id = await withProgress(app, `Storing ${name}`, async ({ signal }) => {
    const { id } = await saving(app, () => app.workers.library.addProject(name, origin, files));
    if (signal.aborted) await app.workers.library.removeProject(id);
    signal.throwIfAborted();
    return id;
  });
  await open(id).catch(async (error: unknown) => {
    await app.workers.library.removeProject(id);
    throw error;
  });
  return name;
}

export const addEmptyProject = (app: App): Promise<unknown> => addProject(app, "New project", { kind: "new" }, []);

/** The id of an example's project, which is added if this browser does not have it. */
export async function exampleProject(app: App, example: Example): Promise<string> {
  const { projects } = await app.workers.library.read();
  const existing = projects.find(({ origin }) => origin.kind === "example" && origin.example === example);
  if (existing) return existing.id;
  const texts = (await loaders[example]?.())?.default ?? [];
  const files = texts.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
  const name = unusedName(EXAMPLES[example], projects);
  return (await saving(app, () => app.workers.library.addProject(name, { kind: "example", example }, files))).id;
}

export const openExample = async (app: App, example: Example): Promise<void> =>
  openProject(app, await exampleProject(app, example));

export const rename = (app: App, table: "projects" | "sessions", id: string, name: string): Promise<void> =>
  saving(app, () => app.workers.library.rename(table, id, name));

export function removeSession(app: App, { id, projectId }: SessionRow): Promise<void> {
  return saving(app, async () => {
    await app.workers.library.removeSession(id);
    if (currentBench(app).session.id === id) await openProject(app, projectId);
  });
}

export async function openAnyProject(app: App): Promise<void> {
  const latest = (await app.workers.library.read()).projects.findLast(({ origin }) => origin.kind !== "lesson");
  await (latest ? openProject(app, latest.id) : openExample(app, "resume"));
}

export function removeProject(app: App, id: string): Promise<void> {
  return saving(app, async () => {
    await app.workers.library.removeProject(id);
    if (currentBench(app).session.projectId === id) await openAnyProject(app);
  });
}
