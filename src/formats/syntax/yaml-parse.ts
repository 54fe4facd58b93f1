import { Composer, type CST, type Document, Lexer, LineCounter, Parser } from "yaml";
import { LIMITS } from "../../model";

export interface ParsedYaml {
  source: string;
  documents: Document.Parsed[];
  /** The first thing wrong, if anything is. */
  fault: { offset: number; message: string; isTooDeep?: boolean } | undefined;
  lineOf(offset: number): number;
  columnOf(offset: number): number;
}

/** Besides the open collections, the parser's stack holds the document and the current scalar. */
const STACK_OVERHEAD = 2;

/** Drives the parser token by token, so that deep nesting is refused before anything recurses into it. */
export function parseYaml(text: string): ParsedYaml {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const lineOf = (offset: number): number => lines.linePos(offset).line;
  const columnOf = (offset: number): number => lines.linePos(offset).col;
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > LIMITS.yamlNesting + STACK_OVERHEAD) {
      const fault = { offset: parser.offset, message: "", isTooDeep: true };
      return { source: text, documents: [], fault, lineOf, columnOf };
    }
    // Each further token would only add an error, and a large file of them takes minutes.
    if (tokens.at(-1)?.type === "error") break;
  }
  // The library's own check for repeated keys is quadratic, and would refuse the whole file for one item.
  const documents = [...new Composer({ uniqueKeys: false }).compose([...tokens, ...parser.end()], true, text.length)];
  const error = documents.find(({ errors }) => errors.length > 0)?.errors[0];
  return {
    source: text,
    documents,
    fault: error && { offset: error.pos[0], message: error.message },
    lineOf,
    columnOf,
  };
}
