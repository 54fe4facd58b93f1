// Chooses the edges to draw while nothing is selected, so that a dense graph is never a tangle.
import { fanOf, HUB_FROM, isCrossReference, UNDRAWN_HUB_FROM } from "../diagram/crowding";
import type { Diagram, DiagramEdge } from "../diagram/diagram";
import type { EdgeShape } from "./edge-shape";
import { centreOf, distance, type PlacedNode, type Point } from "./geometry";

/** A `stub` is only the end at its card, whose line names the fact. Selecting either node draws any edge whole. */
export type Resting = "drawn" | "stub" | "hidden";

interface PlacedDiagram {
  diagram: Diagram;
  placed: ReadonlyMap<string, PlacedNode>;
  isLarge: boolean;
  shapeOf(edge: DiagramEdge): EdgeShape | undefined;
}

const LONGEST = { reference: 330, other: 560 };
const MOST_CROSSINGS = { reference: 0, suggested: 1, stated: 3 };

const turn = (a: Point, b: Point, c: Point): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

function linesCross(one: readonly Point[], other: readonly Point[]): boolean {
  return one.slice(1).some((b, i) => {
    const a = one[i] as Point;
    return other.slice(1).some((d, j) => {
      const c = other[j] as Point;
      return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
    });
  });
}

/**
 * In a compact graph, several lines of one card that read one fact share an edge. Other edges of a contract are always drawn, unless they
 * belong to a hub. Those, the suggestions and the cross-references are taken shortest first, while they stay clear.
 */
export function restingEdges(board: PlacedDiagram): (edge: DiagramEdge) => Resting {
  const { diagram, placed, isLarge, shapeOf } = board;
  const fan = fanOf(diagram);
  const lengthOf = ({ source, target }: DiagramEdge): number =>
    distance(centreOf(placed.get(source) as PlacedNode), centreOf(placed.get(target) as PlacedNode));
  const isMinor = (edge: DiagramEdge): boolean =>
    isCrossReference(edge) ||
    fan(edge).all > HUB_FROM ||
    (edge.suggestions !== undefined && diagram.isCompact === true);
  const fits = (edge: DiagramEdge): boolean =>
    fan(edge).along <= UNDRAWN_HUB_FROM &&
    lengthOf(edge) <= (isCrossReference(edge) && diagram.isCompact ? LONGEST.reference : LONGEST.other) &&
    shapeOf(edge)?.isClear === true;
  const leftOut = ({ owner }: DiagramEdge): Resting => (owner ? "stub" : "hidden");
  // Crossings are not counted where that would take a look at every edge.
  if (isLarge) return (edge) => (!isMinor(edge) || fits(edge) ? "drawn" : leftOut(edge));

  const states = new Map<DiagramEdge, Resting>();
  const pairs = new Set<string>();
  const firm = new Set(
    diagram.edges.flatMap(({ source, target, owner }) =>
      owner?.clause.role === "makes" && owner.node === target ? [] : `${source}\n${target}`,
    ),
  );
  const distinct = diagram.edges.filter((edge) => {
    if (!diagram.isCompact) return true;
    // A card that both reads and writes a fact is joined to it once: by a condition's edge, else by the effect's.
    if (edge.owner?.clause.role === "makes" && firm.has(`${edge.target}\n${edge.source}`)) {
      states.set(edge, edge.owner.node === edge.source ? "stub" : "hidden");
      return false;
    }
    const pair = `${edge.source}\n${edge.target}\n${edge.relation} ${edge.isNegative}`;
    if (pairs.has(pair)) states.set(edge, "hidden");
    return !pairs.has(pair) && pairs.add(pair);
  });
  const drawn = distinct.filter((edge) => !isMinor(edge));
  const rankOf = (edge: DiagramEdge): number =>
    isCrossReference(edge) ? (edge.suggestions ? 4 : 3) : edge.suggestions ? (fan(edge).along === 1 ? 1 : 2) : 0;
  for (const edge of distinct.filter(isMinor).sort((a, b) => rankOf(a) - rankOf(b) || lengthOf(a) - lengthOf(b))) {
    const ends = [edge.source, edge.target];
    const crosses = (other: DiagramEdge): boolean =>
      !ends.includes(other.source) &&
      !ends.includes(other.target) &&
      linesCross(shapeOf(edge)?.trace ?? [], shapeOf(other)?.trace ?? []);
    const most = MOST_CROSSINGS[isCrossReference(edge) ? "reference" : edge.suggestions ? "suggested" : "stated"];
    if (fits(edge) && drawn.filter(crosses).length <= most) drawn.push(edge);
    else states.set(edge, leftOut(edge));
  }
  return (edge) => states.get(edge) ?? "drawn";
}
