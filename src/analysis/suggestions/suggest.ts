import {
  addTo,
  byCodePoint,
  doneKey,
  keysOf,
  type Place,
  type Project,
  type ProjectFile,
  requiredFactsOf,
  type Skill,
} from "../../model";
import { Sources } from "../sources";
import { supplyOf } from "../supply";
import { Precedence, type SkillLink } from "./links";
import { type MentionRole, roleOfMention } from "./mention-role";
import { type Mention, type Prose, readProse } from "./mentions";
import type { Sentence } from "./sentences";

export interface Suggestion extends SkillLink {
  /** The same for a pair of skills whatever the kind and direction, and across edits. */
  id: string;
  /** The sentence, cut at the name that it is quoted for. */
  quote: { before: string; name: string; after: string };
  place: Place;
  /** Why wording that reads as an order is offered only as related. */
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

function quoteOf({ sentence: { text, heading }, mention: { start, end } }: Clue): Suggestion["quote"] {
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
    keysOf(from.preconditions, from.lets).includes(doneKey(to.name)) ||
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

/** Links that the skills' own text speaks for, orders first. Accepting all of them leaves every skill able to run. */
export function suggestLinks(project: Project, files: readonly ProjectFile[]): Suggestion[] {
  const byPair = new Map<string, Clue[]>();
  const rivals = new Map<Skill, Skill[]>();
  for (const clue of readProse(project, new Sources(files)).flatMap(cluesIn)) {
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
    .map(([id, clues]) => ({ id, ...weigh(clues) }))
    .filter(({ clue }) => !isLinked(project, clue.first, clue.second))
    .sort((a, b) => b.margin - a.margin)
    .map(({ id, clue, margin }): Suggestion => {
      const caution = margin > 0 ? objection(clue) : undefined;
      const kind = margin > 0 && caution === undefined ? "before" : "related";
      // A cross-reference belongs in the file whose text makes it.
      const isTurned = kind === "related" && clue.reading === "earlier";
      const [from, to] = isTurned ? [clue.second.name, clue.first.name] : [clue.first.name, clue.second.name];
      return { id, kind, from, to, quote: quoteOf(clue), place: clue.mention.place, caution };
    });
  return suggestions.sort(
    (a, b) => byCodePoint(a.kind, b.kind) || byCodePoint(a.from, b.from) || byCodePoint(a.to, b.to),
  );
}
