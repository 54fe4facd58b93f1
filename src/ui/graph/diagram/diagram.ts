import { familyPatternsOf } from "../../../app/session/fact-list";
import {
  type Condition,
  costExpressionOf,
  doneKey,
  type Effect,
  effectLabelOf,
  familyOf,
  familyUsageOf,
  groupedKey,
  inferredEdges,
  isFileKey,
  isRule,
  labelOf,
  literalOf,
  matchesPattern,
  objectFamilyOf,
  type Project,
  perProject,
  readsOfConditions,
  readsOfEffects,
  readsOfExpression,
  type Skill,
  type StatedEdge,
  usageOf,
} from "../../../model";
import { lineCount, textWidth, wordsOf } from "./text-size";

/** One line of a skill's card. It has an edge from each fact that it reads, and one to the fact that it writes. */
export type Clause = {
  index: number;
  text: string;
  /** The fact or family that a one-line condition tests, or that is made or sensed. A rule has none. */
  key: string | undefined;
  /** Keys and families' patterns, with those that it reads through `let`. */
  reads: readonly string[];
} & (
  | { role: "needs" | "ensures"; condition: Condition; needsCall: boolean }
  | { role: "makes"; effect: Effect }
  | { role: "senses"; key: string; template: string }
  | { role: "costs"; source: string }
);

export interface DiagramNode {
  /** The kind and the name, such as `skill:deliver`. */
  id: string;
  kind: "skill" | "fact" | "entity";
  name: string;
  label: string;
  /** A skill's parameters, in lines that fit its card. */
  parameterLines?: readonly string[];
  clauses: readonly Clause[];
  width: number;
  height: number;
  /** How far down the node an edge with no clause meets it. A skill's clauses start at `headHeight`. */
  anchorY: number;
  headHeight: number;
  /** A card whose head is one line, with its status as an icon. */
  isCompact?: boolean;
  /** How many of a compact card's lines there is room for, if not for all. */
  shownRows?: number;
  /** A file that would become a fact. */
  isSuggested?: boolean;
}

export interface DiagramEdge {
  id: string;
  source: string;
  target: string;
  /** For an edge of a contract: the skill that it belongs to, and which of its clauses it is. */
  owner?: { node: string; row: number; clause: Clause };
  /** For any other edge. */
  relation?: string;
  isNegative: boolean;
  /** For an edge that is only suggested: the ids of the suggestions that would make it, and how many sentences speak for it. */
  suggestions?: readonly string[];
  strength?: number;
}

export interface Diagram {
  nodes: ReadonlyMap<string, DiagramNode>;
  edges: readonly DiagramEdge[];
  /** Whether its cards are compact, and it may leave edges undrawn to stay readable. */
  isCompact?: boolean;
}

interface DiagramOptions {
  showsFacts: boolean;
  /** The relations that are switched on. */
  relations: readonly string[];
  goalKeys: readonly string[];
}

/** Sizes are computed, not measured, so that a graph is laid out before it is drawn. graph.css uses the same figures. */
export const ROW_HEIGHT = 19;
export const RING_SIZE = 34;
export const RELATED = "RELATED";
export const SKILL_WIDTH = { least: 136, most: 220 };
export const COMPACT_WIDTH = { least: 96, most: 200 };
const COMPACT_FROM = { files: 13, rules: 8 };
const FILE_WIDTH = 150;
const FACT_WIDTH = { least: 72, most: 112 };
/** Room for the count of its members. */
const FAMILY_WIDTH = 96;
/** Room for a skill's status beside the count of its ready actions. */
const COUNTED_WIDTH = 168;
const LINE_HEIGHT = 16;

export const nodeId = (kind: DiagramNode["kind"], name: string): string => `${kind}:${name}`;

/** A family is a fact's node whose name is a pattern, such as `booking:*`. */
export const isFamilyNode = ({ kind, name }: Pick<DiagramNode, "kind" | "name">): boolean =>
  kind === "fact" && name.includes("*");

/** CtxFST's prefixes, and a file's folders, say nothing that the shape of a node does not. */
const withoutPrefix = (text: string): string =>
  text.replace(/^(NOT |UNKNOWN )?(?:entity:|state:|file:(?:\S*\/)?)(?=\S)/, "$1");

/** Fits an expression on a card's line, cutting between its words where that leaves enough of it. */
function shortened(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const room = SKILL_WIDTH.most - 32;
  if (textWidth(line, 12) <= room) return line;
  const characters = [...line.slice(0, 80)];
  while (textWidth(`${characters.join("")}…`, 12) > room) characters.pop();
  const start = characters.join("");
  const words = /\w/.test(line.charAt(start.length)) ? start.replace(/\w+$/, "") : start;
  return `${(words.length > start.length / 2 ? words : start).trimEnd()}…`;
}

const within = ({ least, most }: { least: number; most: number }, width: number): number =>
  Math.max(least, Math.min(most, width));

/** The skill that each `done:` flag stands for. */
const finishersOf = perProject(
  (project): ReadonlyMap<string, string> => new Map([...project.skills.keys()].map((name) => [doneKey(name), name])),
);

/** A `done:` flag is drawn as its skill, and a fact about objects as its family. */
export function nodeIdOfKey(project: Project, key: string): string {
  const finisher = finishersOf(project).get(key);
  return finisher === undefined ? nodeId("fact", groupedKey(project, key)) : nodeId("skill", finisher);
}

/** A key that a call fills in is written as its family, which names the node and leaves room for the value. */
function effectTextOf(effect: Effect, { parameters }: Skill): string {
  const label = effectLabelOf(parameters.length > 0 ? effect : { ...effect, key: familyOf(effect.key) });
  return effect.op === "compute" ? shortened(label) : withoutPrefix(label);
}

export const isOptionalFile = (condition: Condition): boolean =>
  isRule(condition) && condition.level === "warning" && isFileKey(labelOf(condition));

export function clausesOf(project: Project, skill: Skill): Clause[] {
  const { lets } = skill;
  const cost = costExpressionOf(skill);
  const nameOf = (key: string): string => groupedKey(project, familyOf(key));
  const namesOf = (keys: readonly string[]): string[] => [...new Set(keys.map(nameOf))];
  const textOf = (condition: Condition): string => {
    if (isOptionalFile(condition)) return `${withoutPrefix(labelOf(condition))}, if any`;
    if (isRule(condition)) return shortened(labelOf(condition));
    const finisher = finishersOf(project).get(condition.key);
    if (finisher !== undefined && condition.op === "is") return `after ${finisher}`;
    if (finisher !== undefined && condition.op === "not") return `not after ${finisher}`;
    return withoutPrefix(labelOf(condition));
  };
  const tests = (role: "needs" | "ensures", conditions: readonly Condition[]): Clause[] =>
    conditions.map((condition, index) => {
      const { keys, variables } = readsOfConditions([condition], lets);
      const key = isRule(condition) ? undefined : nameOf(condition.key);
      const needsCall = role === "ensures" || [...variables].some((name) => name !== "now");
      return { role, index, key, reads: namesOf(keys), text: textOf(condition), condition, needsCall };
    });
  return [
    ...tests("needs", skill.preconditions),
    ...tests("ensures", skill.ensures),
    ...skill.observes.map(
      (key, index): Clause => ({
        role: "senses",
        index,
        key: nameOf(key),
        template: key,
        reads: [],
        text: withoutPrefix(key),
      }),
    ),
    ...skill.postconditions.map(
      (effect, index): Clause => ({
        role: "makes",
        index,
        key: nameOf(effect.key),
        reads: namesOf(readsOfEffects([effect], lets).keys),
        text: effectTextOf(effect, skill),
        effect,
      }),
    ),
    ...(cost ? [cost] : []).map((expression): Clause => {
      const reads = namesOf(readsOfExpression(expression, lets).keys);
      const text = shortened(reads.length > 0 ? `cost from ${reads.join(", ")}` : `cost ${expression.source}`);
      return { role: "costs", index: 0, key: undefined, reads, text, source: expression.source };
    }),
  ];
}

/** A clause in full, for people. */
export function spellClause(clause: Clause): string {
  if (clause.role === "senses") return clause.template;
  if (clause.role === "costs") return clause.source;
  return clause.role === "makes" ? effectLabelOf(clause.effect) : labelOf(clause.condition);
}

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
function compacted(card: DiagramNode): DiagramNode {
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

/** A library of SKILL.md files or a set of rules for calls, of some size. Editing contracts does not change the answer. */
function suitsCompactCards({ skills }: Project): boolean {
  const all = [...skills.values()];
  const files = all.filter(({ form }) => form !== "inline" && form !== "entity").length;
  const rules = all.filter(({ match }) => match !== undefined).length;
  return files >= Math.max(COMPACT_FROM.files, all.length / 2) || rules >= Math.max(COMPACT_FROM.rules, all.length / 2);
}

function skillNode(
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
function familyLabelOf(project: Project, key: string): string | undefined {
  const label = objectFamilyOf(project, key)?.label;
  return label !== undefined && lineCount(label, 13, FACT_WIDTH.most) <= 2 ? label : undefined;
}

function placeNode(kind: "fact" | "entity", name: string, label: string): DiagramNode {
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

const isNegative = (clause: Clause): boolean =>
  ("condition" in clause && ["not", "!="].includes(clause.condition.op)) ||
  (clause.role === "makes" && (clause.effect.op === "forget" || literalOf(clause.effect) === false));

/** What the files state beside the contracts: CtxFST's edges, and the skills and nodes that a skill calls related. */
export function statedRelations(project: Project): StatedEdge[] {
  const related = [...project.skills.values()].flatMap(({ name, relatedSkills, relatedNodes }) =>
    [...relatedSkills, ...relatedNodes].map((target) => ({ source: name, target, relation: RELATED })),
  );
  return [...project.edges, ...related];
}

/** Edges for those relations whose two ends are drawn. */
export function relationEdges(
  project: Project,
  nodes: Diagram["nodes"],
  relations: readonly StatedEdge[],
): DiagramEdge[] {
  const find = (name: string): string | undefined =>
    [nodeId("skill", project.standIns.get(name) ?? name), nodeId("fact", name), nodeId("entity", name)].find((id) =>
      nodes.has(id),
    );
  const edges = new Map<string, DiagramEdge>();
  for (const { relation, ...ends } of relations) {
    const [source, target] = [find(ends.source), find(ends.target)];
    const id = `${source} ${relation} ${target}`;
    if (source && target && source !== target)
      edges.set(id, { id, source, target, relation, isNegative: relation === "BLOCKED_BY" });
  }
  return [...edges.values()];
}

/** A member that a file names has a node of its own, which is tied to its family if skills use that as a whole. */
function namedMembers(project: Project, keys: ReadonlySet<string>): StatedEdge[] {
  return [...familyUsageOf(project)].flatMap(([pattern, { madeBy, neededBy }]) =>
    [...(madeBy.length + neededBy.length > 0 && !objectFamilyOf(project, pattern) ? keys : [])]
      .filter((key) => !key.includes("*") && matchesPattern(pattern, key))
      .map((key) => {
        const [source, target] = madeBy.length > 0 ? [pattern, key] : [key, pattern];
        return { source, target, relation: madeBy.length > 0 ? "INCLUDES" : "MEMBER_OF" };
      }),
  );
}

export function diagramOf(project: Project, { showsFacts, relations, goalKeys }: DiagramOptions): Diagram {
  const finishers = finishersOf(project);
  const nodes = new Map<string, DiagramNode>();
  const add = (node: DiagramNode): unknown => nodes.set(node.id, node);
  const isCompact = suitsCompactCards(project);
  for (const skill of project.skills.values()) {
    const card = skillNode(skill, showsFacts ? clausesOf(project, skill) : []);
    add(isCompact && skill.parameters.length === 0 ? compacted(card) : card);
  }
  const named = [...usageOf(project).keys(), ...familyPatternsOf(project), ...goalKeys];
  const keys = new Set(named.map((key) => groupedKey(project, key)));
  for (const key of showsFacts ? keys : []) {
    const label = familyLabelOf(project, key) ?? project.entities.get(key)?.name ?? withoutPrefix(key);
    if (!finishers.has(key)) add(placeNode("fact", key, label));
  }
  for (const { id, name } of project.entities.values()) if (!keys.has(id)) add(placeNode("entity", id, name));

  const edges = new Map<string, DiagramEdge>();
  for (const node of nodes.values()) {
    node.clauses.forEach((clause, row) => {
      const link = (key: string, isRead: boolean): void => {
        const other = nodeIdOfKey(project, key);
        const [source, target] = isRead ? [other, node.id] : [node.id, other];
        const id = `${node.id} ${isRead && clause.role === "makes" ? "reads for" : clause.role} ${spellClause(clause)} ${other}`;
        if (!nodes.has(other) || other === node.id) return;
        const owner = { node: node.id, row, clause };
        edges.set(id, { id, source, target, owner, isNegative: key === clause.key && isNegative(clause) });
      };
      for (const key of clause.reads) link(key, true);
      if (!("condition" in clause) && clause.key !== undefined) link(clause.key, false);
    });
  }
  const implied = showsFacts ? [] : inferredEdges(project).filter(({ relation }) => relation === "LEADS_TO");
  const stated = statedRelations(project).filter(({ relation }) => relations.includes(relation));
  return {
    isCompact,
    nodes,
    edges: [
      ...edges.values(),
      ...relationEdges(project, nodes, [...implied, ...stated, ...namedMembers(project, keys)]),
    ],
  };
}

export const linkedIds = ({ edges }: Diagram): Set<string> =>
  new Set(edges.flatMap(({ source, target }) => [source, target]));

export function partOf({ nodes, edges, isCompact }: Diagram, ids: ReadonlySet<string>): Diagram {
  return {
    isCompact,
    nodes: new Map([...nodes].filter(([id]) => ids.has(id))),
    edges: edges.filter(({ source, target }) => ids.has(source) && ids.has(target)),
  };
}

export function edgesByNode({ nodes, edges }: Diagram): ReadonlyMap<string, readonly DiagramEdge[]> {
  const byNode = new Map([...nodes.keys()].map((id): [string, DiagramEdge[]] => [id, []]));
  for (const edge of edges) for (const end of [edge.source, edge.target]) byNode.get(end)?.push(edge);
  return byNode;
}

/** The size that a node will have before it has any links. */
export const newNode = (kind: "skill" | "fact", name: string): DiagramNode =>
  kind === "skill"
    ? skillNode({ name, label: name, parameters: [] }, [])
    : placeNode(kind, familyOf(name), withoutPrefix(name));
