import {
  addTo,
  byCodePoint,
  doneKey,
  fileKey,
  isFileKey,
  keysOf,
  type Place,
  type Project,
  type ProjectFile,
  parseKey,
  requiredFactsOf,
  type Skill,
} from "../../model";
import { Sources } from "../sources";
import { supplyOf } from "../supply";
import { handOffsOf, placeOfUse, type SkillUse } from "./hand-offs";
import { Precedence, type SkillLink } from "./links";
import { type MentionRole, roleOfMention } from "./mention-role";
import { type Mention, type Prose, readProse } from "./mentions";
import type { Sentence } from "./sentences";

export interface Evidence {
  /** The sentence, cut at the name that it is quoted for. */
  quote: { before: string; name: string; after: string };
  place: Place;
}

export interface Suggestion extends SkillLink, Evidence {
  /** The same across edits: for a pair of skills whatever the kind and direction, or for a file and its reader. */
  id: string;
  /** How many sentences speak for it. */
  strength: number;
  /** For a file: where `from` says that it writes it. */
  written?: Evidence;
  /** Why wording that reads as a requirement is offered as less. */
  caution?: string;
}

interface Clue {
  reading: MentionRole;
  first: Skill;
  second: Skill;
  sentence: Sentence;
  mention: Mention;
}

const QUOTED_CHARACTERS = 160;

const pairId = (a: Skill, b: Skill): string => JSON.stringify([a.name, b.name].sort(byCodePoint));
const isOrder = ({ reading }: Clue): boolean => reading !== "related" && reading !== "rival";

function quoteOf({ text, heading }: Sentence, { start, end }: { start: number; end: number }): Evidence["quote"] {
  const tidy = (part: string): string => part.replace(/\*\*|`/g, "").replace(/\s+/g, " ");
  const [from, to] = [Math.max(0, start - QUOTED_CHARACTERS), end + QUOTED_CHARACTERS];
  const [lead, rest] = [tidy(text.slice(from, start)), tidy(text.slice(end, to)).trimEnd()];
  const opening = from > 0 ? lead.replace(/^\S* /, "… ") : lead.replace(/^[ >|+*-]*(?:\d+[.)] )?/, "");
  // A bare item of a list says nothing without its heading.
  const title = opening === "" && heading !== "" ? `${tidy(heading).trim().replace(/:$/, "")}: ` : "";
  return {
    before: title + opening,
    name: text.slice(start, end),
    after: to < text.length ? rest.replace(/ \S*$/, " …") : rest,
  };
}

function cluesIn({ skill: host, passages }: Prose): Clue[] {
  return passages.flatMap(({ sentence, mentions }) =>
    mentions.flatMap((mention, index): Clue[] => {
      const { skill } = mention;
      const reading = skill === host ? "example" : roleOfMention(sentence, mentions, mention, host);
      if (reading === "example") return [];
      const leader = (reading === "follows-previous" && mentions[index - 1]?.skill) || host;
      const [first, second] = reading === "earlier" ? [skill, host] : [leader, skill];
      return first === second ? [] : [{ reading, first, second, sentence, mention }];
    }),
  );
}

function isLinked(project: Project, a: Skill, b: Skill): boolean {
  const supply = supplyOf(project);
  const pointsTo = (from: Skill, to: Skill): boolean =>
    from.relatedSkills.includes(to.name) ||
    keysOf(from.preconditions, from.lets).some(
      (key) => key === doneKey(to.name) || (isFileKey(key) && to.postconditions.some((effect) => effect.key === key)),
    ) ||
    supply.needsOf(from).some((need) => supply.madeBy(to).includes(need));
  return pointsTo(a, b) || pointsTo(b, a);
}

/** The order that most sentences state, and how many more state it than the opposite; else the plainest mention. */
function weigh(clues: readonly Clue[]): { clue: Clue; margin: number } {
  const orders = clues.filter(isOrder);
  const along = orders.filter(({ first }) => first === orders[0]?.first);
  const against = orders.filter(({ first }) => first !== orders[0]?.first);
  const [winners, margin] = [against.length > along.length ? against : along, Math.abs(along.length - against.length)];
  const pool = margin > 0 ? winners : clues;
  const clue = pool.find(({ sentence, mention }) => sentence.text[mention.end] !== "/") ?? (pool[0] as Clue);
  return { clue, margin };
}

/** A file that one skill writes and another reads is a fact between them. */
function suggestFiles(project: Project, sources: Sources, precedence: Precedence): Suggestion[] {
  const evidenceOf = (found: SkillUse): Evidence => ({
    quote: quoteOf(found.use.sentence, found.use),
    place: placeOfUse(sources, found),
  });
  return handOffsOf(project, sources).flatMap(({ path, writer, reader }): Suggestion[] => {
    const key = parseKey(fileKey(path));
    if (!key.ok || keysOf(reader.skill.preconditions, reader.skill.lets).includes(key.value)) return [];
    const caution = reader.use.isOptional ? undefined : precedence.add(writer.skill, reader.skill);
    const file = { path, key: key.value, isOptional: reader.use.isOptional || caution !== undefined };
    const [from, to] = [writer.skill.name, reader.skill.name];
    const id = JSON.stringify([key.value, to]);
    return [
      { id, kind: "file", from, to, file, strength: 1, ...evidenceOf(reader), written: evidenceOf(writer), caution },
    ];
  });
}

/** Links that the skills' own text speaks for, orders first. Accepting all of them leaves every skill able to run. */
export function suggestLinks(project: Project, files: readonly ProjectFile[]): Suggestion[] {
  const sources = new Sources(files);
  const byPair = new Map<string, Clue[]>();
  const rivals = new Map<Skill, Skill[]>();
  for (const clue of readProse(project, sources).flatMap(cluesIn)) {
    addTo(byPair, pairId(clue.first, clue.second), clue);
    if (clue.reading !== "rival") continue;
    addTo(rivals, clue.first, clue.second);
    addTo(rivals, clue.second, clue.first);
  }

  const precedence = new Precedence(project);
  const ordered = new Set<string>();
  const objection = ({ first, second }: Clue): string | undefined => {
    const precedes = (rival: Skill): boolean =>
      ordered.has(JSON.stringify([rival.name, second.name])) ||
      requiredFactsOf(second.preconditions).some(({ key }) => key === doneKey(rival.name));
    const rival = rivals.get(first)?.find(precedes);
    if (rival) return `${second.name} would need both this and its alternative, ${rival.name}`;
    const refusal = precedence.add(first, second);
    if (!refusal) ordered.add(JSON.stringify([first.name, second.name]));
    return refusal;
  };

  const suggestions = [...byPair]
    .map(([id, clues]) => ({ id, strength: clues.length, ...weigh(clues) }))
    .filter(({ clue }) => !isLinked(project, clue.first, clue.second))
    .sort((a, b) => b.margin - a.margin)
    .map(({ id, clue, margin, strength }): Suggestion => {
      const caution = margin > 0 ? objection(clue) : undefined;
      const kind = margin > 0 && caution === undefined ? "before" : "related";
      // A cross-reference belongs in the file whose text makes it.
      const isTurned = kind === "related" && clue.reading === "earlier";
      const [from, to] = isTurned ? [clue.second.name, clue.first.name] : [clue.first.name, clue.second.name];
      return {
        id,
        kind,
        from,
        to,
        quote: quoteOf(clue.sentence, clue.mention),
        place: clue.mention.place,
        strength,
        caution,
      };
    });
  const handOffs = suggestFiles(project, sources, precedence);
  const pairOf = ({ from, to }: SkillLink): string => [from, to].sort().join("\n");
  const handing = new Set(handOffs.map(pairOf));
  const mentions = suggestions.filter((link) => link.kind === "before" || !handing.has(pairOf(link)));
  return [...mentions, ...handOffs].sort(
    (a, b) => byCodePoint(a.kind, b.kind) || byCodePoint(a.from, b.from) || byCodePoint(a.to, b.to),
  );
}
