import type { App } from "../../app/app";
import { useProgress } from "../../app/shell/progress";
import { useLayoutJob } from "../graph/layout/layout-job";

/** Written by the build. The command marks its answer, which tells its pages from the static site. */
const ASSET_LIST = "assets.json";

const BUSY_POLL_MS = 200;

/** Work that the user is waiting for goes first, since the fetches take a core too. */
async function untilIdle(app: App): Promise<void> {
  while (useProgress.of(app).getState().bars.length > 0 || useLayoutJob.of(app).getState().job)
    await new Promise((resume) => setTimeout(resume, BUSY_POLL_MS));
}

async function fillCache(app: App, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    await untilIdle(app);
    await (await fetch(path, { priority: "low" })).blob();
  }
}

/**
 * Fetches what the first screen left out, so that the page can do without its server. The static site gets a
 * service worker. A page from the command only fills the browser's cache, since a service worker would outlive the
 * command and answer for whatever uses the port next.
 */
export async function prepareForOffline(app: App): Promise<void> {
  try {
    const list = await fetch(ASSET_LIST, { cache: "no-store" });
    if (!list.ok) return;
    if (list.headers.get("Server") !== "worldbench") await navigator.serviceWorker?.register("sw.js");
    else await fillCache(app, await list.json());
  } catch {
    // Offline already, or not allowed. A part that is missing says so when it is wanted.
  }
}
