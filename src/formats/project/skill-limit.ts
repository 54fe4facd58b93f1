// Stops reading a world.yaml once it is sure to hold too many skills, since the rest could take many seconds.
import { LIMITS, type Skill } from "../../model";
import { Findings } from "../syntax/findings";
import type { Node } from "../syntax/tree";
import { inlineSkill } from "./skill-fields";

export class TooManySkills extends Error {
  /** Those read so far, which are more than the limit. */
  readonly skills: Skill[];

  constructor(skills: Skill[]) {
    super("too many skills");
    this.skills = skills;
  }
}

/** Counts only the skills that are sure to load: one with parameters depends on objects that may come later. */
export function skillLimitIn(file: string): (section: string, items: readonly Node[]) => void {
  const byName = new Map<string, Skill>();
  const findings = new Findings(file);
  let counted = 0;
  return (section, items) => {
    if (section !== "skills" || items.length <= LIMITS.skills) return;
    for (; counted < items.length; counted++) {
      const skill = inlineSkill.read(items[counted] as Node, section, findings);
      if (skill?.parameters.length === 0 && !byName.has(skill.name)) byName.set(skill.name, skill);
    }
    if (byName.size > LIMITS.skills) throw new TooManySkills([...byName.values()]);
  };
}
