import { nearestName, type SkillForm, type Subject } from "../../../model";
import { roleOf } from "../../project/paths";
import { CONTRACT_READERS } from "../../project/skill-fields";
import { isFieldOf } from "../../syntax/collections";
import { fieldPath, type Home, portableEntriesOf, textOfField } from "../fields/slot";
import { refuse } from "../refused-edit";
import type { Draft } from "../text/draft";
import { entriesOf, itemsOf, type Path } from "../text/patch";
import type { Workspace } from "../workspace";

/** The field of world.yaml that holds each kind. Skills and triggers are lists; facts and views are maps. */
export const SECTIONS = { skill: "skills", fact: "facts", trigger: "triggers", view: "views" } as const;

/** The records in a top-level list whose field `by` is `name`. */
export function listedAs(draft: Draft, section: string, by: string, name: string): Home[] {
  const path = fieldPath(draft, [], section);
  return itemsOf(draft.get(path)).flatMap((item, index) =>
    textOfField(item, by) === name ? [{ draft, path: [...path, index] }] : [],
  );
}

export function keyedAs(draft: Draft, section: string, name: string): Home[] {
  const path: Path = fieldPath(draft, [], section);
  const entry = entriesOf(draft.get(path)).find(({ key }) => key.normalize("NFC") === name);
  return entry ? [{ draft, path: [...path, entry.key] }] : [];
}

export const entitiesNamed = (workspace: Workspace, id: string): Home[] =>
  workspace.entityFiles().flatMap((draft) => listedAs(draft, draft.role === "graph" ? "nodes" : "entities", "id", id));

function formOf(draft: Draft): SkillForm {
  if (portableEntriesOf(draft).length > 0) return "portable";
  return entriesOf(draft.root).some(({ key }) => isFieldOf(CONTRACT_READERS, key)) ? "ctxfst" : "plain";
}

export function skillFileHome(workspace: Workspace, draft: Draft): Home {
  const forms = [formOf(draft), workspace.formBefore(draft), workspace.usualForm];
  return { draft, path: [], isPortable: forms.find((form) => form !== "plain") === "portable" };
}

/** Without a condition, an entity is a plain node and no skill. */
export const statesConditions = ({ draft, path }: Home): boolean =>
  ["preconditions", "postconditions"].some((field) => {
    const node = draft.get(fieldPath(draft, path, field));
    return node?.kind === "scalar" ? Boolean(node.value) : itemsOf(node).length > 0;
  });

/** Documents repeat an entity, and each copy that states its conditions must go on agreeing with the others. */
function entityHomes(workspace: Workspace, id: string): Home[] {
  const copies = entitiesNamed(workspace, id).filter(({ draft }) => draft.role !== "graph");
  const stating = copies.filter(statesConditions);
  return stating.length > 0 ? stating : copies.slice(0, 1);
}

/** Where each inline skill was when the list was last searched. Most edits move none. */
const inlinePositions = new WeakMap<Draft, Map<string | undefined, number>>();

function inlineHomes(draft: Draft, name: string): Home[] {
  const path = fieldPath(draft, [], "skills");
  const items = itemsOf(draft.get(path));
  let index = inlinePositions.get(draft)?.get(name);
  if (index === undefined || textOfField(items[index], "name") !== name) {
    const positions = new Map(items.map((item, position) => [textOfField(item, "name"), position] as const).reverse());
    inlinePositions.set(draft, positions);
    index = positions.get(name);
  }
  return index === undefined ? [] : [{ draft, path: [...path, index] }];
}

function skillHomes(workspace: Workspace, name: string): Home[] {
  const path = workspace.skillPaths.get(name);
  const role = path === undefined ? undefined : roleOf(path);
  if (path !== undefined && role === "skill") return [skillFileHome(workspace, workspace.open(path))];
  if (role === "world") return inlineHomes(workspace.world(), name);
  return workspace.project.standIns.has(name) ? [] : entityHomes(workspace, name);
}

/** Empty when there is no such thing. Only an entity has more than one. */
export function findHomes(workspace: Workspace, { kind, name }: Subject): Home[] {
  if (kind === "skill") return skillHomes(workspace, name);
  if (kind === "world") return [{ draft: workspace.world(), path: [] }];
  const world = workspace.existingWorld();
  if (world === undefined) return [];
  return kind === "trigger"
    ? listedAs(world, "triggers", "name", name).slice(0, 1)
    : keyedAs(world, SECTIONS[kind], name);
}

export function refuseMissing(workspace: Workspace, { kind, name }: Subject): never {
  const [error] = workspace.errorsNear(name, "any");
  if (error) refuse(`no ${kind} of this name could be read. ${error}`);
  const nearest = kind === "skill" ? nearestName(name, workspace.skillPaths.keys()) : undefined;
  return refuse(`there is no such ${kind}${nearest ? `. Did you mean ${nearest}?` : ""}`);
}

export function homesOf(workspace: Workspace, subject: Subject): [Home, ...Home[]] {
  const [first, ...others] = findHomes(workspace, subject);
  return first ? [first, ...others] : refuseMissing(workspace, subject);
}
