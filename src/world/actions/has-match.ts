import { matchesPattern, type Project } from "../../model";

/** Whether any skill stands for recorded calls. */
export function hasMatch({ skills }: Project): boolean {
  for (const { match } of skills.values()) if (match) return true;
  return false;
}

/** Whether a skill's `match` names the tool. */
export const readsTool = ({ skills }: Project, tool: string): boolean =>
  [...skills.values()].some(({ match }) => match?.tools.some((pattern) => matchesPattern(pattern, tool)));
