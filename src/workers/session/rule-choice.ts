import { canBeBroken } from "../../analysis";
import type { Project, ProjectFile } from "../../model";
import { hasMatch } from "../../world";

/** Gives the built-in rules' files if the project's recordings are to be read under them. */
export type RuleChoice = (projectId: string, hasOwnRules: boolean) => Promise<ProjectFile[] | undefined>;

export const hasRules = (project: Project): boolean =>
  hasMatch(project) || [...project.skills.values()].some(canBeBroken);
