import type { Findings } from "./findings";
import { lineAt } from "./text";
import { describeNode, isEmpty, type MapNode } from "./tree";
import { readYamlTree } from "./yaml-tree";

/** Where a Markdown file's YAML header is, as offsets into its text. */
export interface Header {
  /** The line of the opening fence. */
  line: number;
  start: number;
  /** The start of the closing fence, or the end of the text. */
  end: number;
  bodyStart: number;
  isClosed: boolean;
}

export function findHeader(text: string): Header | undefined {
  const opening = /^(\s*(?:<!--[^>]*(?:(?<!--)>[^>]*)*-->\s*)*)---[ \t]*(?:\r\n?|\n|$)/s.exec(text);
  if (!opening) return undefined;
  const start = opening[0].length;
  const fence = /(?<=[\r\n])(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$)/g;
  fence.lastIndex = start;
  const closing = fence.exec(text);
  const end = closing?.index ?? text.length;
  // Below a comment, the line is only a rule unless fields and a second fence follow.
  if (opening[1]?.trim() && !(closing && /^[\w-]+:/m.test(text.slice(start, end)))) return undefined;
  const line = lineAt(text, opening[1]?.length ?? 0);
  return { line, start, end, bodyStart: end + (closing?.[0].length ?? 0), isClosed: closing !== null };
}

export function readHeader(text: string, header: Header, findings: Findings): MapNode | undefined {
  const { line } = header;
  if (!header.isClosed) {
    return findings.error(line, "unclosed-header", "the header is never closed", "Add a line of --- after its fields.");
  }
  if (!text.startsWith("---")) {
    findings.warn(
      1,
      "late-header",
      "most loaders see no header unless --- comes first",
      "Remove what stands above it.",
    );
  }
  const node = readYamlTree(text.slice(header.start, header.end), findings, line);
  if (node === undefined || node.kind === "map") return node;
  if (isEmpty(node)) return { kind: "map", line, entries: [] };
  return findings.error(node.line, "bad-field", `the header must hold fields, but it is ${describeNode(node)}`);
}
