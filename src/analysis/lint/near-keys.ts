import { distance } from "fastest-levenshtein";
import {
  addTo,
  type Diagnostic,
  familyOf,
  familyUsageOf,
  isBuiltInKey,
  isScratchKey,
  keysOf,
  matchesPattern,
  type Project,
  perProject,
  specOf,
  usageOf,
} from "../../model";
import { effectListsOf, placeOf, rewriting, usesIn } from "./clause-lists";

/** Keeps a family of thousands of like keys from being compared pair by pair. */
const MOST_COMPARED = 30;
const LONG_WORD = /\p{L}{4,}/gu;

/** Without letter case, CtxFST's prefix and separators. Those between digits stay, since `1.11` is not `11.1`. */
const bare = (key: string): string =>
  key
    .toLowerCase()
    .replace(/^(state|entity):/, "")
    .replace(/(?<!\d)[-_.:]|[-_.:](?!\d)/g, "");

/** The key with one long word cut to its first letter: a slip of the finger leaves one of these unchanged. */
const outlines = (key: string): string[] =>
  [...key.matchAll(LONG_WORD)].map(
    ({ 0: word, index }) => `${key.slice(0, index + 1)} ${key.slice(index + word.length)}`,
  );

function isSlip(a: string, b: string): boolean {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits === 1;
  const at = a.split("").findIndex((unit, index) => unit !== b[index]);
  return a[at] === b[at + 1] && a[at + 1] === b[at];
}

/** Single keys, and families by their patterns. */
const mentionsOf = perProject((project) => new Map([...usageOf(project), ...familyUsageOf(project)]));

const indexOf = perProject((project) => {
  const [byBare, byOutline] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const key of mentionsOf(project).keys()) {
    if (isBuiltInKey(key) || isScratchKey(key)) continue;
    addTo(byBare, bare(key), key);
    for (const outline of outlines(key)) addTo(byOutline, outline, key);
  }
  return { byBare, byOutline };
});

/** The project's other keys that this one may be a misspelling of. Keys that differ in a number never are. */
export function nearKeys(project: Project, key: string): string[] {
  const { byBare, byOutline } = indexOf(project);
  const alike = outlines(key).flatMap((outline) => byOutline.get(outline)?.slice(0, MOST_COMPARED) ?? []);
  const respelt = byBare.get(bare(key))?.slice(0, MOST_COMPARED) ?? [];
  return [...respelt, ...alike.filter((other) => isSlip(key, other))].filter((other) => other !== key);
}

/** Finds keys that look like misspellings, but for the `explained` ones, which are reported as having no producer. */
export function nearDuplicateKeys(project: Project, explained: ReadonlySet<string>): Diagnostic[] {
  const usage = mentionsOf(project);
  const ranks = new Map<string, number>();
  const goal = new Set(keysOf(project.goal));
  const readFamilies = [...familyUsageOf(project)].flatMap(([family, { neededBy }]) =>
    neededBy.length > 0 ? family : [],
  );
  for (const [key, { neededBy, triggers, machines }] of usage) {
    const isOfReadFamily = readFamilies.some((family) => family !== key && matchesPattern(family, key));
    const isInGoal = key.includes("*") ? [...goal].some((each) => matchesPattern(key, each)) : goal.has(key);
    const readers = neededBy.length + triggers.length + machines.length + Number(isInGoal) + Number(isOfReadFamily);
    ranks.set(key, specOf(project, key).kind === "flag" ? readers : Number.POSITIVE_INFINITY);
  }
  const rank = (key: string): number => ranks.get(key) ?? 0;
  const seen = new Set(explained);
  return [...project.skills.values()].flatMap((skill) =>
    effectListsOf(skill)
      .flatMap(usesIn)
      .flatMap((use): Diagnostic[] => {
        const key = familyOf(use.clause.key);
        if (seen.has(key) || !usage.has(key) || isBuiltInKey(key) || specOf(project, key).kind !== "flag") return [];
        // Two keys that are each made and read are two facts, unless only their punctuation differs.
        const isMeant = (other: string): boolean =>
          bare(other) === bare(key)
            ? rank(other) > rank(key) || (rank(other) === rank(key) && seen.has(other))
            : rank(key) === 0 && rank(other) > 0;
        const meant = nearKeys(project, key).find(isMeant);
        seen.add(key);
        if (meant === undefined) return [];
        const message = `${key} and ${meant} are two different facts, though they look like one`;
        const fix = `If they are the same, write ${meant} everywhere.`;
        const joining: Diagnostic["repair"] = {
          label: `Change to ${meant}`,
          edits: [{ op: "rename", kind: "fact", name: key, to: meant }],
        };
        const respelling = key === use.clause.key ? rewriting([use], { ...use.clause, key: meant }) : joining;
        const repair = rank(key) === 0 ? respelling : undefined;
        return [{ severity: "warning", code: "near-duplicate-key", ...placeOf(use), message, fix, repair }];
      }),
  );
}
