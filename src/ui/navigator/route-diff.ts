export interface RouteChange {
  /** In the old route if it was dropped, else in the new one. */
  index: number;
  change: "kept" | "added" | "dropped";
}

/** Both routes in one list. A step that only moved counts as kept, since a plan's order is often free. */
export function diffRoutes(before: readonly string[], after: readonly string[]): RouteChange[] {
  const unclaimed = new Map<string, number[]>();
  before.forEach((name, index) => {
    unclaimed.set(name, [...(unclaimed.get(name) ?? []), index]);
  });
  const origins = after.map((name) => unclaimed.get(name)?.shift());
  const kept = new Set(origins);
  const changes: RouteChange[] = [];
  let next = 0;
  const dropUpTo = (end: number): void => {
    for (; next < end; next++) if (!kept.has(next)) changes.push({ index: next, change: "dropped" });
  };
  origins.forEach((origin, index) => {
    if (origin !== undefined) dropUpTo(origin);
    else while (next < before.length && !kept.has(next)) dropUpTo(next + 1);
    changes.push({ index, change: origin === undefined ? "added" : "kept" });
    if (origin === next) next++;
  });
  dropUpTo(before.length);
  return changes;
}
