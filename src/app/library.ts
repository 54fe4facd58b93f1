import { proxy } from "comlink";
import type { ProjectFile } from "../model";
import type { ProjectOrigin, SessionRow } from "../store";
import { libraryWorker } from "../workers/session-client";
import { notify, showProgress, withProgress } from "./notices";
import { useScreen } from "./screen";
import { openSession, saving } from "./session";
import { currentBench, useWorkbench } from "./workbench";

/** By folder under public/examples. */
export const EXAMPLES = {
  resume: "Resume workflow",
  "home-robot": "Home robot",
  "coding-agent": "Coding agent",
} as const;
export type Example = keyof typeof EXAMPLES;

function unusedName(wanted: string, rows: readonly { name: string }[]): string {
  const taken = new Set(rows.map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
  return name;
}

async function sessionsOf(projectId: string): Promise<SessionRow[]> {
  return (await libraryWorker.read()).sessions.filter((session) => session.projectId === projectId);
}

export async function startSession(projectId: string): Promise<void> {
  const siblings = await sessionsOf(projectId);
  const name = unusedName(`Session ${siblings.length + 1}`, siblings);
  const wholeSecond = Math.floor(Date.now() / 1000) * 1000;
  await openSession((await saving(() => libraryWorker.addSession(projectId, name, wholeSecond))).id);
}

/** Opens the session that was used last, or a new one. */
export async function openProject(projectId: string): Promise<void> {
  const [latest] = (await sessionsOf(projectId)).sort((a, b) => b.updatedAt - a.updatedAt);
  await (latest ? openSession(latest.id) : startSession(projectId));
}

export async function addProject(wanted: string, origin: ProjectOrigin, files: ProjectFile[]): Promise<void> {
  const name = unusedName(wanted, (await libraryWorker.read()).projects);
  await startSession((await saving(() => libraryWorker.addProject(name, origin, files))).id);
}

export const addEmptyProject = (): Promise<void> => addProject("New project", { kind: "copy" }, []);

export async function openExample(example: Example): Promise<void> {
  const { projects } = await libraryWorker.read();
  const existing = projects.find(({ origin }) => origin.kind === "example" && origin.example === example);
  if (existing) return openProject(existing.id);
  const texts = (await import("virtual:examples")).default[example] ?? [];
  const files = texts.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
  return addProject(EXAMPLES[example], { kind: "example", example }, files);
}

/** Opens a world state or an event log as a new session of the open project. */
export async function importSession(fileName: string, blob: Blob): Promise<void> {
  const { projectId } = currentBench().session;
  const name = unusedName(fileName, await sessionsOf(projectId));
  const progress = { label: `Importing ${fileName}`, cancel: (): void => void libraryWorker.cancelImport() };
  const onProgress = proxy((fraction: number) => fraction < 1 && showProgress({ ...progress, fraction }));
  const { session, diagnostics } = await withProgress(progress, () =>
    libraryWorker.importSession(projectId, name, blob, onProgress),
  );
  await openSession(session.id);
  useWorkbench.setState({ importDiagnostics: diagnostics });
  if (diagnostics.length === 0) return;
  notify(
    "warning",
    `${fileName} was opened with ${diagnostics.length} ${diagnostics.length === 1 ? "problem" : "problems"}.`,
    {
      label: "Show",
      run: () => useScreen.setState({ bottomTab: "problems" }),
    },
  );
}

export function importProjectSession({ path, bytes }: ProjectFile): Promise<void> {
  return importSession(path, new Blob([bytes as Uint8Array<ArrayBuffer>]));
}

export const rename = (table: "projects" | "sessions", id: string, name: string): Promise<void> =>
  saving(() => libraryWorker.rename(table, id, name));

export async function removeSession({ id, projectId }: SessionRow): Promise<void> {
  await saving(() => libraryWorker.removeSession(id));
  if (currentBench().session.id === id) await openProject(projectId);
}

export async function openAnyProject(): Promise<void> {
  const latest = (await libraryWorker.read()).projects.at(-1);
  await (latest ? openProject(latest.id) : openExample("resume"));
}

export async function removeProject(id: string): Promise<void> {
  await saving(() => libraryWorker.removeProject(id));
  if (currentBench().session.projectId === id) await openAnyProject();
}
