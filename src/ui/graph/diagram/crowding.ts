// Which edges a crowded graph can do without, in its layout and while nothing is selected.
import { addTo } from "../../../model";
import type { Diagram, DiagramEdge } from "./diagram";
import { RELATED } from "./project-diagram";

/** Past this many nodes, only those in view are in the page, and a zoomed-out view is painted. */
export const LARGE_FROM_NODES = 150;
/** A fact with more readers and writers than this is a hub. */
export const HUB_FROM = 8;
/** Past this, drawing some of a hub's edges would only suggest that the others are missing. */
export const UNDRAWN_HUB_FROM = 20;

export const isCrossReference = ({ relation }: DiagramEdge): boolean => relation === RELATED;

/** For each edge at a fact of a compact diagram: how many cards that fact is linked to in that direction, and in all. */
export function fanOf({ nodes, edges, isCompact }: Diagram): (edge: DiagramEdge) => { along: number; all: number } {
  const [onward, back] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { source, target } of isCompact ? edges : []) {
    if (nodes.get(source)?.kind === "fact") addTo(onward, source, target);
    if (nodes.get(target)?.kind === "fact") addTo(back, target, source);
  }
  const counts = new Map(
    [...onward.keys(), ...back.keys()].map((id) => {
      const [readers, writers] = [new Set(onward.get(id)), new Set(back.get(id))];
      return [id, { readers: readers.size, writers: writers.size, all: readers.size + writers.size }];
    }),
  );
  return ({ source, target }) => {
    const [read, written] = [counts.get(source), counts.get(target)];
    return { along: read?.readers ?? written?.writers ?? 0, all: (read ?? written)?.all ?? 0 };
  };
}

/** Without the cross-references, but for the strongest of those that join what would otherwise lie apart. */
export function backboneOf(diagram: Diagram): Diagram {
  const references = diagram.edges.filter(isCrossReference);
  if (references.length === 0) return diagram;
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    let root = id;
    for (let up = parents.get(root); up !== undefined; up = parents.get(root)) root = up;
    if (root !== id) parents.set(id, root);
    return root;
  };
  const joins = ({ source, target }: DiagramEdge): boolean => {
    const [a, b] = [rootOf(source), rootOf(target)];
    if (a !== b) parents.set(a, b);
    return a !== b;
  };
  const firm = diagram.edges.filter((edge) => !isCrossReference(edge));
  firm.forEach(joins);
  return {
    ...diagram,
    edges: [...firm, ...references.sort((a, b) => (b.strength ?? 1) - (a.strength ?? 1)).filter(joins)],
  };
}
