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
/** An index of so few is quicker made again than kept. */
const FEW_KEYS = 4;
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

const digitsOf = (key: string): string => key.replace(/\D+/g, "");

/** Only keys with the same digits can be alike, so each such group is indexed when it is first asked about. */
const groupsOf = perProject((project) => {
  const keys = new Map<string, string[]>();
  for (const key of mentionsOf(project).keys()) {
    if (!isBuiltInKey(key) && !isScratchKey(key)) addTo(keys, digitsOf(key), key);
  }
  return { keys, indexes: new Map<string, KeyIndex>() };
});

type KeyIndex = Record<"byBare" | "byOutline", Map<string, string[]>>;

function indexOf(project: Project, digits: string): KeyIndex {
  const { keys, indexes } = groupsOf(project);
  const known = indexes.get(digits);
  if (known) return known;
  const index: KeyIndex = { byBare: new Map(), byOutline: new Map() };
  const group = keys.get(digits) ?? [];
  for (const key of group) {
    addTo(index.byBare, bare(key), key);
    for (const outline of outlines(key)) addTo(index.byOutline, outline, key);
  }
  if (group.length > FEW_KEYS) indexes.set(digits, index);
  return index;
}

/** The project's other keys that this one may be a misspelling of. Keys that differ in a number never are. */
export function nearKeys(project: Project, key: string): string[] {
  const { byBare, byOutline } = indexOf(project, digitsOf(key));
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
    if (specOf(project, key).kind !== "flag") continue;
    const isOfReadFamily = readFamilies.some((family) => family !== key && matchesPattern(family, key));
    const isInGoal = key.includes("*") ? [...goal].some((each) => matchesPattern(key, each)) : goal.has(key);
    const readers = neededBy.length + triggers.length + machines.length + Number(isInGoal) + Number(isOfReadFamily);
    ranks.set(key, readers);
  }
  const rank = (key: string): number => ranks.get(key) ?? (usage.has(key) ? Number.POSITIVE_INFINITY : 0);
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
