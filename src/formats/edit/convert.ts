import {
  declarationsOf,
  doneKey,
  effectLabelOf,
  isBuiltInKey,
  isDoneKey,
  isRule,
  keysOf,
  type Lets,
  labelOf,
  literalOf,
  type Project,
  SKILL_FIELD_LIST,
  type Skill,
} from "../../model";
import { openParameters } from "../project/object-fields";
import { roleOf } from "../project/paths";
import { CONTRACT_READERS } from "../project/skill-fields";
import { Findings } from "../syntax/findings";
import { isEmpty, type Node } from "../syntax/tree";
import { addListItem } from "./fields/field-edits";
import { checkedItems, fieldOf, isList, type NamedField } from "./fields/field-values";
import { readItems, writeItem } from "./fields/list";
import { removeValue, type Slot, slotOf, writeValue } from "./fields/slot";
import { opened } from "./text/difference";
import type { Draft } from "./text/draft";
import { listNode, mapNode, toNode } from "./text/patch";
import type { Workspace } from "./workspace";

/** Text from under `metadata` becomes the number, truth value or map that it spells. */
function typedValue(field: NamedField, node: Node): Node {
  const findings = new Findings("");
  const value = field.read(node, field.name, findings);
  if (value instanceof Map) return mapNode([...(value as Lets)].map(([name, { source }]) => [name, toNode(source)]));
  if (field.name === "for") return openParameters(node, field.name, findings) ?? node;
  if (field.spec?.fields || opened(node) !== node) return opened(node);
  return field.spec?.isDuration || value === undefined || typeof value === "object"
    ? node
    : toNode(value as string | number | boolean);
}

function isInForm({ path, isPortable }: Slot, field: NamedField, node: Node, toPortable: boolean): boolean {
  if (!toPortable) return !isPortable && (node.kind === "list" || isEmpty(node) || !isList(field));
  return (
    isPortable && /^ctxfst[-_]/.test(String(path.at(-1))) && node.kind === "scalar" && typeof node.value === "string"
  );
}

function convertFile(draft: Draft, toPortable: boolean): void {
  const home = { draft, path: [], isPortable: toPortable };
  const moving = Object.keys(CONTRACT_READERS).flatMap((name) => {
    const [field, slot] = [fieldOf("skill", name), slotOf(home, name)];
    const node = draft.get(slot.path);
    if (node === undefined || isInForm(slot, field, node, toPortable)) return [];
    const items = isList(field) && checkedItems(field, listNode([...readItems(slot)]));
    return [{ field, from: slot.path, line: node.line, value: items ? listNode(items) : typedValue(field, node) }];
  });
  for (const { field } of moving) removeValue(slotOf(home, field.name));
  for (const { field, from, value } of moving.sort((a, b) => a.line - b.line)) {
    const slot = slotOf(home, field.name);
    if (toPortable && value.kind === "list") value.items.forEach((item, index) => void writeItem(slot, index, item));
    else if (!isEmpty(value)) writeValue(slot, value);
    draft.moveComments(from, slot.path);
  }
}

/** CtxFST's scripts know flags that are needed, absent or made true, and three words for cost. */
function beyondScripts(skill: Skill): string[] {
  const isBuiltInState = (key: string): boolean => isBuiltInKey(key) && !isDoneKey(key);
  return [
    ...skill.preconditions
      .filter((each) => isRule(each) || "value" in each || isBuiltInState(each.key))
      .map((each) => `the ${isRule(each) ? "rule" : "precondition"} ${labelOf(each)}`),
    ...skill.postconditions
      .filter((each) => literalOf(each) !== true)
      .map((each) => `the postcondition ${effectLabelOf(each)}`),
    ...(typeof skill.cost === "number" ? [`the cost ${skill.cost}`] : []),
    ...(typeof skill.cost === "object" ? ["a computed cost"] : []),
    ...SKILL_FIELD_LIST.flatMap(([field, { inCtxfst }]) => (!inCtxfst && field in skill.lines ? field : [])),
  ];
}

function remarksForScripts(project: Project): string[] {
  const skills = [...project.skills.values()];
  const inline = skills.filter(({ form }) => form === "inline").map(({ name }) => name);
  const unread = Object.entries({
    [`inline skills (${inline.join(", ")})`]: inline.length,
    "fact declarations": declarationsOf(project).length,
    objects: project.objects.size,
    "initial values": project.initialValues.size,
    triggers: project.triggers.length,
    machines: project.machines.length,
    views: project.views.length,
    "a goal of more than one flag": Number(project.goal.length > 1 || project.goal.some(({ op }) => op !== "is")),
  }).flatMap(([what, count]) => (count > 0 ? what : []));
  const lost: [string, string[]][] = [
    ...skills
      .filter(({ form }) => form !== "inline")
      .map((skill): [string, string[]] => [skill.name, beyondScripts(skill)]),
    ["The world", unread],
  ];
  return lost.flatMap(([owner, parts]) =>
    parts.length > 0 ? `${owner}: CtxFST's scripts cannot express ${parts.join("; ")}.` : [],
  );
}

/** The scripts set no `done:` flags of their own. */
function spellOutDoneFlags(workspace: Workspace): void {
  const { skills, goal } = workspace.project;
  const needed = new Set([
    ...keysOf(goal),
    ...[...skills.values()].flatMap(({ preconditions, lets }) => keysOf(preconditions, lets)),
  ]);
  for (const { name, place } of skills.values()) {
    if (roleOf(place.file) !== "skill" || !needed.has(doneKey(name))) continue;
    addListItem({ draft: workspace.open(place.file), path: [] }, fieldOf("skill", "postconditions"), doneKey(name));
  }
}

/** It goes by `workspace.project`, so it must be the only edit of its workspace. */
export function convertProject(workspace: Workspace, form: "ctxfst" | "portable"): void {
  for (const draft of workspace.skillFiles()) convertFile(draft, form === "portable");
  for (const error of workspace.errorsNear("", "unwritable"))
    workspace.remarks.add(`${error}. This file was left as it is.`);
  if (form === "portable") return;
  spellOutDoneFlags(workspace);
  for (const remark of remarksForScripts(workspace.project)) workspace.remarks.add(remark);
}
