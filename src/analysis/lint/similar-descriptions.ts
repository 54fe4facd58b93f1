// A model picks a skill by its name and description alone, so two that say the same leave it guessing.
import { addTo, type Diagnostic, type Project, type Skill } from "../../model";
import { hasOwnFile, placeIn, type Sources } from "../sources";

/** The share of their words that two descriptions must have in common. */
const LEAST_SHARED = 0.7;
/** Chinese and Japanese are compared by pairs of characters, of which one changed word takes three. */
const LEAST_SHARED_PAIRS = 0.6;
/** For each rare word. It bounds the work where thousands of descriptions follow one template. */
const MOST_COMPARED = 12;

const FILLER = new Set(
  "a an the and or of for in to into with by at as is are be it its this that these any all you your their when whenever use used using user users skill should want wants ask asks need needs help helps also please given".split(
    " ",
  ),
);
const SYNONYMS = new Map(
  [
    "create make generate produce write build draft",
    "check review inspect examine",
    "problem issue mistake error",
    "get fetch retrieve",
    "find search locate",
    "change modify edit",
    "delete remove",
    "short brief concise",
  ].flatMap((line) => line.split(" ").map((word, _, [first = word]) => [stemOf(word), stemOf(first)] as const)),
);
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]/;
const TOKEN = /[\u3040-\u30ff\u3400-\u9fff]+|(?:[a-z\d]|(?![\u3040-\u9fff])[\p{L}\p{M}])+[+#]*|[.!?:\n]/giu;
const NEGATIONS = new Set(["not", "no", "never", "without", "before", "after"]);

function stemOf(word: string): string {
  return word.length > 4
    ? word.replace(/(?:i[sz](?:e|es|ing)|ies|ing|es|ed|[sey])$/, "")
    : word.replace(/(?<=...)[se]$/, "");
}

interface Wording {
  words: ReadonlySet<string>;
  /** Words that settle a choice when only one description has them: names, numbers, and words of the skill's name. */
  telling: readonly string[];
  leastShared: number;
}

/** What a token comes to, wherever it stands. */
interface Term {
  kind: "word" | "filler" | "stop" | "unspaced";
  stem: string;
  word: string;
  isCapitalised: boolean;
  /** A number, an acronym or a negation. */
  isTelling: boolean;
  isToward: boolean;
}

const MOST_TERMS = 50_000;
const terms = new Map<string, Term>();

function termOf(token: string): Term {
  const known = terms.get(token);
  if (known) return known;
  const lower = token.toLowerCase();
  const stem = stemOf(lower);
  const term: Term = {
    kind: UNSPACED.test(token) ? "unspaced" : FILLER.has(lower) ? "filler" : ".!?:\n".includes(token) ? "stop" : "word",
    stem,
    word: SYNONYMS.get(stem) ?? stem,
    isCapitalised: token !== lower,
    isTelling: /.[A-Z]|\d/.test(token) || NEGATIONS.has(lower),
    isToward: lower === "to" || lower === "into",
  };
  if (terms.size >= MOST_TERMS) terms.clear();
  terms.set(token, term);
  return term;
}

function wordingOf({ name, description }: Skill): Wording {
  const named = name.split(/[-_\s]/).map((part) => termOf(part).stem);
  const [words, telling] = [new Set<string>(), [] as string[]];
  let [previous, pairs] = [termOf("."), 0];
  for (const token of description.match(TOKEN) ?? []) {
    const term = termOf(token);
    if (term.kind === "unspaced") {
      const text = token.replace(/[的了与與和及并並]/g, "");
      for (let index = 0; index === 0 || index < text.length - 1; index++, pairs++)
        words.add(text.slice(index, index + 2));
    } else if (term.kind === "word") {
      const isProper = term.isTelling || (term.isCapitalised && previous.kind !== "stop");
      const isNamed = named.includes(term.stem);
      words.add(term.word);
      if (isProper || isNamed) telling.push(term.word);
      // "CSV to JSON" is not "JSON to CSV".
      if (previous.isToward && (isProper || isNamed)) words.add(`>${term.word}`);
      if (previous.isToward && isProper) telling.push(`>${term.word}`);
    }
    previous = term;
  }
  return { words, telling, leastShared: pairs > words.size / 2 ? LEAST_SHARED_PAIRS : LEAST_SHARED };
}

function areAlike(a: Wording, b: Wording): boolean {
  if (a.telling.some((word) => !b.words.has(word)) || b.telling.some((word) => !a.words.has(word))) return false;
  let shared = 0;
  for (const word of a.words) if (b.words.has(word)) shared++;
  return shared / (a.words.size + b.words.size - shared) >= Math.max(a.leastShared, b.leastShared);
}

/** Groups of skills that are alike to their first. Two that are alike share one of their rarest words, so only those meet. */
function alikeGroups(wordings: ReadonlyMap<Skill, Wording>): Map<Skill, Skill[]> {
  const counts = new Map<string, number>();
  for (const { words } of wordings.values()) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const countOf = (word: string): number => counts.get(word) ?? 0;
  const holders = new Map<string, Skill[]>();
  const groups = new Map<Skill, Skill[]>();
  for (const [skill, wording] of wordings) {
    const { words, telling, leastShared } = wording;
    if (telling.some((word) => countOf(word) === 1)) continue;
    const rarest = [...words]
      .sort((a, b) => countOf(a) - countOf(b) || (a < b ? -1 : 1))
      .slice(0, Math.floor(words.size * (1 - leastShared)) + 1);
    const others = new Set(rarest.flatMap((word) => holders.get(word)?.slice(-MOST_COMPARED) ?? []));
    const first = [...others].find((other) => areAlike(wording, wordings.get(other) as Wording));
    if (first) addTo(groups, first, skill);
    else for (const word of rarest) addTo(holders, word, skill);
  }
  return groups;
}

export function similarDescriptions(project: Project, sources: Sources): Diagnostic[] {
  const skills = [...project.skills.values()].filter((skill) => hasOwnFile(skill) && skill.description !== "");
  const wordings = new Map(skills.map((skill) => [skill, sources.remember(skill, wordingOf)]));
  const isOffered = (skill: Skill): boolean =>
    !sources.headerOf(skill).some((line) => /^disable-model-invocation:\s*["']?true/.test(line));
  return [...alikeGroups(wordings)].flatMap(([leader, followers]): Diagnostic[] => {
    const group = [leader, ...followers].filter(isOffered);
    const [first, second, third] = group;
    if (!first || !second) return [];
    const last = group.length > 3 ? `${group.length - 2} other skills` : third?.name;
    const names = last ? `${first.name}, ${second.name} and ${last}` : `${first.name} and ${second.name}`;
    const isSame = group.every(({ description }) => description === first.description);
    return [
      {
        severity: "warning",
        code: "similar-description",
        ...placeIn(second, "description"),
        message: `${names} have ${isSame ? "the same" : "nearly the same"} description, so a model has only their names to choose by`,
        fix: "Say in each when to use it and not the other, or merge them.",
      },
    ];
  });
}
