import type { Place, Project, Skill } from "../../model";
import { hasOwnFile, placeIn, type Sources } from "../sources";
import { breaksIn, type Sentence, sentencesOf } from "./sentences";

/** A skill's name in a sentence, from `start` up to `end`. */
export interface Mention {
  skill: Skill;
  start: number;
  end: number;
  place: Place;
}

/** What one skill's text says about others. */
export interface Prose {
  skill: Skill;
  passages: { sentence: Sentence; mentions: Mention[] }[];
  /** The `pack` of each `pack:name` whose name is a skill of the project. */
  packs: string[];
  /** Written like a reference to a skill, but to none of the project's. */
  strays: { name: string; pack: string | undefined; place: Place }[];
}

/** A whole span in backticks or bold may be a name in any script; elsewhere a name is a run of Latin words. */
const MARKED = /(?<=`)[^`\n]{1,64}(?=`)|(?<=\*\*)[^*\n]{1,64}(?=\*\*)/g;
const WORD = /[\p{sc=Latin}\d_]+(?:-[\p{sc=Latin}\d_]+)*/gu;
const PACK = /(?:^|[\s`*("'[])\/?([a-z][\w-]*):$/i;
const NOT_PACKS = new Set(["done", "running", "failures", "state", "entity"]);
const CONTEXT = 80;
const MOST_MENTIONS = 40;
const SKILL_HEADING = /related|see also|skills|prerequisite|next step/i;
const SKILL_TALK = /\b(?:skills?|use|see|invoke|after|before|requires?)\b/i;

/** Whether a word that is also a skill's name means the skill here. */
function meansSkill(word: string, skill: Skill, before: string, after: string, sentence: Sentence): boolean {
  if (/https?:\/\/\S*$/.test(before) || /^\.[a-z]{1,4}\b/.test(after)) return false;
  if (/^\/SKILL\.md/i.test(after) || /(?:\.\.|skills)\/$/.test(before) || PACK.test(before)) return true;
  if (/[\w.]\/$/.test(before)) return false;
  if (/[-_\s]/.test(word) || /^[`*]*\s+skill\b/i.test(after) || /(?:^|[\s`(])\/$/.test(before)) return true;
  const isMarked = /(?:`|\*\*|\[)$/.test(before) && /^(?:`|\*\*|\])/.test(after);
  const leadsItem = /^[\s\-*+|`[]*$/.test(before);
  if (SKILL_HEADING.test(sentence.heading) && (isMarked || (leadsItem && /^\s*(?:$|[-–—:(|,])/.test(after))))
    return true;
  // `**Review** the diff` is an instruction, and "use **review**" a reference.
  return isMarked && word === skill.name && (SKILL_TALK.test(before) || /\P{sc=Latin}/u.test(word));
}

function readSentence(
  sentence: Sentence,
  names: ReadonlyMap<string, Skill>,
  at: (line: number) => Place,
  prose: Prose,
): void {
  const { text } = sentence;
  const mentions: Mention[] = [];
  for (const { 0: word, index: start } of [...text.matchAll(MARKED), ...text.matchAll(WORD)]) {
    const end = start + word.length;
    const skill = names.get(word.toLowerCase());
    if (!skill && text[start - 1] !== ":" && text[end] !== "/") continue;
    if (mentions.length >= MOST_MENTIONS || mentions.some((other) => other.start <= start && end <= other.end))
      continue;
    const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
    const prefix = PACK.exec(before)?.[1];
    const pack = prefix === undefined || NOT_PACKS.has(prefix) ? undefined : prefix;
    const place = (): Place => at(sentence.line + breaksIn(text.slice(0, start)));
    if (skill && meansSkill(word, skill, before, after, sentence)) {
      mentions.push({ skill, start, end, place: place() });
      if (pack && word.includes("-")) prose.packs.push(pack);
    } else if (!skill && (pack || (before.endsWith("../") && after.startsWith("/SKILL.md")))) {
      if (prose.strays.length < MOST_MENTIONS) prose.strays.push({ name: word, pack, place: place() });
    }
  }
  if (mentions.length > 0) prose.passages.push({ sentence, mentions: mentions.sort((a, b) => a.start - b.start) });
}

/** Indexes the skills by lower-case name, and by folder, since a path names that. */
function namesOf({ skills }: Project): Map<string, Skill> {
  const all = [...skills.values()];
  const folders = all.filter(hasOwnFile).map((skill) => [skill.place.file.split("/").at(-2) ?? "", skill] as const);
  const names = [...folders, ...all.map((skill) => [skill.name, skill] as const)];
  return new Map(names.map(([name, skill]) => [name.toLowerCase(), skill]));
}

type SentenceFinder = (skill: Skill) => [description: Sentence[], instructions: Sentence[]];

/** Finds the sentences that may name a skill. */
function sentenceFinderOf(names: ReadonlySet<string>): SentenceFinder {
  const hasMarkedNames = [...names].some((name) => name.match(WORD)?.[0] !== name);
  const hint = hasMarkedNames ? /\w:\w|SKILL\.md|`|\*\*/ : /\w:\w|SKILL\.md/;
  const isWanted = (text: string): boolean =>
    hint.test(text) || (text.toLowerCase().match(WORD) ?? []).some((word) => names.has(word));
  return (skill) => [
    sentencesOf(skill.description, isWanted),
    hasOwnFile(skill) ? sentencesOf(skill.body, isWanted) : [],
  ];
}

const remembered = new WeakMap<Project, Prose[]>();
/** Kept while the names stay the same, so that an edit searches only the changed file. */
let latest: { names: ReadonlySet<string>; find: SentenceFinder } | undefined;

/** Every place where a skill's description or instructions name a skill. */
export function readProse(project: Project, sources: Sources): Prose[] {
  const known = remembered.get(project);
  if (known) return known;
  const names = namesOf(project);
  if (latest?.names.size !== names.size || [...latest.names].some((name) => !names.has(name))) {
    const keys = new Set(names.keys());
    latest = { names: keys, find: sentenceFinderOf(keys) };
  }
  const { find } = latest;
  const all = [...project.skills.values()].map((skill) => {
    const prose: Prose = { skill, passages: [], packs: [], strays: [] };
    const [described, sentences] = hasOwnFile(skill) ? sources.remember(skill, find) : find(skill);
    for (const sentence of described) {
      readSentence(sentence, names, () => placeIn(skill, "description"), prose);
    }
    const firstLine = sentences.length > 0 ? sources.headerOf(skill).length : 0;
    for (const sentence of sentences) {
      readSentence(sentence, names, (line) => ({ file: skill.place.file, line: firstLine + line }), prose);
    }
    return prose;
  });
  remembered.set(project, all);
  return all;
}
