import {
  costData,
  type Entity,
  formatCondition,
  formatEffect,
  inferredEdges,
  type Project,
  parametersData,
  type Skill,
  type StatedEdge,
} from "../../model";
import { listOf, readFields, valuesOf } from "../syntax/collections";
import { type Field, identifier, mismatch, numeric } from "../syntax/field";
import type { Findings } from "../syntax/findings";
import { type Node, plainEntries } from "../syntax/tree";
import { graphNode } from "./ctxfst-document";
import { entityFieldsOf } from "./skill-entities";

const properties: Field<Record<string, unknown>> = {
  schema: {},
  read: (node, name, findings) =>
    node.kind === "map" ? plainEntries(node.entries) : mismatch(node, name, "a map", findings),
};

const EDGE_FIELDS = {
  source: identifier,
  target: identifier,
  relation: identifier,
  score: numeric("a number", {}, () => true),
  properties,
};

/** Fields that the workbench does not use stay on the edge, for export. */
export const statedEdge: Field<StatedEdge> = {
  schema: {},
  read(node, _name, findings) {
    if (node.kind !== "map") return mismatch(node, "an edge", "a map", findings);
    const { values, others, unsound } = readFields(node.entries, EDGE_FIELDS, findings);
    const { source, target, relation } = values;
    if (unsound.length > 0) return undefined;
    if (source && target && relation) return { ...values, source, target, relation, ...plainEntries(others) };
    return findings.error(node.line, "missing-field", "an edge needs a source, a target and a relation");
  },
};

export function readEntityGraph(
  node: Node,
  findings: Findings,
): { entities: Entity[]; edges: StatedEdge[] } | undefined {
  if (node.kind !== "map") return mismatch(node, "the graph", "a map with nodes and edges", findings);
  const { values } = readFields(node.entries, { nodes: listOf(graphNode), edges: listOf(statedEdge) }, findings);
  return { entities: valuesOf(values.nodes), edges: valuesOf(values.edges) };
}

const skillNode = (project: Project, skill: Skill): object => ({
  id: skill.name,
  name: skill.label,
  ...entityFieldsOf(project, skill),
  preconditions: skill.preconditions.map(formatCondition),
  postconditions: skill.postconditions.map(formatEffect),
  cost: costData(skill),
  ...(skill.parameters.length > 0 && { for: parametersData(skill) }),
  idempotent: skill.idempotent,
});

/** The stated edges, then those that the contracts imply. Every end of an edge is among the nodes. */
export function writeEntityGraph(project: Project): string {
  const identity = ({ source, relation, target }: StatedEdge): string => JSON.stringify([source, relation, target]);
  const stated = new Set(project.edges.map(identity));
  const edges = [...project.edges, ...inferredEdges(project).filter((edge) => !stated.has(identity(edge)))];
  const nodes = new Map<string, object>();
  for (const { id, name, type, aliases, extra } of project.entities.values()) {
    nodes.set(id, { id, name, type, aliases, ...extra });
  }
  for (const skill of project.skills.values()) nodes.set(skill.name, skillNode(project, skill));
  for (const id of edges.flatMap(({ source, target }) => [source, target])) {
    if (!nodes.has(id)) nodes.set(id, { id, name: id, type: project.standIns.has(id) ? "action" : "state" });
  }
  const meta = { entity_count: nodes.size, edge_count: edges.length };
  return `${JSON.stringify({ meta, nodes: [...nodes.values()], edges }, null, 2)}\n`;
}
