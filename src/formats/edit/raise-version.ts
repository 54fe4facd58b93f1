// A world.yaml says `version: 2` once it uses what a reader of version 1 would refuse or misread.
import {
  type Condition,
  type Effect,
  guardsOf,
  isEffect,
  isOpenEnded,
  isRule,
  type ProjectFile,
  type ProjectParts,
  placeholdersOf,
  rootOf,
  type Skill,
  VARIABLES,
} from "../../model";
import { readProjectFile } from "../project/project-file";
import { numberIn } from "../syntax/field";
import { fieldPath } from "./fields/slot";
import type { Draft } from "./text/draft";
import { toNode } from "./text/patch";

const isOfAction = (path: string): boolean =>
  (VARIABLES as readonly string[]).includes(rootOf(path)) && path.includes(".");

const isNewClause = (clause: Condition | Effect): boolean =>
  !("key" in clause) ||
  "placeholder" in clause ||
  (isEffect(clause) && isOpenEnded(clause)) ||
  placeholdersOf(clause.key).some(isOfAction);

const isNewSkill = ({
  parameters,
  cost,
  lets,
  ensures,
  seriousIf,
  match,
  preconditions,
  postconditions,
  onFailure,
}: Skill): boolean =>
  typeof cost === "object" ||
  parameters.length + (lets?.size ?? 0) + ensures.length + seriousIf.length > 0 ||
  match?.message !== undefined ||
  (match?.tools.some((tool) => tool.includes("*")) ?? false) ||
  [...preconditions, ...postconditions, ...onFailure].some(isNewClause);

function needsVersion2({
  skills = [],
  facts = [],
  goal = [],
  triggers = [],
  machines = [],
  registers,
  objects,
  initialValues,
}: ProjectParts): boolean {
  const conditions = [
    ...goal,
    ...triggers.flatMap((trigger) => [...trigger.when, ...trigger.goal]),
    ...machines.flatMap(guardsOf).flat(),
    ...[...(registers?.outputs.values() ?? [])].flat().flatMap(({ when }) => when),
  ];
  return (
    Boolean(objects?.size || initialValues?.size) ||
    skills.some(isNewSkill) ||
    facts.some(({ type }) => type === "record") ||
    conditions.some(isRule)
  );
}

/** The file as the edits leave it, with the version that it then needs. */
export function finishWithVersion(draft: Draft): ProjectFile {
  const file = draft.finish();
  if (draft.role !== "world" || file === draft.file || !needsVersion2(readProjectFile(file))) return file;
  const path = fieldPath(draft, [], "version");
  const stated = draft.get(path);
  if (stated && numberIn(stated) === 2) return file;
  if (stated) draft.set(path, toNode(2));
  else draft.setFirst("version", toNode(2));
  return draft.finish();
}
