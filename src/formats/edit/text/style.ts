import { indentOfLine, indentTo, startsLine } from "./lines";
import type { Quote, Style } from "./render";
import { type Child, type Collection, isCollection, type Range, type Span } from "./spans";

/** A Markdown header is YAML too, but its lists are usually written one item to a line. */
export type Syntax = "header" | "yaml" | "json";

export function quoteOf(text: string, range: Range | undefined): Quote {
  const first = range && range.end > range.start ? text[range.start] : "";
  return first === '"' || first === "'" ? first : "";
}

/** The quotes that all of these have. */
export function commonQuote(text: string, ranges: readonly (Range | undefined)[]): Quote {
  const quote = quoteOf(text, ranges[0]);
  return ranges.every((range) => quoteOf(text, range) === quote) ? quote : "";
}

function findChild(span: Span, fits: (child: Child, value: Collection) => boolean): Child | undefined {
  for (const child of isCollection(span) ? span.children.toReversed() : []) {
    const found = isCollection(child.value) && fits(child, child.value) ? child : findChild(child.value, fits);
    if (found) return found;
  }
  return undefined;
}

const isWordList = (_child: Child, { kind, children }: Collection): boolean =>
  kind === "list" && children[0]?.value.kind === "scalar";

/** The habits of `parent`, else of the rest of the text. */
export function styleAround(text: string, syntax: Syntax, root: Span, parent: Span): Style {
  const nearest = (fits: Parameters<typeof findChild>[1]): Child | undefined =>
    findChild(parent, fits) ?? findChild(root, fits);
  const nesting = (kind: Collection["kind"]): string | undefined => {
    const child = nearest(({ key }, value) => key !== undefined && value.kind === kind && !value.isFlow);
    return child && indentTo(text, child.value.start).slice(indentTo(text, child.start).length);
  };
  const isJson = syntax === "json";
  const siblings = isCollection(parent) ? parent.children : [];
  const first = isCollection(root) ? root.children[0] : undefined;
  const jsonUnit = isJson && first && startsLine(text, first.start) ? indentOfLine(text, first.start) : "";
  const listIndent = nesting("list");
  const unit = jsonUnit || nesting("map") || listIndent || "  ";
  const words = nearest(isWordList)?.value;
  const braces = nearest((_child, { kind, isFlow, children }) => kind === "map" && isFlow && children.length > 0);
  // One of a kind is no habit: it may only have needed its quotes.
  const keyQuote =
    siblings.length > 1
      ? commonQuote(
          text,
          siblings.map(({ key }) => key),
        )
      : "";
  return {
    isJson,
    unit,
    listIndent: listIndent ?? unit,
    flowLists: isCollection(words) ? words.isFlow : syntax !== "header",
    padding: braces && /\S/.test(text[braces.value.start + 1] ?? "") ? "" : " ",
    quote: isJson ? '"' : "",
    keyQuote: isJson ? '"' : keyQuote,
  };
}
