// Skills with parameters read and write the same few facts, so their graph has no flow from left to right, and laid
// out by flow it is one tall column of cards. Here the cards go on both sides of the facts that they share.
import type { Diagram, DiagramNode } from "../diagram/diagram";

const MOST_NODES = 60;
const TRIES = 6;
const MOVES_FOR_A_NODE = 250;
/** Of the canvas in a small window. */
const ASPECT = 1.8;
const GAP = { across: 36, down: 26 };
/** In pixels of the graph's width: what one link is worth avoiding. */
const PRICE = { sameColumn: 400, passedColumn: 55, backward: 14 };

export const suitsColumns = ({ nodes }: Diagram): boolean =>
  nodes.size <= MOST_NODES &&
  [...nodes.values()].some(({ parameterLines, clauses }) => parameterLines?.length && clauses.length);

function priceOf(
  nodes: readonly DiagramNode[],
  links: readonly [number, number][],
  columns: readonly number[],
): number {
  const [widths, heights]: [number[], number[]] = [[], []];
  nodes.forEach(({ width, height }, index) => {
    const column = columns[index] as number;
    widths[column] = Math.max(widths[column] ?? 0, width + GAP.across);
    heights[column] = (heights[column] ?? 0) + height + GAP.down;
  });
  const width = widths.reduce((sum, each) => sum + each, 0);
  let price = Math.max(width, ASPECT * heights.reduce((most, each) => Math.max(most, each), 0));
  for (const [source, target] of links) {
    const span = (columns[target] as number) - (columns[source] as number);
    price +=
      span === 0 ? PRICE.sameColumn : (Math.abs(span) - 1) * PRICE.passedColumn + (span < 0 ? PRICE.backward : 0);
  }
  return price;
}

/** A column for each node, found by annealing, so that the graph is small and linked nodes are neighbours. */
export function chooseColumns(diagram: Diagram): ReadonlyMap<string, number> {
  const nodes = [...diagram.nodes.values()];
  const ids = nodes.map(({ id }) => id);
  const links = diagram.edges.map(({ source, target }): [number, number] => [ids.indexOf(source), ids.indexOf(target)]);
  // Facts take the even columns and cards the odd ones, so that no move has to wait for another.
  const pairs = Math.ceil(Math.sqrt(nodes.length / 2)) + 1;
  // Seeded, so that a graph is always laid out alike.
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const anyColumn = (index: number): number =>
    2 * Math.floor(random() * pairs) + Number(nodes[index]?.kind === "skill");
  let best = { columns: [] as number[], price: Number.POSITIVE_INFINITY };
  for (let attempt = 0; attempt < TRIES; attempt++) {
    let columns = nodes.map((_, index) => anyColumn(index));
    let price = priceOf(nodes, links, columns);
    const moves = MOVES_FOR_A_NODE * nodes.length;
    for (let move = 0; move < moves; move++) {
      const index = Math.floor(random() * nodes.length);
      const moved = columns.with(index, anyColumn(index));
      const movedPrice = priceOf(nodes, links, moved);
      const temperature = 160 * (1 - move / moves) ** 2;
      if (movedPrice < price - temperature * Math.log(random())) [columns, price] = [moved, movedPrice];
      if (price < best.price) best = { columns, price };
    }
  }
  return new Map(ids.map((id, index) => [id, best.columns[index] as number]));
}
