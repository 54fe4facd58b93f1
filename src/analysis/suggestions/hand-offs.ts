// Matches the skills that write each file with those that read it.
import { addTo, fileNameOf, matchesPattern, type Place, type Project, type Skill } from "../../model";
import { placeIn, type Sources } from "../sources";
import { type FileUse, readFileUses } from "./file-uses";

export interface SkillUse {
  skill: Skill;
  use: FileUse;
}

/** What the skills say about one path. Each list has a skill at most once, with its plainest sentence. */
export interface SharedFile {
  path: string;
  /** Those that make it come first, before those that only add to it. */
  writers: SkillUse[];
  /** Without the writers. */
  readers: SkillUse[];
}

/** Whether two paths may be one file: one is short for the other, or has placeholders that fit it. */
export function mayBeSameFile(a: string, b: string): boolean {
  const fits = (short: string, long: string): boolean =>
    matchesPattern(short, long) || matchesPattern(`*/${short}`, long);
  return fits(a, b) || fits(b, a);
}

export function placeOfUse(sources: Sources, { skill, use: { line } }: SkillUse): Place {
  if (line === undefined) return placeIn(skill, "description");
  return { file: skill.place.file, line: sources.headerOf(skill).length + line };
}

interface SharedFiles {
  files: ReadonlyMap<string, SharedFile>;
  uses: ReadonlyMap<Skill, readonly FileUse[]>;
}

const remembered = new WeakMap<Project, SharedFiles>();

/** How surely a skill is the one that a file comes from. */
const claimOf = (uses: readonly FileUse[]): number =>
  uses.reduce((sum, { role, line, isFirm }) => sum + (role !== "writes" ? 0 : line === undefined || isFirm ? 4 : 1), 0);

export function sharedFilesOf(project: Project, sources: Sources): SharedFiles {
  const known = remembered.get(project);
  if (known) return known;
  const uses = readFileUses(project, sources);
  const files = new Map<string, SharedFile>();
  const claims = new Map<FileUse, number>();
  for (const [skill, own] of uses) {
    const byPath = new Map<string, FileUse[]>();
    for (const use of own) if (use.role !== "names" && use.role !== "retires") addTo(byPath, use.path, use);
    for (const [path, same] of byPath) {
      const file = files.get(path) ?? { path, writers: [], readers: [] };
      files.set(path, file);
      const writes = same.filter(({ role }) => role === "writes");
      const write = writes.findLast(({ isFirm }) => isFirm) ?? writes[0] ?? same.find(({ role }) => role === "changes");
      // One plain sentence that does without the file shows that the skill can.
      const firm = same.filter(({ isFirm }) => isFirm);
      const use = write ?? firm.find(({ isOptional }) => isOptional) ?? firm[0] ?? (same[0] as FileUse);
      (write ? file.writers : file.readers).push({ skill, use });
      if (write) claims.set(write, claimOf(same));
    }
  }
  for (const { writers } of files.values()) writers.sort((a, b) => (claims.get(b.use) ?? 0) - (claims.get(a.use) ?? 0));
  remembered.set(project, { files, uses });
  return { files, uses };
}

interface HandOff {
  path: string;
  writer: SkillUse;
  reader: SkillUse;
}

/** A file that this many skills make is each one's own, such as a log. */
const MOST_MAKERS = 3;

/** Each file that one skill makes and another reads. A reader may give only the end of the path, if just one file has it. */
export function handOffsOf(project: Project, sources: Sources): HandOff[] {
  const { files, uses } = sharedFilesOf(project, sources);
  const made = new Map<string, SharedFile[]>();
  for (const file of files.values()) {
    const makers = file.writers.filter(({ use }) => use.role === "writes").length;
    if (makers > 0 && makers <= MOST_MAKERS && !file.path.includes("*")) addTo(made, fileNameOf(file.path), file);
  }
  const found = new Map<string, HandOff>();
  for (const { path, readers } of files.values()) {
    const namesakes = readers.length > 0 ? (made.get(fileNameOf(path)) ?? []) : [];
    const longer = namesakes.filter((file) => file.path.endsWith(`/${path}`));
    const file = longer.length === 1 ? longer[0] : namesakes.find((each) => each.path === path);
    const writer = file?.writers[0];
    if (!writer) continue;
    for (const reader of readers) {
      const writesIt = ({ role, path }: FileUse): boolean =>
        (role === "writes" || role === "changes") && fileNameOf(path) === fileNameOf(file.path);
      const id = `${file.path} ${reader.skill.name}`;
      if (!uses.get(reader.skill)?.some(writesIt) && !found.get(id)?.reader.use.isOptional)
        found.set(id, { path: file.path, writer, reader });
    }
  }
  return [...found.values()];
}
