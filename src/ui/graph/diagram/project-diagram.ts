// Draws a project as nodes and edges.
import { familyPatternsOf } from "../../../app/session/fact-list";
import {
  familyOf,
  familyUsageOf,
  groupedKey,
  inferredEdges,
  literalOf,
  matchesPattern,
  objectFamilyOf,
  type Project,
  type StatedEdge,
  usageOf,
} from "../../../model";
import { clausesOf, spellClause, withoutPrefix } from "./clauses";
import {
  type Clause,
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  finishersOf,
  nodeId,
  nodeIdOfKey,
} from "./diagram";
import { compacted, familyLabelOf, placeNode, skillNode } from "./node-sizes";

interface DiagramOptions {
  showsFacts: boolean;
  /** The relations that are switched on. */
  relations: readonly string[];
  goalKeys: readonly string[];
}

export const RELATED = "RELATED";
const COMPACT_FROM = { files: 13, rules: 8 };
/** A library of SKILL.md files or a set of rules for calls, of some size. Editing contracts does not change the answer. */
function suitsCompactCards({ skills }: Project): boolean {
  const all = [...skills.values()];
  const files = all.filter(({ form }) => form !== "inline" && form !== "entity").length;
  const rules = all.filter(({ match }) => match !== undefined).length;
  return files >= Math.max(COMPACT_FROM.files, all.length / 2) || rules >= Math.max(COMPACT_FROM.rules, all.length / 2);
}

export const isNegative = (clause: Clause): boolean =>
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

/** The size that a node will have before it has any links. */
export const newNode = (kind: "skill" | "fact", name: string): DiagramNode =>
  kind === "skill"
    ? skillNode({ name, label: name, parameters: [] }, [])
    : placeNode(kind, familyOf(name), withoutPrefix(name));
