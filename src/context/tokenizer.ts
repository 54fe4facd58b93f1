export type CountTokens = (text: string) => number;

/** The tokenizer's time grows with the square of a word's length, so a very long run is counted in pieces. */
const LONG_RUN = /(\S{400}|\s{400})/u;

/** Most lines and registers of one prompt are in the next one too, so the counts of short texts are remembered. */
const LONGEST_REMEMBERED = 1000;
const MOST_REMEMBERED = 2000;

/** Loads the token counter on demand, since its vocabulary is two megabytes. */
export async function loadTokenizer(): Promise<CountTokens> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  const asPlainText = { disallowedSpecial: new Set<string>() };
  const count: CountTokens = (text) =>
    text.split(LONG_RUN).reduce((sum, piece) => sum + countTokens(piece, asPlainText), 0);
  const remembered = new Map<string, number>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return count(text);
    const known = remembered.get(text);
    if (known !== undefined) return known;
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    const tokens = count(text);
    remembered.set(text, tokens);
    return tokens;
  };
}
