import type { ReferenceKind } from "../../../model";
import { fieldPath } from "../fields/slot";
import type { Draft } from "../text/draft";
import { type Path, toNode } from "../text/patch";
import { changeNames, childPaths, listsIn, type NameChanges, type Uses, usesName } from "./references";

/** One name in a lesson. */
interface Reference {
  use: ReferenceKind;
  isTo(name: string): boolean;
  rename(from: string, to: string): void;
}

const TARGET_USES: Uses = { fact: "key", skill: "skill", trigger: "trigger", view: "view" };
const PATTERN_USES: Uses = { key: "key", machine: "key", skill: "skill", source: "source", trigger: "trigger" };
const PATTERN_LISTS: Uses = {
  conditions: "condition",
  goal: "condition",
  effect: "effect",
  effects: "effect",
  keys: "key",
};

function textAt(draft: Draft, path: Path): string {
  const node = draft.get(path);
  return node?.kind === "scalar" ? node.text.trim().normalize("NFC") : "";
}

/** A field that holds one map, or a list of them. */
function mapsAt(draft: Draft, owner: Path, field: string): Path[] {
  const path = fieldPath(draft, owner, field);
  return draft.get(path)?.kind === "map" ? [path] : childPaths(draft, path);
}

/** Such as `fact door`. */
function targetAt(draft: Draft, path: Path): Reference[] {
  const [kind = "", id] = textAt(draft, path).split(/\s+(.*)/);
  const use = Object.hasOwn(TARGET_USES, kind) ? TARGET_USES[kind] : undefined;
  return use ? [{ use, isTo: (name) => name === id, rename: (_, to) => draft.set(path, toNode(`${kind} ${to}`)) }] : [];
}

function referencesInCheck(draft: Draft, check: Path): Reference[] {
  const keysOf = (field: string, use: ReferenceKind): Reference[] =>
    childPaths(draft, fieldPath(draft, check, field)).map((path) => ({
      use,
      isTo: (name) => String(path.at(-1)).normalize("NFC") === name,
      rename: (_, to) => draft.rename(path, to),
    }));
  const inPattern = (pattern: Path): Reference[] =>
    Object.entries(PATTERN_USES).map(([field, use]) => ({
      use,
      isTo: (name) => textAt(draft, [...pattern, field]) === name,
      rename: (_, to) => draft.set([...pattern, field], toNode(to)),
    }));
  const patterns = ["happened", "noted"].flatMap((field) => mapsAt(draft, check, field));
  const lists = [
    ...listsIn(draft, check, { holds: "condition" }),
    ...patterns.flatMap((path) => listsIn(draft, path, PATTERN_LISTS)),
  ];
  return [
    ...lists.map(
      (list): Reference => ({
        use: list.use,
        isTo: (name) => usesName(list, name),
        rename: (from, to) => changeNames(list, new Map([[from, to]])),
      }),
    ),
    ...keysOf("status", "key"),
    ...keysOf("fired", "trigger"),
    ...patterns.flatMap(inPattern),
    ...targetAt(draft, fieldPath(draft, check, "selected")),
    ...["any", "not"].flatMap((field) => mapsAt(draft, check, field)).flatMap((path) => referencesInCheck(draft, path)),
  ];
}

/** Renames what a lesson checks and points at. A removal is left to its author. Gives whether it has any of the names. */
export function changeInLesson(draft: Draft, changes: NameChanges): boolean {
  const references = mapsAt(draft, [], "steps").flatMap((step) => {
    const hinted = mapsAt(draft, step, "hints").flatMap((hint) => mapsAt(draft, hint, "when"));
    const checks = [...mapsAt(draft, step, "until"), ...hinted];
    return [
      ...targetAt(draft, fieldPath(draft, step, "point")),
      ...checks.flatMap((path) => referencesInCheck(draft, path)),
    ];
  });
  const found = references.flatMap((reference) =>
    [...(changes[reference.use] ?? [])]
      .filter(([from]) => reference.isTo(from))
      .map(([from, to]) => ({ reference, from, to })),
  );
  for (const { reference, from, to } of found) if (to !== undefined) reference.rename(from, to);
  return found.length > 0;
}
