import { Composer, type CST, type Document, Lexer, LineCounter, Parser, type ScalarTag } from "yaml";
import { LIMITS } from "../../model";
import { type BatchReader, takeBatches } from "./yaml-batches";

interface Fault {
  offset: number;
  message: string;
  isTooDeep?: boolean;
}

export interface ParsedYaml {
  documents: Document.Parsed[];
  /** The first thing wrong, if anything is. */
  fault: Fault | undefined;
  lineOf(offset: number): number;
}

/** Besides the open collections, the parser's stack holds the document and the current scalar. */
const STACK_OVERHEAD = 2;

/** Most scalars are words. Tried first, this spares them the patterns of every other type, in YAML 1.1 and 1.2. */
const WORD: ScalarTag = {
  tag: "tag:yaml.org,2002:str",
  default: true,
  test: /^(?!(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$)[a-z]/i,
  resolve: (text) => text,
};

// The library's own check for repeated keys is quadratic, and would refuse the whole file for one item.
const compose = (tokens: CST.Token[], length: number): Document.Parsed[] => [
  ...new Composer({ uniqueKeys: false, customTags: (tags) => [WORD, ...tags] }).compose(tokens, true, length),
];

function faultIn(documents: readonly Document.Parsed[]): Fault | undefined {
  const error = documents.find(({ errors }) => errors.length > 0)?.errors[0];
  return error && { offset: error.pos[0], message: error.message };
}

/** The lines that the parser has passed. Nearly every offset is on the line of the one asked for before, or the next. */
export class YamlLines extends LineCounter {
  #line = 1;

  lineOf(offset: number): number {
    if (!this.#holds(offset)) this.#line++;
    if (!this.#holds(offset)) this.#line = this.linePos(offset).line;
    return this.#line;
  }

  columnOf(offset: number): number {
    return offset - (this.lineStarts[this.lineOf(offset) - 1] ?? 0) + 1;
  }

  #holds(offset: number): boolean {
    return offset < (this.lineStarts[this.#line] ?? 0) && offset >= (this.lineStarts[this.#line - 1] ?? 0);
  }
}

/**
 * Drives the parser token by token, so that deep nesting is refused before anything recurses into it. Tokens take about
 * a hundred times the room of their text, so `batches` is given the items of long blocks early, and `documents` lack them.
 */
export function parseYaml(text: string, lines = new YamlLines(), batches?: BatchReader): ParsedYaml {
  lines.addNewLine(0);
  const yaml: ParsedYaml = { documents: [], fault: undefined, lineOf: (offset) => lines.lineOf(offset) };
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  const composeBatch = (document: CST.Document): Document.Parsed | undefined => {
    const documents = compose([...tokens.filter(({ type }) => type === "directive"), document], text.length);
    yaml.fault = faultIn(documents);
    return yaml.fault ? undefined : documents[0];
  };
  let nextBatch = batches?.characters ?? Number.POSITIVE_INFINITY;
  let isStopped = false;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      // Each further token would only add an error, and a large file of them takes minutes.
      isStopped = token.type === "error";
      if (token.type === "document") nextBatch = Number.POSITIVE_INFINITY;
    }
    if (parser.stack.length > LIMITS.yamlNesting + STACK_OVERHEAD)
      return { ...yaml, fault: { offset: parser.offset, message: "", isTooDeep: true } };
    if (isStopped) break;
    if (!batches || parser.offset < nextBatch) continue;
    takeBatches(parser.stack, composeBatch, batches);
    if (yaml.fault) break;
    nextBatch = parser.offset + batches.characters;
  }
  yaml.documents = compose([...tokens, ...parser.end()], text.length);
  const fault = faultIn(yaml.documents);
  // What holds a faulty batch may itself be wrong, further up.
  if (fault && fault.offset <= (yaml.fault?.offset ?? fault.offset)) yaml.fault = fault;
  return yaml;
}
