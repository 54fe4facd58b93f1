import { projectSignals } from "../../app/session/fact-list";
import type { Vocabulary } from "../../model";
import {
  COMPARISONS,
  describeValues,
  doneKey,
  type FactSpec,
  formatLiteral,
  type Project,
  specOf,
  usageOf,
} from "../../model";
import { COMPARISON_WORDS } from "../widgets/wording";

export interface Offer {
  /** Ends in a space when more must follow. */
  word: string;
  hint: string;
}

/** Each offer replaces what was typed from `from` on. */
export interface Offers {
  from: number;
  offers: Offer[];
}

const MOST_OFFERS = 50;
const CLAUSE = /^(\s*(?:(?:not|stale|unknown)\s+)?)([^\s=<>!]*)(\s*)([=<>!]*)(\s*)(.*)$/is;
const LEADING_WORDS = {
  condition: [{ word: "NOT ", hint: "is false" }],
  "trigger-condition": [
    { word: "NOT ", hint: "is false" },
    { word: "STALE ", hint: "has gone stale" },
  ],
  effect: [
    { word: "NOT ", hint: "becomes false" },
    { word: "UNKNOWN ", hint: "is forgotten" },
  ],
};
type ClauseKind = keyof typeof LEADING_WORDS;

const OPERATOR_MEANINGS: Record<string, string> = { "=": "becomes", ...COMPARISON_WORDS };

const isSwitch = ({ type }: FactSpec): boolean => type === "boolean" || type === "any";
const offersOf = (words: Iterable<string>, hint = ""): Offer[] => [...new Set(words)].map((word) => ({ word, hint }));

function matching(offers: readonly Offer[], text: string, from: number): Offers {
  const typed = text.slice(from).toLowerCase();
  const rank = ({ word }: Offer): number => (word.toLowerCase().startsWith(typed) ? 0 : 1);
  const found = offers.filter(({ word }) => word.toLowerCase().includes(typed) && word !== text.slice(from));
  return { from, offers: found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_OFFERS) };
}

function keyOffers(project: Project, takesOperator: boolean): Offer[] {
  return [...usageOf(project).keys()].map((key) => {
    const spec = specOf(project, key);
    const hint = spec.kind === "flag" ? "flag" : describeValues(spec);
    return { word: takesOperator && !isSwitch(spec) ? `${key} ` : key, hint };
  });
}

function clauseOffers(project: Project, kind: ClauseKind, text: string): Offers {
  const [, lead = "", key = "", gap = "", operator = "", pause = "", value = ""] = CLAUSE.exec(text) ?? [];
  const isBare = lead.trim() === "";
  if (gap + operator === "") {
    const unused = kind === "effect" ? [] : [...project.skills.keys()].map(doneKey);
    const done = offersOf(
      unused.filter((flag) => !usageOf(project).has(flag)),
      "has succeeded",
    );
    return matching(
      [...keyOffers(project, isBare), ...(isBare ? LEADING_WORDS[kind] : []), ...done],
      text,
      lead.length,
    );
  }
  const spec = specOf(project, key);
  if (pause + value !== "") {
    const values = operator === "" ? [] : (spec.values ?? []);
    return matching(offersOf(values.map(formatLiteral)), text, text.length - value.length);
  }
  const comparisons = spec.type === "number" || spec.type === "any" ? COMPARISONS : ["==", "!="];
  const operators = (kind === "effect" ? ["="] : comparisons).map((sign) => ({
    word: `${sign} `,
    hint: OPERATOR_MEANINGS[sign] ?? "",
  }));
  return matching(isBare ? operators : [], text, text.length - operator.length);
}

function namesIn(project: Project, vocabulary: Exclude<Vocabulary, ClauseKind>): Offer[] {
  const { skills, entities, facts, triggers } = project;
  switch (vocabulary) {
    case "key":
      return keyOffers(project, false);
    case "skill":
      return offersOf(skills.keys(), "skill");
    case "node":
      return [...entities.values()].map(({ id, name }) => ({ word: id, hint: name }));
    case "source":
      return offersOf(["user", ...[...facts.values()].flatMap(({ owners }) => owners ?? []), ...skills.keys()]);
    case "module":
      return offersOf(["llm", ...triggers.map(({ wake }) => wake)]);
    case "signal":
      return offersOf(projectSignals(project));
    default:
      return offersOf(vocabulary);
  }
}

/** What may finish or follow the text of one value. */
export function offersFor(project: Project, vocabulary: Vocabulary, text: string): Offers {
  return vocabulary === "condition" || vocabulary === "trigger-condition" || vocabulary === "effect"
    ? clauseOffers(project, vocabulary, text)
    : matching(namesIn(project, vocabulary), text, text.length - text.trimStart().length);
}
