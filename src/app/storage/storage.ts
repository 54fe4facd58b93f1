import type { Library, StorageState } from "../../store";
import type { App } from "../app";
import { appStore } from "../app-store";
import { useWorkbench } from "../session/workbench";

interface Keeping {
  state: StorageState | { kind: "crashed" };
  /** The open session, once it is found to have been deleted. */
  deletedSessionId: string | undefined;
}

export const useStorage = appStore<Keeping>(() => ({ state: { kind: "stored" }, deletedSessionId: undefined }));

/** Why this tab can save nothing until it is reloaded. */
export const STOPPED = {
  newer:
    "A newer version of Worldbench has stored its work in this browser, so this version leaves it untouched. Update Worldbench, then reload.",
  closed:
    "This browser's Worldbench data was deleted or closed from outside this tab, so nothing can be saved. Reload.",
  crashed: "The background worker that keeps your sessions has stopped. Everything shown as saved is safe. Reload.",
} as const;

export const whyStopped = ({ state: { kind } }: Keeping): string | undefined =>
  kind === "stored" || kind === "memory" ? undefined : STOPPED[kind];

function hasOwnWork({ projects, sessions }: Library): boolean {
  return projects.some(({ id, origin, revision }) => {
    if (origin.kind !== "example") return origin.kind !== "lesson";
    return sessions.some(
      (session) => session.projectId === id && (session.length > 1 || session.revision !== revision),
    );
  });
}

/** Some browsers ask the user, so it waits for a change in this visit that is worth keeping. */
function askToPersistOnce(app: App): void {
  const stop = useWorkbench.of(app).subscribe(({ library }, { library: before }) => {
    if (library === before || before.projects.length === 0 || !hasOwnWork(library)) return;
    stop();
    void Promise.allSettled([app.persistStorage()]);
  });
}

async function workerDeath(app: App): Promise<void> {
  const lock = `worldbench.worker:${crypto.randomUUID()}`;
  if (!(await app.workers.storage.hold(lock))) return;
  await app.locks.request(lock, () => useStorage.of(app).setState({ state: { kind: "crashed" } }));
}

/** Finds out where work is kept, and goes on watching. Throws if the workbench cannot start. */
export async function startStorage(app: App): Promise<void> {
  const state = await Promise.race([app.workers.storage.state(), app.workers.sessionFailure]);
  useStorage.of(app).setState({ state });
  if (state.kind === "newer") throw new Error(STOPPED.newer);
  void workerDeath(app);
  void app.workers.storage.lost().then((lost) => useStorage.of(app).setState({ state: lost }));
  if (state.kind === "stored") return askToPersistOnce(app);
  app.window.addEventListener(
    "beforeunload",
    (event) => hasOwnWork(useWorkbench.of(app).getState().library) && event.preventDefault(),
  );
}
