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

const SHOWN_AT_FIRST = 12;

/** What a long line shows at first: its start or, where it differs, the differences. A number counts steps left out. */
export function abridge(changes: readonly RouteChange[]): (RouteChange | number)[] {
  if (changes.length <= SHOWN_AT_FIRST) return [...changes];
  const differs = ({ change }: RouteChange): boolean => change !== "kept";
  const isSame = !changes.some(differs);
  const isTelling = (at: number): boolean => isSame || changes.slice(Math.max(0, at - 1), at + 2).some(differs);
  const items: (RouteChange | number)[] = [];
  let shown = 0;
  changes.forEach((change, at) => {
    const last = items.at(-1);
    if (isTelling(at) && shown++ < SHOWN_AT_FIRST) items.push(change);
    else if (typeof last === "number") items[items.length - 1] = last + 1;
    else items.push(1);
  });
  return items;
}
