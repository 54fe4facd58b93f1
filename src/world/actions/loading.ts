// A skill with no `match` stands for the call that loads it: a `Skill` tool, or reading its SKILL.md.
import { type Project, perProject, type ToolCallEvent } from "../../model";
import type { ShellCommand } from "../shell/script";

const SKILL_TOOL = /^(?:(?:use|load|activate)_)?skill$/i;
const NAME_ARGUMENTS = ["skill", "name", "skill_name", "command"];
const READING_TOOL = /^(?:read|view|open|cat)(?:_?(?:text_)?file)?$|__read_(?:text_)?file$/i;
const READING_COMMAND = /^(?:cat|bat|head|tail|less|more|nl|sed(?! (?:.* )?-i)|type|get-content) (?!(?:.* )?>)/i;
const SKILL_FILE = /([^\\/\s]+)[\\/]skill\.md(?!\S)/gi;

/** The skills without a `match`, by name and by the folder of their SKILL.md. */
export const loadableOf = perProject((project) => {
  const skills = [...project.skills.values()].filter(({ match }) => match === undefined);
  const byFolder = new Map<string, string>();
  for (const { name, place } of skills) {
    for (const [, folder] of place.file.matchAll(SKILL_FILE)) byFolder.set(folder as string, name);
  }
  for (const { name } of skills) byFolder.set(name, name);
  return byFolder;
});

const foldersIn = (text: string): string[] => [...text.matchAll(SKILL_FILE)].map(([, folder]) => folder as string);

function namesLoadedBy({ tool, args }: ToolCallEvent, commands: () => readonly ShellCommand[]): string[] {
  if (SKILL_TOOL.test(tool)) {
    const name = NAME_ARGUMENTS.map((argument) => args[argument]).find((value) => typeof value === "string");
    const typed = name?.trim().replace(/^\//, "");
    // A plugin's skill is called `pack:name`.
    return typed === undefined ? [] : [typed, typed.slice(typed.lastIndexOf(":") + 1)];
  }
  if (READING_TOOL.test(tool) || args.command === "view") {
    return Object.entries(args).flatMap(([name, value]) => (/path|file/i.test(name) ? foldersIn(String(value)) : []));
  }
  if (typeof args.command !== "string" || !/skill\.md/i.test(args.command)) return [];
  return commands().flatMap(({ text, words }) => (READING_COMMAND.test(text) ? words.flatMap(foldersIn) : []));
}

/** The names of the skills that a call loads. */
export function skillsLoadedBy(
  project: Project,
  call: ToolCallEvent,
  commands: () => readonly ShellCommand[],
): string[] {
  const loadable = loadableOf(project);
  if (loadable.size === 0) return [];
  const skills = namesLoadedBy(call, commands).flatMap((name) => loadable.get(name.normalize("NFC")) ?? []);
  return SKILL_TOOL.test(call.tool) ? skills.slice(0, 1) : [...new Set(skills)];
}
