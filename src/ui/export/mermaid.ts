import { literalOf } from "../../model";
import { type Diagram, type DiagramEdge, type DiagramNode, isFamilyNode } from "../graph/diagram/diagram";
import { withoutSuggestions } from "../graph/diagram/suggested";

/** Mermaid reads Markdown, HTML and its own syntax in labels, so all but plain characters become entity codes. */
const quoted = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} .-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;

const SHAPES: Record<DiagramNode["kind"] | "family", [string, string]> = {
  skill: ["[", "]"],
  fact: ["([", "])"],
  family: ["[(", ")]"],
  entity: ["{{", "}}"],
};

/** A plain `key` needs no label: the arrow says it. */
function labelOf({ owner, relation, target }: DiagramEdge): string | undefined {
  if (!owner) return relation;
  const { clause } = owner;
  if (clause.role === "senses") return "senses";
  if (clause.role === "costs") return "read for the cost";
  if (clause.role === "ensures") return `ensures ${clause.text}`;
  if (clause.role === "makes" && target === owner.node) return `read for ${clause.key}`;
  const isPlain = clause.role === "makes" ? literalOf(clause.effect) === true : clause.condition.op === "is";
  return isPlain ? undefined : clause.text;
}

export function writeMermaid(diagram: Diagram): string {
  const { nodes, edges } = withoutSuggestions(diagram);
  const ids = new Map([...nodes.keys()].map((id, index) => [id, `n${index + 1}`]));
  const boxes = [...nodes.values()].map((node) => {
    const [open, close] = SHAPES[isFamilyNode(node) ? "family" : node.kind];
    return `${ids.get(node.id)}${open}${quoted(node.label)}${close}`;
  });
  const arrows = edges.map((edge) => {
    const label = labelOf(edge);
    return `${ids.get(edge.source)} ${edge.isNegative ? "-.->" : "-->"}${label ? `|${quoted(label)}|` : ""} ${ids.get(edge.target)}`;
  });
  return `flowchart LR\n${[...boxes, ...arrows].map((line) => `  ${line}\n`).join("")}`;
}
