import { LANGUAGES, type Language, type Wording } from "../model";

/** The first of a browser's languages that lessons come in, or English. */
export function bestLanguage(wanted: readonly string[]): Language {
  const tag = wanted.find((each) => /^(en|zh|yue)\b/i.test(each));
  if (tag === undefined || /^en/i.test(tag)) return "en";
  return !/-hans\b/i.test(tag) && /^yue|-(hant|tw|hk|mo)\b/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

/** The words, and the language that they turned out to be in. A reader of Chinese gets the other script before English. */
export function inLanguage(wording: Wording, wanted: Language): { text: string; language: Language } {
  const order = [wanted, ...(wanted === "en" ? LANGUAGES : LANGUAGES.toReversed())];
  const language = order.find((each) => wording[each] !== undefined) ?? wanted;
  return { text: wording[language]?.trim() ?? "", language };
}
