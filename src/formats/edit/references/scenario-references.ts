import { type Part, type ReferenceKind, SCENARIO_FIELDS, SCENARIO_PARTS } from "../../../model";
import { readItems } from "../fields/list";
import { fieldPath, removeIfEmptied, textOfField } from "../fields/slot";
import type { Draft } from "../text/draft";
import { type Path, toNode } from "../text/patch";
import { changeNames, childPaths, listsIn, type NameChanges, type Uses, usesIn } from "./references";
import { type Changes, Rekeying } from "./rekey-node";

/** Where the items of one part of a scenario name things: in their own key, in single fields, and in lists. */
interface Naming {
  key?: ReferenceKind;
  fields?: Uses;
  lists?: Uses;
}

function namingOf(part: string, { names, fields }: Part): Naming {
  // A report of the whole world has a list that no form shows.
  const lists = { ...usesIn(fields), ...(part === "events" && { active_states: "key" as const }) };
  return { key: names === "key" || names === "skill" ? names : undefined, fields: usesIn(fields, "single"), lists };
}

/** False if the item has lost something that it cannot do without. */
function changeFields(draft: Draft, path: Path, { fields = {}, lists = {} }: Naming, changes: NameChanges): boolean {
  const has = (field: string): boolean => draft.get(fieldPath(draft, path, field)) !== undefined;
  for (const [field, use] of Object.entries(fields)) {
    // A sensor with no fact reads that of its own name.
    const name = textOfField(draft.get(path), field) ?? (field === "fact" ? String(path.at(-1)) : undefined);
    const to = name !== undefined && changes[use] ? renamed(name, changes[use], use) : name;
    if (to === name) continue;
    if (to !== undefined) draft.set(fieldPath(draft, path, field), toNode(to));
    else if (field === "skill" && has("period")) draft.remove(fieldPath(draft, path, field));
    else return false;
  }
  const all = listsIn(draft, path, lists);
  const emptied = all.filter((list) => changeNames(list, changes[list.use] ?? new Map()) && !readItems(list.slot)[0]);
  const stillActs = all.some(({ slot, use }) => use !== "condition" && readItems(slot).length > 0);
  return emptied.every(({ use }) => use !== "condition" && stillActs);
}

/** A family follows its pattern, and an action such as `go(hall, study)` its skill. */
function renamed(name: string, changes: Changes, use: ReferenceKind | undefined): string | undefined {
  if (changes.has(name)) return changes.get(name);
  if (use === "key") return new Rekeying(changes).key(name);
  const skill = use === "skill" ? [...changes.keys()].find((each) => name.startsWith(`${each}(`)) : undefined;
  if (skill === undefined) return name;
  const to = changes.get(skill);
  return to && to + name.slice(skill.length);
}

function changeItem(draft: Draft, path: Path, naming: Naming, changes: NameChanges): boolean {
  const [name, renames] = [String(path.at(-1)).normalize("NFC"), naming.key && changes[naming.key]];
  const to = renames ? renamed(name, renames, naming.key) : name;
  if (to === name) return changeFields(draft, path, naming, changes);
  // Where two facts are joined, what was said of the surviving name stands.
  if (to === undefined || draft.get([...path.slice(0, -1), to])) return false;
  draft.rename(path, to);
  return true;
}

/** Renames names in a scenario, or removes them with whatever depends on them. Gives whether it changed. */
export function changeInScenario(draft: Draft, changes: NameChanges): boolean {
  const before = draft.root;
  for (const list of listsIn(draft, [], usesIn(SCENARIO_FIELDS))) {
    const isEmptied = changeNames(list, changes.condition ?? new Map()) && readItems(list.slot).length === 0;
    if (isEmptied && draft.get(list.slot.path)) draft.remove(list.slot.path);
  }
  for (const [part, spec] of Object.entries<Part>(SCENARIO_PARTS)) {
    const naming = namingOf(part, spec);
    const partPath = fieldPath(draft, [], part);
    for (const path of childPaths(draft, partPath).toReversed()) {
      if (changeItem(draft, path, naming, changes)) continue;
      draft.remove(path);
      removeIfEmptied(draft, partPath);
    }
  }
  return draft.root !== before;
}
