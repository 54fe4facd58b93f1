import { isFileKey, objectFamilyOf, type Project, type Skill } from "../../../model";
import { type Clause, type DiagramNode, isFamilyNode, nodeId } from "./diagram";
import { lineCount, textWidth, wordsOf } from "./text-size";

/** Sizes are computed, not measured, so that a graph is laid out before it is drawn. graph.css uses the same figures. */
export const ROW_HEIGHT = 19;
export const RING_SIZE = 34;
export const SKILL_WIDTH = { least: 136, most: 220 };
export const COMPACT_WIDTH = { least: 96, most: 200 };
const FILE_WIDTH = 150;
const FACT_WIDTH = { least: 72, most: 112 };
/** Room for the count of its members. */
const FAMILY_WIDTH = 96;
/** Room for a skill's status beside the count of its ready actions. */
const COUNTED_WIDTH = 168;
const LINE_HEIGHT = 16;

const within = ({ least, most }: { least: number; most: number }, width: number): number =>
  Math.max(least, Math.min(most, width));

/** As many on a line as fit. */
function packed(items: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const joined = `${lines.at(-1)} ${item}`;
    if (lines.length > 0 && textWidth(joined, 12) <= width) lines[lines.length - 1] = joined;
    else lines.push(item);
  }
  return lines;
}

export const cardHeight = (headHeight: number, rows: number): number =>
  headHeight + (rows > 0 ? rows * ROW_HEIGHT + 6 : 0);

/** Many such cards share the canvas, so its lines are cut to a modest width, and a file's name does not widen it. */
export function compacted(card: DiagramNode): DiagramNode {
  const { label, clauses } = card;
  const lines = clauses.map(({ text, key, reads }) =>
    isFileKey(key ?? reads[0] ?? "") ? 0 : Math.min(176, textWidth(text, 12) + 32),
  );
  const width = within(COMPACT_WIDTH, Math.max(textWidth(label, 14) + 40, ...lines));
  const headHeight = 14 + lineCount(label, 14, width - 34) * LINE_HEIGHT;
  return {
    ...card,
    isCompact: true,
    width,
    headHeight,
    height: cardHeight(headHeight, clauses.length),
    anchorY: headHeight / 2,
  };
}

export function skillNode(
  { name, label, parameters }: Pick<Skill, "name" | "label" | "parameters">,
  clauses: readonly Clause[],
): DiagramNode {
  const items = parameters.map(({ name, kind, values }) =>
    name === kind ? name : `${name}: ${kind ?? values.join(" | ")}`,
  );
  const widest = clauses.reduce(
    (most, { text }) => Math.max(most, textWidth(text, 12) + 32),
    Math.max(
      textWidth(label, 14) + 22,
      ...items.map((item) => Math.max(COUNTED_WIDTH, textWidth(`(${item})`, 12) + 22)),
    ),
  );
  const width = within(SKILL_WIDTH, widest);
  const parameterLines = packed(
    items.map((item, index) => `${index === 0 ? "(" : ""}${item}${index === items.length - 1 ? ")" : ","}`),
    width - 20,
  );
  const headHeight = 36 + (lineCount(label, 14, width - 20) + parameterLines.length) * LINE_HEIGHT;
  const height = cardHeight(headHeight, clauses.length);
  return {
    id: nodeId("skill", name),
    kind: "skill",
    name,
    label,
    parameterLines,
    clauses,
    width,
    height,
    headHeight,
    anchorY: headHeight / 2,
  };
}

/** A family about objects shows its kinds, if they fit on two lines. */
export function familyLabelOf(project: Project, key: string): string | undefined {
  const label = objectFamilyOf(project, key)?.label;
  return label !== undefined && lineCount(label, 13, FACT_WIDTH.most) <= 2 ? label : undefined;
}

export function placeNode(kind: "fact" | "entity", name: string, label: string): DiagramNode {
  const longestWord = wordsOf(label).reduce((most, word) => Math.max(most, textWidth(word, 13)), 0);
  const least = isFamilyNode({ kind, name }) ? FAMILY_WIDTH : 0;
  const width = isFileKey(name)
    ? within({ ...FACT_WIDTH, most: FILE_WIDTH }, textWidth(label, 13) + 8)
    : within(FACT_WIDTH, Math.max(least, Math.max(longestWord, textWidth(label, 13) / 2) + 8));
  const height = RING_SIZE + 4 + (lineCount(label, 13, width) + 1) * LINE_HEIGHT;
  return {
    id: nodeId(kind, name),
    kind,
    name,
    label,
    clauses: [],
    width,
    height,
    headHeight: 0,
    anchorY: RING_SIZE / 2,
  };
}
