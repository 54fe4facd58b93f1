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
  const lastInLine = new Map<string, Promise<unknown>>();
  return {
    request(name: string, ...rest: unknown[]): Promise<unknown> {
      const turn = Promise.allSettled([lastInLine.get(name)]).then(rest.at(-1) as () => unknown);
      lastInLine.set(name, turn);
      return turn;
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
