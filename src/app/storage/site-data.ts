import { oneAtATime, type Queue } from "../../model";
import type { Dependencies, KeyValueStorage } from "../app";

export type SiteData = Pick<Dependencies, "localStorage" | "sessionStorage" | "locks">;

function storageInMemory(): KeyValueStorage {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, item) => void items.set(key, item),
    removeItem: (key) => void items.delete(key),
  };
}

function locksInMemory(): SiteData["locks"] {
  const queues = new Map<string, Queue>();
  return {
    request(name: string, ...rest: unknown[]): Promise<unknown> {
      const enqueue = queues.get(name) ?? oneAtATime();
      queues.set(name, enqueue);
      return enqueue(rest.at(-1) as () => Promise<unknown>);
    },
  };
}

/** Stand-ins that are shared with no other tab, and last as long as this one. */
export const siteDataInMemory = (): SiteData => ({
  localStorage: storageInMemory(),
  sessionStorage: storageInMemory(),
  locks: locksInMemory(),
});
