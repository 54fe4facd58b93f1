import {
  type Condition,
  doneKey,
  type Effect,
  formatCondition,
  formatEffect,
  inferredEdges,
  literalOf,
  type Project,
  perProject,
  type Skill,
  type StatedEdge,
  usageOf,
} from "../../../model";

/** One line of a skill's card. Each is the end of one edge. */
export type Clause =
  | { role: "needs"; index: number; key: string; text: string; condition: Condition }
  | { role: "makes"; index: number; key: string; text: string; effect: Effect }
  | { role: "senses"; index: number; key: string; text: string };

export interface DiagramNode {
  /** The kind and the name, such as `skill:deliver`. */
  id: string;
  kind: "skill" | "fact" | "entity";
  name: string;
  label: string;
  clauses: readonly Clause[];
  width: number;
  height: number;
  /** How far down the node an edge with no clause meets it. A skill's clauses start at `headHeight`. */
  anchorY: number;
  headHeight: number;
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
}

export interface Diagram {
  nodes: ReadonlyMap<string, DiagramNode>;
  edges: readonly DiagramEdge[];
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
const FACT_WIDTH = { least: 72, most: 112 };
const LINE_HEIGHT = 16;
const MOST_LINES = 3;

export const nodeId = (kind: DiagramNode["kind"], name: string): string => `${kind}:${name}`;

/** CtxFST's prefixes say nothing that the shape of a node does not. */
const withoutPrefix = (text: string): string => text.replace(/^(NOT |UNKNOWN )?(entity|state):(?=\S)/, "$1");

/** Text may wrap after these. */
export const wordsOf = (label: string): string[] => label.split(/(?<=[-._:/ \u2e80-\uffff])/);

export function textWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const character of text) {
    if (character >= "\u2e80" || /[mwMW@]/.test(character)) ems += 1;
    else
      ems += /[ijl.:, ]/.test(character)
        ? 0.29
        : /[ftr-]/.test(character)
          ? 0.42
          : /[A-Z]/.test(character)
            ? 0.72
            : 0.61;
  }
  return Math.ceil(ems * fontSize);
}

function lineCount(label: string, fontSize: number, width: number): number {
  let [lines, used] = [1, 0];
  for (const word of wordsOf(label)) {
    const length = textWidth(word, fontSize);
    if (used > 0 && used + length > width) [lines, used] = [lines + 1, 0];
    lines += Math.floor(length / (width + 1));
    used += length % (width + 1);
  }
  return Math.min(lines, MOST_LINES);
}

const within = ({ least, most }: { least: number; most: number }, width: number): number =>
  Math.max(least, Math.min(most, width));

/** The skill that each `done:` flag stands for. */
const finishersOf = perProject(
  (project): ReadonlyMap<string, string> => new Map([...project.skills.keys()].map((name) => [doneKey(name), name])),
);

/** A `done:` flag is drawn as its skill. */
export function nodeIdOfKey(project: Project, key: string): string {
  const finisher = finishersOf(project).get(key);
  return finisher === undefined ? nodeId("fact", key) : nodeId("skill", finisher);
}

export function clausesOf(project: Project, skill: Skill): Clause[] {
  const finishers = finishersOf(project);
  const need = (condition: Condition): string =>
    condition.op === "is" && finishers.has(condition.key)
      ? `after ${finishers.get(condition.key)}`
      : condition.op === "not" && finishers.has(condition.key)
        ? `not after ${finishers.get(condition.key)}`
        : withoutPrefix(formatCondition(condition));
  return [
    ...skill.preconditions.map(
      (condition, index): Clause => ({ role: "needs", index, key: condition.key, text: need(condition), condition }),
    ),
    ...skill.observes.map((key, index): Clause => ({ role: "senses", index, key, text: withoutPrefix(key) })),
    ...skill.postconditions.map(
      (effect, index): Clause => ({
        role: "makes",
        index,
        key: effect.key,
        text: withoutPrefix(formatEffect(effect)),
        effect,
      }),
    ),
  ];
}

function skillNode({ name, label }: Pick<Skill, "name" | "label">, clauses: readonly Clause[]): DiagramNode {
  const widest = clauses.reduce(
    (most, { text }) => Math.max(most, textWidth(text, 12) + 32),
    textWidth(label, 14) + 22,
  );
  const width = within(SKILL_WIDTH, widest);
  const headHeight = 36 + lineCount(label, 14, width - 20) * LINE_HEIGHT;
  const height = headHeight + (clauses.length > 0 ? clauses.length * ROW_HEIGHT + 6 : 0);
  return {
    id: nodeId("skill", name),
    kind: "skill",
    name,
    label,
    clauses,
    width,
    height,
    headHeight,
    anchorY: headHeight / 2,
  };
}

function placeNode(kind: "fact" | "entity", name: string, label: string): DiagramNode {
  const longestWord = wordsOf(label).reduce((most, word) => Math.max(most, textWidth(word, 13)), 0);
  const width = within(FACT_WIDTH, Math.max(longestWord, textWidth(label, 13) / 2) + 8);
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
  (clause.role === "needs" && ["not", "!="].includes(clause.condition.op)) ||
  (clause.role === "makes" && (literalOf(clause.effect) ?? false) === false);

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

export function diagramOf(project: Project, { showsFacts, relations, goalKeys }: DiagramOptions): Diagram {
  const finishers = finishersOf(project);
  const nodes = new Map<string, DiagramNode>();
  const add = (node: DiagramNode): unknown => nodes.set(node.id, node);
  for (const skill of project.skills.values()) add(skillNode(skill, showsFacts ? clausesOf(project, skill) : []));
  const keys = new Set([...usageOf(project).keys(), ...goalKeys]);
  for (const key of showsFacts ? keys : []) {
    if (!finishers.has(key)) add(placeNode("fact", key, project.entities.get(key)?.name ?? withoutPrefix(key)));
  }
  for (const { id, name } of project.entities.values()) if (!keys.has(id)) add(placeNode("entity", id, name));

  const edges = new Map<string, DiagramEdge>();
  for (const node of nodes.values()) {
    node.clauses.forEach((clause, row) => {
      const other = nodeIdOfKey(project, clause.key);
      const [source, target] = clause.role === "needs" ? [other, node.id] : [node.id, other];
      const id = `${node.id} ${clause.role} ${clause.text} ${other}`;
      if (nodes.has(other) && other !== node.id) {
        edges.set(id, { id, source, target, owner: { node: node.id, row, clause }, isNegative: isNegative(clause) });
      }
    });
  }
  const implied = showsFacts ? [] : inferredEdges(project).filter(({ relation }) => relation === "LEADS_TO");
  const stated = statedRelations(project).filter(({ relation }) => relations.includes(relation));
  return { nodes, edges: [...edges.values(), ...relationEdges(project, nodes, [...implied, ...stated])] };
}

export const linkedIds = ({ edges }: Diagram): Set<string> =>
  new Set(edges.flatMap(({ source, target }) => [source, target]));

export function partOf({ nodes, edges }: Diagram, ids: ReadonlySet<string>): Diagram {
  return {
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
  kind === "skill" ? skillNode({ name, label: name }, []) : placeNode(kind, name, withoutPrefix(name));
