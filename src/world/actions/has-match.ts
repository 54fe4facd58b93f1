import type { Project } from "../../model";

/** Whether any skill stands for recorded calls. */
export function hasMatch({ skills }: Project): boolean {
  for (const { match } of skills.values()) if (match) return true;
  return false;
}
