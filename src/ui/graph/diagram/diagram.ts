import { type Condition, doneKey, type Effect, groupedKey, type Project, perProject } from "../../../model";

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

export const nodeId = (kind: DiagramNode["kind"], name: string): string => `${kind}:${name}`;

/** A family is a fact's node whose name is a pattern, such as `booking:*`. */
export const isFamilyNode = ({ kind, name }: Pick<DiagramNode, "kind" | "name">): boolean =>
  kind === "fact" && name.includes("*");

/** The skill that each `done:` flag stands for. */
export const finishersOf = perProject(
  (project): ReadonlyMap<string, string> => new Map([...project.skills.keys()].map((name) => [doneKey(name), name])),
);

/** A `done:` flag is drawn as its skill, and a fact about objects as its family. */
export function nodeIdOfKey(project: Project, key: string): string {
  const finisher = finishersOf(project).get(key);
  return finisher === undefined ? nodeId("fact", groupedKey(project, key)) : nodeId("skill", finisher);
}

export function linkedIds({ edges }: Diagram): Set<string> {
  const ids = new Set<string>();
  for (const { source, target } of edges) ids.add(source).add(target);
  return ids;
}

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
