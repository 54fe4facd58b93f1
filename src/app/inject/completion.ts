import { describeValues, formatLiteral, type Project, specOf } from "../../model";
import type { World } from "../../world";
import { likelySources, listedKeys, projectSignals } from "../session/fact-list";
import { isEquals, takeHead, wordsOf } from "./line";

interface Offer {
  word: string;
  hint: string;
}

/** `line` is the whole line once the word is taken. */
interface Completion extends Offer {
  line: string;
}

const MOST_COMPLETIONS = 6;
const VERBS: Offer[] = [
  { word: "NOT", hint: "report a fact as false" },
  { word: "infer", hint: "a guess, not an observation" },
  { word: "retract", hint: "forget every report" },
  { word: "signal", hint: "for machines and triggers" },
];

const offersOf = (words: readonly string[], hint: string): Offer[] => words.map((word) => ({ word, hint }));

function keyOffers(project: Project, facts: World["facts"], typed: string, takesValue: boolean): Offer[] {
  const keys = listedKeys(project, facts).filter((key) => key.toLowerCase().includes(typed));
  const leading = keys.filter((key) => key.toLowerCase().startsWith(typed));
  return [...new Set([...leading.slice(0, MOST_COMPLETIONS), ...keys.slice(0, MOST_COMPLETIONS)])]
    .map((key) => ({ key, spec: specOf(project, key) }))
    .filter(({ spec }) => spec.kind !== "machine")
    .map(({ key, spec }) => ({
      word: takesValue ? `${key} =` : key,
      hint: spec.kind === "flag" && spec.type !== "number" ? "a flag" : describeValues(spec),
    }));
}

function offersAfter(project: Project, facts: World["facts"], words: string[], typed: string): Offer[] {
  const isStart = words.length === 0;
  const { type, subject, value, awaitsValue } = takeHead(words);
  const isReport = type === "observe" || type === "infer";
  if (subject === "") {
    if (type === "signal") return offersOf(projectSignals(project).map(formatLiteral), "signal");
    return [...keyOffers(project, facts, typed, isReport && value === ""), ...(isStart ? VERBS : [])];
  }
  const { values, kind, type: valueType } = specOf(project, subject);
  if (awaitsValue)
    return offersOf(
      (values ?? (kind === "flag" && valueType !== "number" ? [true, false] : [])).map(formatLiteral),
      "value",
    );
  if (words.at(-1) === "from") return offersOf(likelySources(project, facts, subject).map(formatLiteral), "source");
  if (words.at(-1) === "for") return offersOf(["10s", "1m", "1h"], "lifetime");
  if (/\d[a-z]+$/.test(words.at(-1) ?? "") && !["from", "for"].includes(words.at(-2) ?? "")) {
    return offersOf(["ago"], "arrives late");
  }
  const hasConfidence = words.some((word) => /^[\d.]+%?$/.test(word));
  return [
    isReport && !hasConfidence && { word: "0.9", hint: "confidence" },
    !words.includes("from") && { word: "from", hint: "who reports it" },
    isReport && !words.includes("ago") && { word: "5s ago", hint: "arrives late" },
    isReport && !words.includes("for") && { word: "for", hint: "its own lifetime" },
  ].filter((offer) => offer !== false);
}

/** What may come next at the end of a line, or finish the word that is being typed there. */
export function completeInjectLine(project: Project, facts: World["facts"], line: string): Completion[] {
  const words = wordsOf(line);
  const partial = /\s$/.test(line) || isEquals(words.at(-1)) ? "" : (words.pop() ?? "");
  const stem = line.slice(0, line.length - partial.length).replace(/=$/, "= ");
  const typed = partial.toLowerCase();
  const offers = offersAfter(project, facts, words, typed);
  if (offers.some(({ word }) => word === partial)) return [];
  const rank = ({ word }: Offer): number => (word.toLowerCase().startsWith(typed) ? 0 : 1);
  return offers
    .filter(({ word }) => word.toLowerCase().includes(typed))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_COMPLETIONS)
    .map((offer) => ({ ...offer, line: `${stem}${offer.word} ` }));
}
