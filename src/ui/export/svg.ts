import { type DiagramEdge, isFamilyNode } from "../graph/diagram/diagram";
import { RING_SIZE, ROW_HEIGHT } from "../graph/diagram/node-sizes";
import { withoutSuggestions } from "../graph/diagram/suggested";
import { textWidth, wordsOf } from "../graph/diagram/text-size";
import type { Board } from "../graph/layout/board";
import { boundsOf, grown, type PlacedNode } from "../graph/layout/geometry";

const MARGIN = 24;
const LINE_HEIGHT = 16;
const MARKS = { needs: "•", ensures: "=", senses: "?", makes: "→", costs: "¤" };
const [INK, SOFT_INK, EDGE, OUTLINE] = ["#1b1e2b", "#5b6177", "#7d849b", "#c4c8d6"];

/** XML cannot hold control characters at all, even escaped. */
const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

function clipped(text: string, fontSize: number, width: number): string {
  if (textWidth(text, fontSize) <= width) return text;
  const characters = [...text].slice(0, width);
  while (characters.length > 0 && textWidth(`${characters.join("")}…`, fontSize) > width) characters.pop();
  return `${characters.join("")}…`;
}

function wrapped(label: string, fontSize: number, width: number, mostLines: number): string[] {
  const lines = [""];
  for (const word of wordsOf(label)) {
    const last = lines.pop() ?? "";
    const fits = last === "" || lines.length + 1 >= mostLines || textWidth(last + word, fontSize) <= width;
    lines.push(...(fits ? [last + word] : [last, word]));
  }
  return lines.map((line) => clipped(line, fontSize, width));
}

const text = (x: number, y: number, content: string, attributes: string): string =>
  `<text x="${x}" y="${y}" ${attributes}>${escaped(content)}</text>`;

function card({ node, x, y, width, height }: PlacedNode): string[] {
  const { parameterLines = [] } = node;
  const room = Math.floor((node.headHeight - (node.isCompact ? 14 : 20)) / LINE_HEIGHT) - parameterLines.length;
  const lines = wrapped(node.label, 14, width - 20, room);
  const top = y + (node.headHeight - (lines.length + parameterLines.length) * LINE_HEIGHT) / 2 + 13;
  const clauses = node.clauses
    .slice(0, node.shownRows)
    .map(({ role, text: clause }, row) =>
      text(
        x + 9,
        y + node.headHeight + 16 + row * ROW_HEIGHT,
        `${MARKS[role]} ${clipped(clause, 12, width - 30)}`,
        `font-size="12" fill="${role === "needs" ? INK : SOFT_INK}"`,
      ),
    );
  return [
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="10" fill="#fff" stroke="${OUTLINE}"/>`,
    ...lines.map((line, index) => text(x + 10, top + index * LINE_HEIGHT, line, 'font-size="14" font-weight="600"')),
    ...parameterLines.map((line, index) =>
      text(
        x + 10,
        top + (lines.length + index) * LINE_HEIGHT,
        clipped(line, 12, width - 20),
        `font-size="12" fill="${SOFT_INK}"`,
      ),
    ),
    ...(clauses.length > 0
      ? [`<path d="M${x} ${y + node.headHeight}h${width}" stroke="${OUTLINE}"/>`, ...clauses]
      : []),
  ];
}

function ring({ node, x, y, width }: PlacedNode): string[] {
  const [centre, radius] = [x + width / 2, RING_SIZE / 2 - 2];
  const corners = node.kind === "fact" ? radius : 4;
  const behind = `<circle cx="${centre + 4}" cy="${y + radius - 1}" r="${radius}" fill="#fff" stroke="${OUTLINE}" stroke-width="2"/>`;
  return [
    ...(isFamilyNode(node) ? [behind] : []),
    `<rect x="${centre - radius}" y="${y + 2}" width="${2 * radius}" height="${2 * radius}" rx="${corners}" fill="#fff" stroke="${EDGE}" stroke-width="2"/>`,
    ...wrapped(node.label, 13, width, 4).map((line, index) =>
      text(centre, y + RING_SIZE + 16 + index * LINE_HEIGHT, line, 'font-size="13" text-anchor="middle"'),
    ),
  ];
}

function arrow(board: Board, edge: DiagramEdge): string[] {
  const shape = board.shapeOf(edge);
  if (!shape) return [];
  return [
    `<path d="${shape.line}" fill="none" stroke="${EDGE}" stroke-width="1.4"${edge.isNegative ? ' stroke-dasharray="5 3"' : ""}/>`,
    `<path d="${shape.head}" fill="${edge.isNegative ? "#fff" : EDGE}" stroke="${EDGE}"/>`,
    ...(edge.relation
      ? [
          text(
            shape.middle.x,
            shape.middle.y - 5,
            edge.relation,
            `font-size="10" text-anchor="middle" fill="${SOFT_INK}"`,
          ),
        ]
      : []),
  ];
}

/** The map as it is arranged on screen, in plain shapes and text that any viewer can show. */
export function writeSvg(board: Board): string {
  const { nodes, edges } = withoutSuggestions(board.diagram);
  const turns = edges
    .flatMap((edge) => board.shapeOf(edge)?.trace ?? [])
    .map((point) => ({ ...point, width: 0, height: 0 }));
  const { x, y, width, height } = grown(boundsOf([board.bounds, ...turns]), MARGIN);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}" font-family="Inter, Helvetica, Arial, sans-serif" fill="${INK}">`,
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="#fff"/>`,
    ...edges.flatMap((edge) => arrow(board, edge)),
    ...[...board.placed.values()]
      .filter(({ node }) => nodes.has(node.id))
      .map(
        (placed) =>
          `<g><title>${escaped(placed.node.name)}</title>${(placed.node.kind === "skill" ? card : ring)(placed).join("")}</g>`,
      ),
    "</svg>\n",
  ].join("\n");
}
