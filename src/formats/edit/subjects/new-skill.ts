import { perProject } from "../../../model";
import { roleOf } from "../../project/paths";
import type { Workspace } from "../workspace";

const MAX_FOLDER_CHARACTERS = 64;
/** Windows keeps the first of these for devices, and the workbench does not look into the last. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d|node_modules|__macosx)$/i;

const folderAbove = (skillPath: string): string => skillPath.split("/").slice(0, -2).join("/");

/** The folder that holds most of the project's skills, and whether they are all inline instead. */
const habitsOf = perProject(({ skills }): { parent: string; isInline: boolean } => {
  const counts = new Map<string, number>();
  for (const { place } of skills.values()) {
    if (!place.file.includes("/") || roleOf(place.file) !== "skill") continue;
    const parent = folderAbove(place.file);
    counts.set(parent, (counts.get(parent) ?? 0) + 1);
  }
  return {
    parent: [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "skills",
    isInline: skills.size > 0 && [...skills.values()].every(({ form }) => form === "inline"),
  };
});

/** A skill's name, made safe on every file system. */
export function folderNameFor(name: string): string {
  const words = [...name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")].slice(0, MAX_FOLDER_CHARACTERS).join("");
  const trimmed = words.replace(/^-+|-+$/g, "") || "skill";
  return RESERVED.test(trimmed) ? `${trimmed}-skill` : trimmed;
}

/** A path that is safe on every file system and in no folder that exists, whatever its letter case. */
export function newSkillPath(workspace: Workspace, name: string, beside?: string): string {
  const parent = beside?.includes("/") ? folderAbove(beside) : habitsOf(workspace.project).parent;
  const base = (parent && `${parent}/`) + folderNameFor(name);
  let folder = base;
  for (let count = 2; workspace.hasFolder(folder); count++) folder = `${base}-${count}`;
  return `${folder}/SKILL.md`;
}

export const prefersInline = ({ project }: Workspace): boolean => habitsOf(project).isInline;
