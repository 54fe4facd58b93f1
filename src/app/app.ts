import { connectWorkers, type Workers } from "../workers/clients";
import type { StartWorker } from "../workers/start-worker";

export type KeyValueStorage = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** What the features need of the world outside. `ui/browser.ts` gives the browser's, and `app.testkit.ts` a test's. */
export interface Dependencies {
  startWorker: StartWorker;
  fetch: typeof fetch;
  localStorage: KeyValueStorage;
  sessionStorage: KeyValueStorage;
  /** Shared with other tabs. */
  locks: Pick<LockManager, "request">;
  location: Pick<Location, "origin" | "pathname" | "hash" | "reload">;
  history: Pick<History, "replaceState">;
  /** `now` is the wall's time. `elapsedMs` counts from any start, and never goes back. */
  clock: { now(): number; elapsedMs(): number };
  /** The tab's own events, such as `hashchange` and `beforeunload`. */
  window: Pick<Window, "addEventListener">;
  document: Pick<Document, "hidden" | "addEventListener">;
  /** Hands the user a file, byte for byte. What is meant for others goes through `exportText`, which masks secrets. */
  download(name: string, content: Blob | string): void;
  /** Asks the user for a folder. Undefined in a browser that cannot. */
  pickDirectory: ((options: { mode: "readwrite" }) => Promise<FileSystemDirectoryHandle>) | undefined;
  /** Asks the browser not to evict what is stored. */
  persistStorage(): Promise<unknown> | undefined;
  isSecureContext: boolean;
}

/** One running Worldbench. Actions take it as their first argument, and components get it from `useApp`. */
export interface App extends Dependencies {
  workers: Workers;
  /** All of its state, by the `perApp` that declares it. */
  parts: Map<unknown, unknown>;
}

/** An app that has opened nothing and follows nothing. `startApp` goes on from here. */
export const createApp = (dependencies: Dependencies): App => ({
  ...dependencies,
  workers: connectWorkers(dependencies.startWorker),
  parts: new Map(),
});

/**
 * Declares something that each app has one of, such as a queue or an actor. It is made on first use, so a feature
 * that is loaded on demand keeps its state beside its code and out of the first load.
 */
export function perApp<T>(make: (app: App) => T): (app: App) => T {
  return function partOf(app) {
    if (!app.parts.has(partOf)) app.parts.set(partOf, make(app));
    return app.parts.get(partOf) as T;
  };
}
