// Where a rule, an effect or a name is written, and the edits that write it.
import {
  declareSkill,
  familyOf,
  type Parsed,
  type Project,
  type ProjectEdit,
  parsed,
  type Skill,
  specOf,
} from "../../model";
import { editsFor } from "../inspector/form-edits";
import { formOf, itemsOf } from "../inspector/form-values";
import type { EffectDraft } from "./drafts";
import { skillFor } from "./picked-field";
import type { ListPlace, RuleTask } from "./rule-work";

export interface Target extends ListPlace {
  /** Undefined for a goal or a trigger. It may not be in the project yet. */
  skill: Skill | undefined;
}

export function targetOf(project: Project, task: RuleTask): Target {
  if (!("picked" in task)) {
    const { subject, field, item } = task;
    const skill =
      subject.kind === "skill" ? (project.skills.get(subject.name) ?? declareSkill(subject.name)) : undefined;
    return { subject, field, item, skill };
  }
  const skill = skillFor(project, task.picked.call);
  const list = task.picked.root === "args" ? "preconditions" : "ensures";
  return {
    subject: { kind: "skill", name: skill.name },
    field: task.kind === "remember" ? "postconditions" : list,
    skill,
  };
}

/** Writes an item, given as its canonical text, and first makes the skill for a call that has none. */
export function editsAt(
  project: Project,
  { subject, field, item, skill }: Target,
  text: string,
): Parsed<ProjectEdit[]> {
  if (!skill?.match || project.skills.has(skill.name)) return editsFor(project, subject, { field, item, text });
  const { tools, runs } = skill.match;
  const withSkill = { ...project, skills: new Map(project.skills).set(skill.name, skill) };
  const edits = editsFor(withSkill, subject, { field, item, text });
  const match = { tool: String(tools[0]), ...(runs !== undefined && { runs }) };
  return edits.ok ? parsed([{ ...subject, op: "add", fields: { match } }, ...edits.value]) : edits;
}

/** The other skills that hold the very same item, as they do when it is shared through a YAML anchor. */
export function twinsOf(project: Project, { subject, field, item }: Target): Target[] {
  if (subject.kind !== "skill" || item === undefined) return [];
  return [...project.skills.values()]
    .map((skill): Target => ({ subject: { kind: "skill", name: skill.name }, field, item, skill }))
    .filter((other) => other.subject.name !== subject.name)
    .filter((other) => itemsOf(formOf(project, other.subject)?.values[field]).includes(item));
}

export const isDeclared = (project: Project, key: string): boolean => specOf(project, familyOf(key)).kind !== "flag";

/** Declares the family that an effect writes, unless it is declared. */
export const declarationOf = (project: Project, { key, type }: EffectDraft): ProjectEdit[] =>
  type === "" || isDeclared(project, key.trim())
    ? []
    : [{ op: "set", kind: "fact", name: familyOf(key.trim()), field: "type", value: type }];
