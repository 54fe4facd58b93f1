// Finds the files that a skill's text says it reads or writes.
import type { Project, Skill } from "../../model";
import { hasOwnFile, type Sources } from "../sources";
import { breaksIn, type Sentence, sentencesOf } from "./sentences";

/**
 * `changes` adds to a file, or writes it from a code block. `retires` names an old place of a file.
 * `names` is any other mention.
 */
export type FileRole = "writes" | "changes" | "reads" | "retires" | "names";

/** A path in a sentence, from `start` up to `end`. */
export interface FileUse {
  /** Without a leading `./`, and with `*` for each placeholder. */
  path: string;
  role: FileRole;
  /** For a read: the skill does without the file. */
  isOptional: boolean;
  /** Said with a plain verb such as "read" or "save", and not only implied. */
  isFirm: boolean;
  sentence: Sentence;
  start: number;
  end: number;
  /** From 0 at the start of the instructions. Undefined in the description. */
  line: number | undefined;
}

const EXTENSION = /\.(?:mdx?|jsonl?|ya?ml|toml|txt|[ct]sv|xml|html|tex|bib|sql|xlsx|docx|pptx|pdf)(?![\w/-]|\.\w)/gi;
const PATH_CHARACTER = /[\w.~$@*/\\{}<>[\]-]/;
const MARKED_PATH = /`([^`\s]*)$/;
const PLACEHOLDER = /\$?\{[^{}]*\}+|<[^<>]*>|\[[^[\]]*\]|\$\w+|YYYY[-MDHS]*|\bN{2,}\b|\*+/g;
const PROJECT_ROOT = /^(?:@|\.\/|(?:\$\{?\w*(?:PROJECT|ROOT|PWD)\w*\}?|[<{[][\w -]*root[>}\]])\/)+/;
/** What comes with a skill, and what any repository has. */
const NOT_HANDED_OVER =
  /^(?:\.\.|references?|scripts|assets|templates|examples)\/|(?:^|\/)(?:skill|readme|claude|agents|gemini|changelog|contributing|license|package(?:-lock)?|tsconfig|pyproject|cargo|requirements|settings(?:\.local)?|docker-compose)\.\w+$/i;
const LONGEST_PATH = 200;
/** Only the words near a path say anything about it. */
const WINDOW = 160;
const FARTHEST_VERB = 70;

const VERBS = new RegExp(
  [
    String.raw`(?<writes>\b(?:writ(?:e|es|ing|ten)|sav(?:e|es|ed|ing)|creat(?:e|es|ed|ing)|generat(?:e|es|ed)|produc(?:e|es|ed)|stor(?:e|es|ed)|persists?|emits?|exports?|dumps?|put|record|^outputs?|outputs?(?= to|:))\b|保存|儲存|存到|存入|写入|寫入|写到|寫到|生成|创建|建立|输出|輸出)`,
    String.raw`(?<changes>\b(?:append(?:s|ed)?|updat(?:e|es|ed)|add|edit|copy|move|rename|initiali[sz]e|log(?= \w* ?(?:to|in)\b))\b|更新|追加)`,
    String.raw`(?<reads>\b(?:read(?:s|ing)?|load(?:s|ing)?|open|pars(?:e|es)|consult|check(?:s)?|look (?:for|at|in)|pull|requires?|needs?|expects?|consumes?|review|use|using|based on|refer to|^inputs?)\b|读取|讀取|阅读|閱讀|先读|先讀|加载|載入|检查|檢查|查看)`,
  ].join("|"),
  "g",
);
const NEGATION = /(?:\b(?:not|never|don't|no need to|instead of|rather than|without)\b|不要|不得|禁止)[^,;:.]{0,24}$/;
const EXAMPLE = /\b(?:e\.g|for example|for instance|such as|like)\b[^§;)]{0,12}$|例如/;
const OPTIONAL =
  /\b(?:if|when|where|whether|unless|optional(?:ly)?|otherwise|else|any|may|fall(?:s|ing)? ?back|check for|look for)\b|如果|若|如有|可选|可選/;
/** Only these ask for a file firmly enough to make the skill wait for it. */
const DEMANDS = /\b(?:read|load|open|parse|requires?|needs?|expects?)s?\b[^.;(]{0,50}$|^inputs?:|[读讀]取?\s*$/;
const INPUTS = /\b(?:inputs?|prerequisites?|reads?|load)\b|输入|輸入/i;
const INSISTS = /\b(?:stop|abort|fail|halt|must exist|required)\b|停止/;
const RETIRED = /\b(?:legacy|older|old|deprecated|formerly|previously|migrat\w+)\b|旧|舊/;
/** Says that the one who writes is not this skill. */
const OTHER_WRITER = /^\w* (?:\w+ )?by (?!this)|^\w* (?:\w+ )?(?:from|via) \//;
const OWN_SUBJECT = /(?:^|\b(?:skill|it|this|and|then|always|also) |[:,] ?)$/;

function verbRole(before: string, isDescription: boolean): FileRole | undefined {
  // The `write` of `/paper-write` is no verb.
  const verb = [...before.matchAll(VERBS)].findLast(
    ({ 0: word, index }) => !/[-/]/.test(before.charAt(index - 1)) && before[index + word.length] !== "-",
  );
  if (!verb) return undefined;
  const [lead, rest] = [before.slice(0, verb.index), before.slice(verb.index)];
  if (NEGATION.test(lead) || NEGATION.test(rest)) return "names";
  if (verb.groups?.reads) return "reads";
  // "Create a plan from notes.md", and "read the answers saved in notes.md".
  if (/\b(?:from|against|per|according to) (?:[\w-]+ ){0,3}$/.test(rest)) return "reads";
  const isParticiple = /(?:ed|ten)$/.test(verb[0]) && !/\b(?:is|are|be|gets?) (?:\w+ )?$/.test(lead);
  if (isParticiple) return verbRole(lead, isDescription) ?? "names";
  const isOthers = OTHER_WRITER.test(rest) || (verb[0].endsWith("s") && !isDescription && !OWN_SUBJECT.test(lead));
  if (isOthers || /\b(?:see|under|about|no|cp)\b/.test(rest)) return "names";
  if (rest.length > FARTHEST_VERB) return "changes";
  return verb.groups?.writes ? "writes" : "changes";
}

/** `before` and `after` are the words round the path, in lower case, with `§` for other paths. */
function roleOf(before: string, after: string, heading: string, isDescription: boolean): FileRole {
  if (EXAMPLE.test(before)) return "names";
  if (RETIRED.test(before.slice(-30).replace(/.*§/, "") + after.slice(0, 40).replace(/\(or.*|§.*/, "")))
    return "retires";
  if (/^[^.§]{0,60}\b(?:create|write|generate|initiali[sz]e) (?:it|one)\b/.test(after)) return "changes";
  if (
    /^\W*(?:already )?(?:exists?|is (?:present|available|there|missing)|does(?: not|n't) exist|must exist|存在)/.test(
      after,
    )
  )
    return "reads";
  const role = verbRole(before, isDescription);
  if (role) return role;
  if (/^[^.§]{0,40}\b(?:read|load) (?:it|that|this)\b/.test(after)) return "reads";
  if (/\bfrom (?:the )?$/.test(before)) return "reads";
  if (before.length > 40) return "names";
  if (/\b(?:outputs?|deliverables?|writes|produces)\b|输出|輸出/i.test(heading)) return "writes";
  return INPUTS.test(heading) ? "reads" : "names";
}

/** Searches for the extension and goes back from it, which is far quicker than trying a path at every letter. */
function pathsIn(text: string): { path: string; start: number; end: number }[] {
  return [...text.matchAll(EXTENSION)].flatMap(({ 0: extension, index }) => {
    const end = index + extension.length;
    const from = Math.max(0, index - LONGEST_PATH);
    let start = index;
    while (start > from && PATH_CHARACTER.test(text.charAt(start - 1))) start--;
    // Between backticks a name may be in any script.
    const marked = text[end] === "`" && text[start - 1] !== "`" && MARKED_PATH.exec(text.slice(from, index))?.[1];
    if (marked && !/[:=("']/.test(marked)) start = index - marked.length;
    start += /^(?:\*\*(?!\/)|>+|\[(?![^\]]*\])|<(?![^>]*>))*/.exec(text.slice(start, index))?.[0].length ?? 0;
    const written = text.slice(start, end);
    const path = written.replaceAll("\\", "/").replace(PROJECT_ROOT, "").replace(PLACEHOLDER, "*");
    const isFile = start < index && !written.startsWith("//") && !NOT_HANDED_OVER.test(path);
    return isFile ? { path, start, end } : [];
  });
}

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\s`]*\w\.[a-z]{2,5}\b/g, "§")
    .replace(/[`*"[\]]/g, "")
    .replace(/\s+/g, " ");

function usesIn(sentence: Sentence, isDescription: boolean): FileUse[] {
  const { text, heading } = sentence;
  return pathsIn(text).map(({ path, start, end }) => {
    const before = plain(text.slice(Math.max(0, start - WINDOW), start)).replace(/^[ >|+-]*(?:\d+[.)] )?/, "");
    const after = plain(text.slice(end, end + WINDOW));
    const role = roleOf(before, after, heading.slice(0, WINDOW), isDescription);
    const words = `${heading.slice(0, WINDOW).toLowerCase()} ${before} ${after}`;
    const isDemanded = DEMANDS.test(before) || (before === "" && INPUTS.test(heading));
    const isHedged = OPTIONAL.test(words) || /§,? or $/.test(before) || /^ (?:\(?or §|exists)/.test(after);
    const isOptional = (isHedged || !isDemanded) && !INSISTS.test(after);
    const isFirm = role === "reads" ? isDemanded : /\b(?:write|save|create)s?\b|保存|写入|寫入/.test(before);
    const line = isDescription ? undefined : sentence.line + breaksIn(text.slice(0, start));
    return { path, role, isOptional, isFirm, sentence, start, end, line };
  });
}

const hasPath = (text: string): boolean => text.search(EXTENSION) >= 0;

function readUses({ description, body }: Skill): FileUse[] {
  const prose = [description, body].flatMap((text, index) =>
    hasPath(text) ? sentencesOf(text, hasPath).flatMap((sentence) => usesIn(sentence, index === 0)) : [],
  );
  // Code blocks and headings do not say what becomes of a file, so the skill may well write it.
  const known = new Set(prose.map(({ path }) => path));
  const sentence = { text: body, line: 0, heading: "" };
  const others = pathsIn(body).flatMap((found): FileUse[] => {
    const isWritten = /(?:[^-=]>|\btee|\s-o|--out\w*|→)[ ="'`]*$/.test(
      body.slice(Math.max(0, found.start - 16), found.start),
    );
    const role = isWritten ? "changes" : "names";
    return isWritten || !known.has(found.path)
      ? [{ ...found, role, isOptional: false, isFirm: false, sentence, line: 0 }]
      : [];
  });
  return [...prose, ...others];
}

/** The uses of each skill that has any. An edit reads only the changed file again. */
export function readFileUses(project: Project, sources: Sources): Map<Skill, readonly FileUse[]> {
  const all = new Map<Skill, readonly FileUse[]>();
  for (const skill of project.skills.values()) {
    const uses = hasOwnFile(skill) ? sources.remember(skill, readUses) : [];
    if (uses.length > 0) all.set(skill, uses);
  }
  return all;
}
