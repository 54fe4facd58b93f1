import type { ReactNode } from "react";
import render, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { hitsIn } from "../widgets/hits";
import "../widgets/marked.css";

/** Of the tree that the library renders. */
interface Node {
  type: string;
  value?: string;
  tagName?: string;
  properties?: object;
  children?: Node[];
}

/** Parsing takes more than linear time on some texts. */
const LONGEST_MARKDOWN = 50_000;

/** A table, struck text, a task, a footnote or a bare address. Looking for them is much of the time of parsing. */
const GITHUB_SYNTAX = /\||~~|\[[\sx^]|www\.|https?:|@|:-|-:/i;

const Heading = ({ children }: { children?: ReactNode }): ReactNode => <p className="heading">{children}</p>;

/** A recording is someone else's text: it loads nothing, leads only to the web, and adds no headings or controls. */
const COMPONENTS: Components = {
  a: ({ href = "", children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <span title={href}>{children}</span>
    ),
  img: ({ alt, src }) => <span className="muted" title={src}>{`[image${alt ? `: ${alt}` : ""}]`}</span>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  th: ({ children, style }) => (children ? <th style={style}>{children}</th> : <td />),
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((name) => [name, Heading])),
};

/** The library leaves a block of HTML as bare text, whose lines would run together. */
const htmlAsParagraphs = () => (tree: Node) => {
  tree.children = tree.children?.map((node) =>
    node.type === "html" ? { type: "paragraph", children: [{ type: "text", value: node.value }] } : node,
  );
};

/** Marks the hits in a tree, and counts them. */
function markHits(parent: Node, sought: string): number {
  let count = 0;
  parent.children = parent.children?.flatMap((node): Node[] => {
    const { value } = node;
    if (value === undefined) {
      count += markHits(node, sought);
      return [node];
    }
    let done = 0;
    const parts = hitsIn(value, sought).flatMap(([start, end]) => {
      const [before, hit] = [value.slice(done, start), value.slice(start, end)].map((text) => ({
        type: "text",
        value: text,
      }));
      done = end;
      count++;
      return [
        before,
        { type: "element", tagName: "mark", properties: { className: ["hit"] }, children: [hit] },
      ] as Node[];
    });
    return [...parts, { type: "text", value: value.slice(done) }];
  });
  return count;
}

/** Raw HTML stays text. Undefined if the text cannot be rendered, or if rendering would hide all its hits. */
export function renderMarkdown(text: string, sought: string): ReactNode {
  if (text.length > LONGEST_MARKDOWN) return undefined;
  let isHitHidden = hitsIn(text, sought).length > 0;
  const marking = () => (tree: Node) => {
    isHitHidden = markHits(tree, sought) === 0;
  };
  try {
    const rendered = render({
      children: text,
      components: COMPONENTS,
      remarkPlugins: GITHUB_SYNTAX.test(text)
        ? [[remarkGfm, { singleTilde: false }], htmlAsParagraphs]
        : [htmlAsParagraphs],
      rehypePlugins: isHitHidden ? [marking] : [],
    });
    return isHitHidden ? undefined : <div className="markdown">{rendered}</div>;
  } catch (error) {
    // Thousands of nested quotes or lists overflow the stack.
    if (error instanceof RangeError || (error as Error).name === "InternalError") return undefined;
    throw error;
  }
}
