import type { Project, Skill } from "../../model";
import { SKILL_READERS } from "../project/skill-fields";

const plainSpelling = (field: string): string => field.toLowerCase().replace(/[-_ ]/g, "");

/** What an export keeps of a skill's entity: its type, its aliases, and the fields that the skill does not state itself. */
export function entityFieldsOf(project: Project, { name }: Skill): Record<string, unknown> {
  const entity = project.skillEntities.get(name);
  if (!entity) return { type: "action" };
  const skillFields = Object.keys(SKILL_READERS).map(plainSpelling);
  return {
    type: entity.type || "action",
    ...(entity.aliases.length > 0 && { aliases: entity.aliases }),
    ...Object.fromEntries(
      Object.entries(entity.extra).filter(([field]) => !skillFields.includes(plainSpelling(field))),
    ),
  };
}
