import { roleOf } from "../project/paths";
import type { Workspace } from "./workspace";

const MAX_FOLDER_CHARACTERS = 60;
/** Windows keeps the first of these for devices, and the workbench does not look into the last. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d|node_modules|__macosx)$/i;

const folderAbove = (skillPath: string): string => skillPath.split("/").slice(0, -2).join("/");

/** The folder that holds most of the project's skills. */
function usualParent(workspace: Workspace): string {
  const counts = new Map<string, number>();
  for (const path of workspace.skillPaths.values()) {
    if (roleOf(path) !== "skill" || !path.includes("/")) continue;
    const parent = folderAbove(path);
    counts.set(parent, (counts.get(parent) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "skills";
}

/** A path that is safe on every file system and in no folder that exists, whatever its letter case. */
export function newSkillPath(workspace: Workspace, name: string, beside?: string): string {
  const parent = beside?.includes("/") ? folderAbove(beside) : usualParent(workspace);
  const words = [...name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")].slice(0, MAX_FOLDER_CHARACTERS).join("");
  const trimmed = words.replace(/^-+|-+$/g, "") || "skill";
  const base = (parent && `${parent}/`) + (RESERVED.test(trimmed) ? `${trimmed}-skill` : trimmed);
  let folder = base;
  for (let count = 2; workspace.hasFolder(folder); count++) folder = `${base}-${count}`;
  return `${folder}/SKILL.md`;
}

export function prefersInline({ skillPaths }: Workspace): boolean {
  for (const path of skillPaths.values()) if (roleOf(path) !== "world") return false;
  return skillPaths.size > 0;
}
