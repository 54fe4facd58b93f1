// Finds files that skills read and no skill writes, where some skill writes what is plainly meant to be that file.
import { distance } from "fastest-levenshtein";
import { addTo, type Diagnostic, fileNameOf, type Project, type ProjectEdit, type Skill } from "../../model";
import type { Sources } from "../sources";
import type { FileUse } from "../suggestions/file-uses";
import { mayBeSameFile, placeOfUse, type SharedFile, type SkillUse, sharedFilesOf } from "../suggestions/hand-offs";

/** Words that unrelated files have in common. */
const COMMON = new Set(
  "index config state log report summary output input result data note manifest metadata status main context plan review spec test file info list template".split(
    " ",
  ),
);
/** Words that make another file of it: `brief-template.md` is not `brief.md`. */
const VARIANT =
  /^(?:\d+|v\d+|template|example|sample|draft|final|raw|old|new|backup|archive|local|schema|log|history|index|summary|report|review|state|guide|format)$/;
const SAME_FORMAT: Record<string, string> = { yml: "yaml", mdx: "md" };
/** Bounds the work where thousands of files share a word. */
const MOST_COMPARED = 200;

interface PathParts {
  folder: string;
  words: string[];
  extension: string;
}

function partsOf(path: string): PathParts {
  const name = fileNameOf(path);
  const dot = name.lastIndexOf(".");
  const words = name
    .slice(0, dot)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[-_. ]+/)
    .flatMap((word) => word.replace(/(?<=...)s$/, "") || []);
  return { folder: path.slice(0, -name.length), words, extension: name.slice(dot + 1).toLowerCase() };
}

const isSlip = (a: string, b: string): boolean =>
  Math.min(a.length, b.length) >= 6 && a.replace(/\d/g, "") !== b.replace(/\d/g, "") && distance(a, b) === 1;

/** The folders of agents, such as `.claude/` and `.agents/`, stand for each other. */
const isSamePlace = (a: string, b: string): boolean =>
  a === b || isSlip(a, b) || a.replace(/^\.\w+\//, "./") === b.replace(/^\.\w+\//, "./");

/** 2 where the names are the same but for spelling, 1 where one has a word or two more, and 0 for other files. */
function likeness(read: PathParts, written: PathParts): number {
  const isNear = isSamePlace(read.folder, written.folder);
  const [short = [], long = []] = [read.words, written.words].sort((a, b) => a.length - b.length);
  const isTelling = short.some((word) => !COMMON.has(word));
  const isOfFolder = short.every((word) => read.folder.toLowerCase().includes(word));
  const [a, b] = [read.words.join(""), written.words.join("")];
  const isSameFormat =
    (SAME_FORMAT[read.extension] ?? read.extension) === (SAME_FORMAT[written.extension] ?? written.extension);
  if (!isSameFormat) return a === b && read.folder === written.folder && isTelling ? 1 : 0;
  const isReordered = short.length === long.length && short.every((word) => long.includes(word));
  if (a === b || isReordered || isSlip(a, b)) return isTelling || (isNear && read.folder !== "") ? 2 : 0;
  const extra = long.filter((word) => !short.includes(word));
  const isLonger = extra.length === long.length - short.length && extra.length <= 2;
  // With no folder to go by, `trace_view.json` is a view and not a trace.
  const isSameThing = isNear && (read.folder !== "" || short.at(-1) === long.at(-1));
  const isShallow = short.length > 1 && read.folder.split("/").length <= 2;
  return isLonger && isTelling && !isOfFolder && (isSameThing || isShallow) && !extra.some((word) => VARIANT.test(word))
    ? 1
    : 0;
}

function listed(readers: readonly SkillUse[]): string {
  const [first, second] = readers.map(({ skill }) => skill.name);
  if (readers.length === 1) return `${first} reads`;
  return `${first} and ${readers.length === 2 ? second : `${readers.length - 1} other skills`} read`;
}

/** Respells the path in a reader's instructions and description. */
function respelling(skill: Skill, uses: readonly FileUse[], from: string, to: string): ProjectEdit[] {
  const spellings = uses.flatMap(({ path, sentence, start, end }) =>
    path === from ? sentence.text.slice(start, end) : [],
  );
  return [...new Set(spellings)].map((path) => ({
    op: "replace-path",
    kind: "skill",
    name: skill.name,
    path,
    replacement: path.endsWith(from) ? path.slice(0, -from.length) + to : to,
  }));
}

export function fileMismatches(project: Project, sources: Sources): Diagnostic[] {
  const { files, uses } = sharedFilesOf(project, sources);
  const unwritten = [...files.values()].filter(({ path, writers }) => writers.length === 0 && !path.includes("*"));
  if (unwritten.length === 0) return [];
  // A slip of the finger leaves the start or the end of a name as it was.
  const keysOf = ({ words }: PathParts): string[] => [...words, words.join("").slice(0, 3), words.join("").slice(-3)];
  const written = new Map<string, { file: SharedFile; parts: PathParts }[]>();
  for (const file of files.values()) {
    const entry = file.writers.length > 0 && { file, parts: partsOf(file.path) };
    if (entry) for (const key of new Set(keysOf(entry.parts))) addTo(written, key, entry);
  }
  const mentions = (skill: Skill, path: string): FileUse[] =>
    uses.get(skill)?.filter((use) => use.path === path || path.endsWith(`/${use.path}`)) ?? [];

  return unwritten.flatMap(({ path, readers: all }): Diagnostic[] => {
    const parts = partsOf(path);
    const near = [...new Set(keysOf(parts).flatMap((key) => written.get(key)?.slice(0, MOST_COMPARED) ?? []))];
    if (near.some(({ file }) => mayBeSameFile(file.path, path))) return [];
    const candidates = near.flatMap(({ file, parts: other }) => {
      const [writer] = file.writers;
      const score = writer?.use.role === "writes" && !file.path.includes("*") ? likeness(parts, other) : 0;
      // A writer that names both means two files, unless it calls one the old place.
      const knowsBoth = ({ skill }: SkillUse): boolean => {
        const own = uses.get(skill)?.filter((use) => use.path === path) ?? [];
        return own.length > 0 && own.every(({ role }) => role !== "retires");
      };
      return writer && score > 0 && !file.writers.some(knowsBoth) ? { file, writer, score, other } : [];
    });
    const isShortForm = (path: string): boolean => candidates.some(({ file }) => file.path.endsWith(`/${path}`));
    const [best, second] = candidates.filter(({ file }) => !isShortForm(file.path)).sort((a, b) => b.score - a.score);
    if (!best) return [];
    const readers = all.filter(
      ({ skill }) =>
        !sources.isBeside(skill, path) &&
        candidates.every(({ file }) => mentions(skill, file.path).every((use) => use.path === path)),
    );
    const [first] = readers;
    if (!first) return [];
    const [meant, writer] = [best.file.path, best.writer.skill.name];
    // One reader of a merely similar name may mean a file of its own, and another format needs more than a new path.
    const isSure = best.score === 2 || (readers.length > 1 && best.other.extension === parts.extension);
    const isSafe = isSure && second?.score !== best.score;
    const edits = readers.flatMap(({ skill }) => respelling(skill, uses.get(skill) ?? [], path, meant));
    const { file, line } = placeOfUse(sources, best.writer);
    return [
      {
        severity: "warning",
        code: "file-mismatch",
        ...placeOfUse(sources, first),
        message: `${listed(readers)} ${path}, which no skill writes, but ${writer} writes ${meant}`,
        fix: `If they are one file, use one path here and at ${file}:${line}.`,
        repair: isSafe ? { label: `Read ${meant}`, edits } : undefined,
      },
    ];
  });
}
