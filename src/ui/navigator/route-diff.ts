export interface RouteChange {
  skill: string;
  change: "kept" | "added" | "dropped";
}

/** Both routes in one list. A skill that only moved counts as kept, since a plan's order is often free. */
export function diffRoutes(before: readonly string[], after: readonly string[]): RouteChange[] {
  const unclaimed = new Map<string, number[]>();
  before.forEach((skill, index) => {
    unclaimed.set(skill, [...(unclaimed.get(skill) ?? []), index]);
  });
  const origins = after.map((skill) => unclaimed.get(skill)?.shift());
  const kept = new Set(origins);
  const changes: RouteChange[] = [];
  let next = 0;
  const dropUpTo = (end: number): void => {
    for (; next < end; next++) if (!kept.has(next)) changes.push({ skill: before[next] as string, change: "dropped" });
  };
  after.forEach((skill, index) => {
    const origin = origins[index];
    if (origin !== undefined) dropUpTo(origin);
    else while (next < before.length && !kept.has(next)) dropUpTo(next + 1);
    changes.push({ skill, change: origin === undefined ? "added" : "kept" });
    if (origin === next) next++;
  });
  dropUpTo(before.length);
  return changes;
}
