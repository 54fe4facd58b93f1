import type { Suggestion } from "../../../analysis";
import { type Diagram, type DiagramEdge, nodeId } from "./diagram";
import { newNode, RELATED } from "./project-diagram";

/** Past this many skills, finding the suggestions would hold up the first layout. They are then only listed. */
export const MOST_SKILLS_WITH_SUGGESTIONS = 600;

/** The diagram with an edge for each suggestion, and a node for each file that is not a fact yet. */
export function withSuggestions(diagram: Diagram, suggestions: readonly Suggestion[], showsFacts: boolean): Diagram {
  if (suggestions.length === 0) return diagram;
  const nodes = new Map(diagram.nodes);
  const edges = new Map<string, DiagramEdge>();
  const made = new Set(diagram.edges.map(({ source, target }) => `${source} ${target}`));
  for (const { id, kind, from, to, file, strength } of suggestions) {
    const [first, second] = [nodeId("skill", from), nodeId("skill", to)];
    if (!nodes.has(first) || !nodes.has(second)) continue;
    const link = (source: string, target: string): void => {
      const pair = `${source} ${target}`;
      const edge = edges.get(pair) ?? {
        id: `suggested ${pair}`,
        source,
        target,
        relation: kind === "related" ? RELATED : undefined,
        isNegative: false,
        strength,
      };
      if (!made.has(pair)) edges.set(pair, { ...edge, suggestions: [...(edge.suggestions ?? []), id] });
    };
    const fact = file && showsFacts && newNode("fact", file.key);
    if (fact) {
      if (!nodes.has(fact.id)) nodes.set(fact.id, { ...fact, isSuggested: true });
      link(first, fact.id);
      link(fact.id, second);
    } else link(first, second);
  }
  return { ...diagram, nodes, edges: [...diagram.edges, ...edges.values()] };
}

/** Only what the project's files state, which is all that an export should show. */
export const withoutSuggestions = (diagram: Diagram): Diagram => ({
  ...diagram,
  nodes: new Map([...diagram.nodes].filter(([, { isSuggested }]) => !isSuggested)),
  edges: diagram.edges.filter(({ suggestions }) => !suggestions),
});
