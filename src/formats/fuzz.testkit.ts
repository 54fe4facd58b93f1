import fc from "fast-check";

const PIECES = [
  ..."\n\r\t :-,#[]{}\"'!&*?|>%@`\\\0\uFEFF水",
  "---\n",
  "<<: ",
  "!!set ",
  "!!omap ",
  "!!binary ",
  ".nan",
  "1e999",
  "null",
  "__proto__",
  "&a ",
  "*a ",
];

/** The sample with a few stretches replaced by pieces of syntax. */
export const damaged = (sample: string, ownPieces: readonly string[] = []): fc.Arbitrary<string> =>
  fc
    .array(fc.tuple(fc.nat(sample.length), fc.nat(8), fc.constantFrom(...PIECES, ...ownPieces)), {
      minLength: 1,
      maxLength: 4,
    })
    .map((edits) => edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), sample));
