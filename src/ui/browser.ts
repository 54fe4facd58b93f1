import type { Dependencies } from "../app/app";
import { type SiteData, siteDataInMemory } from "../app/storage/site-data";
import { startBrowserWorker } from "../workers/start-worker";

declare global {
  var showDirectoryPicker: Dependencies["pickDirectory"];
}

/** Where site data is blocked, naming `localStorage` throws and every lock is refused. */
function siteData(): SiteData {
  try {
    localStorage.getItem("");
    return { localStorage, sessionStorage, locks: navigator.locks };
  } catch {
    return siteDataInMemory();
  }
}

const REVOKE_AFTER_MS = 60_000;

function download(name: string, content: Blob | string): void {
  const url = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), REVOKE_AFTER_MS);
}

/** What this tab offers an app. */
export const browserDependencies = (): Dependencies => ({
  ...siteData(),
  startWorker: startBrowserWorker,
  fetch: (...request) => fetch(...request),
  location,
  history,
  clock: { now: () => Date.now(), elapsedMs: () => performance.now() },
  window,
  document,
  download,
  pickDirectory: globalThis.showDirectoryPicker?.bind(globalThis),
  persistStorage: () => navigator.storage?.persist?.(),
  isSecureContext,
});
