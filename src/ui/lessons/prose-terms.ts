import type { Translation } from "../widgets/glossary";
import { TERM_IDS, type TermId, termOf } from "../widgets/terms";

/** In prose these are more often everyday words. */
const EVERYDAY: readonly TermId[] = ["live", "share", "assumes", "refreshes", "outcome", "tick", "window", "cost"];
const EVERYDAY_IN_ENGLISH: readonly TermId[] = [...EVERYDAY, "machine", "cycle"];
const EVERYDAY_IN_CHINESE: readonly TermId[] = [...EVERYDAY, "layer", "finding", "expectation"];

export type Stretch = string | { term: TermId; text: string };

/** Gives what splits a text at its terms. It remembers them, so that only the first use of each is split off. */
export function firstUses(translation: Translation | undefined): (text: string) => Stretch[] {
  const english = TERM_IDS.filter((id) => !EVERYDAY_IN_ENGLISH.includes(id)).map((id) => id.replace("-", "[- ]"));
  const chinese = new Map(
    TERM_IDS.flatMap((id) => (translation && !EVERYDAY_IN_CHINESE.includes(id) ? [[translation[id][0], id]] : [])),
  );
  const longestFirst = [...chinese.keys()].sort((a, b) => b.length - a.length);
  const whole = `(?<![\\w.-])(?:${english.join("|")})s?(?![\\w-]|\\.\\w)`;
  const pattern = new RegExp(`(${[whole, ...longestFirst].join("|")})`, "i");
  const seen = new Set<TermId>();
  return (text) =>
    text.split(pattern).map((part, index) => {
      const term = index % 2 === 1 ? (chinese.get(part) ?? termOf(part)) : undefined;
      if (!term || seen.has(term)) return part;
      seen.add(term);
      return { term, text: part };
    });
}
