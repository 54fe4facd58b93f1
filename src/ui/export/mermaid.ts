import { literalOf } from "../../model";
import type { Diagram, DiagramEdge, DiagramNode } from "../graph/diagram/diagram";

/** Mermaid reads Markdown, HTML and its own syntax in labels, so all but plain characters become entity codes. */
const quoted = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} .-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;

const SHAPES: Record<DiagramNode["kind"], [string, string]> = {
  skill: ["[", "]"],
  fact: ["([", "])"],
  entity: ["{{", "}}"],
};

/** A plain `key` needs no label: the arrow says it. */
function labelOf({ owner, relation }: DiagramEdge): string | undefined {
  if (!owner) return relation;
  const { clause } = owner;
  if (clause.role === "senses") return "senses";
  const isPlain = clause.role === "needs" ? clause.condition.op === "is" : literalOf(clause.effect) === true;
  return isPlain ? undefined : clause.text;
}

export function writeMermaid({ nodes, edges }: Diagram): string {
  const ids = new Map([...nodes.keys()].map((id, index) => [id, `n${index + 1}`]));
  const boxes = [...nodes.values()].map(
    ({ id, kind, label }) => `${ids.get(id)}${SHAPES[kind][0]}${quoted(label)}${SHAPES[kind][1]}`,
  );
  const arrows = edges.map((edge) => {
    const label = labelOf(edge);
    return `${ids.get(edge.source)} ${edge.isNegative ? "-.->" : "-->"}${label ? `|${quoted(label)}|` : ""} ${ids.get(edge.target)}`;
  });
  return `flowchart LR\n${[...boxes, ...arrows].map((line) => `  ${line}\n`).join("")}`;
}
