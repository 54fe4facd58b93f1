export type CountTokens = (text: string) => number;

/** The tokenizer's time grows with the square of a word's length, so a very long run is counted in pieces. */
const LONG_RUN = /(\S{400}|\s{400})/u;

/** The vocabulary is two megabytes, so only those who count pay for it. */
export async function loadTokenizer(): Promise<CountTokens> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  const asPlainText = { disallowedSpecial: new Set<string>() };
  return (text) => text.split(LONG_RUN).reduce((sum, piece) => sum + countTokens(piece, asPlainText), 0);
}
