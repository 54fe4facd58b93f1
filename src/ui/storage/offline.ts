/** Written by the build. The command marks its answer, which tells its pages from the static site. */
const ASSET_LIST = "assets.json";

/**
 * Fetches what the first screen left out, so that the page can do without its server. The static site gets a
 * service worker. A page from the command only fills the browser's cache, since a service worker would outlive the
 * command and answer for whatever uses the port next.
 */
export async function prepareForOffline(): Promise<void> {
  try {
    const list = await fetch(ASSET_LIST, { cache: "no-store" });
    if (!list.ok) return;
    if (list.headers.get("Server") !== "worldbench") await navigator.serviceWorker?.register("sw.js");
    else for (const path of (await list.json()) as string[]) await (await fetch(path, { priority: "low" })).blob();
  } catch {
    // Offline already, or not allowed. A part that is missing says so when it is wanted.
  }
}
