import { oneAtATime, type Queue } from "../../workers/one-at-a-time";

// Where site data is blocked, naming `localStorage` throws and every lock is refused.
// Nothing is shared with other tabs then, so stand-ins that last as long as this one will do.

function storageInMemory(): Pick<Storage, "getItem" | "setItem" | "removeItem"> {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, item) => void items.set(key, item),
    removeItem: (key) => void items.delete(key),
  };
}

function locksInMemory(): object {
  const queues = new Map<string, Queue>();
  return {
    request(name: string, ...rest: unknown[]): Promise<unknown> {
      const enqueue = queues.get(name) ?? oneAtATime();
      queues.set(name, enqueue);
      return enqueue(rest.at(-1) as () => Promise<unknown>);
    },
  };
}

try {
  localStorage.getItem("");
} catch {
  Object.defineProperty(window, "localStorage", { value: storageInMemory() });
  Object.defineProperty(window, "sessionStorage", { value: storageInMemory() });
  Object.defineProperty(navigator, "locks", { value: locksInMemory() });
}
