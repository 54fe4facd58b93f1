import type { Suggestion } from "../../analysis";

type Quote = Suggestion["quote"];

/** Each with the spaces and marks that cling to it. Chinese and Japanese can be cut between any two characters. */
const WORD = /\s*(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|$)/gu;

/** The name, with as many whole words on each side as `fits` allows. */
export function fitQuote(quote: Quote, fits: (quote: Quote) => boolean): Quote {
  const wordsOf = (text: string): string[] => text.match(WORD)?.filter(Boolean) ?? [];
  const [lead, rest] = [wordsOf(quote.before), wordsOf(quote.after)];
  const cut = (left: number, right: number): Quote => ({
    before: left < lead.length ? `…${lead.slice(lead.length - left).join("")}` : quote.before,
    name: quote.name,
    after: right < rest.length ? `${rest.slice(0, right).join("")} …` : quote.after,
  });
  if (fits(quote)) return quote;
  let [left, right] = [0, 0];
  for (let known = -1; known < left + right; ) {
    known = left + right;
    if (left < lead.length && fits(cut(left + 1, right))) left++;
    if (right < rest.length && fits(cut(left, right + 1))) right++;
  }
  return cut(left, right);
}
