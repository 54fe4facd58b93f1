import { CST, Lexer } from "yaml";

/** What YAML has beyond plain blocks of text, lists and maps. */
export type YamlExtra = "flow-seq-start" | "flow-map-start" | "anchor" | "alias" | "tag";

const EXTRAS: readonly unknown[] = ["flow-seq-start", "flow-map-start", "anchor", "alias", "tag"] satisfies YamlExtra[];

/** Each use of one, with its line from 1. */
export function findYamlExtras(text: string): { kind: YamlExtra; line: number }[] {
  if (!/[[{&*!]/.test(text)) return [];
  const found: { kind: YamlExtra; line: number }[] = [];
  let [line, isScalar] = [1, false];
  for (const lexeme of new Lexer().lex(text)) {
    const kind: CST.TokenType | null = isScalar ? null : CST.tokenType(lexeme);
    if (EXTRAS.includes(kind)) found.push({ kind: kind as YamlExtra, line });
    isScalar = kind === "scalar";
    line += lexeme.split("\n").length - 1;
  }
  return found;
}
