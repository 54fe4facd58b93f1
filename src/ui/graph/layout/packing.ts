// A library of skills, or many rules round a few facts, has no flow from left to right, and laid out in layers it is
// too tall to read. Here it is packed into the shape of the canvas, with linked nodes side by side.
import { fanOf, HUB_FROM, isCrossReference, UNDRAWN_HUB_FROM } from "../diagram/crowding";
import type { Diagram } from "../diagram/diagram";
import type { Point } from "./geometry";

/** Of the canvas in Design. */
const ASPECT = 1.33;
/** The gap down leaves a card room to gain a line. */
const GAP = { across: 44, down: 30 };
/** Spreading stops short of the zoom buttons. */
const SPREAD_ASPECT = 1.15;
const MOST_SPREAD = 70;
/** Nodes and links looked at in all, which keeps the search to a fraction of a second. */
const EFFORT = 24_000_000;
const MOVES_FOR_A_NODE = 2500;

interface Tie {
  source: number;
  target: number;
  weight: number;
  /** Whether it should point to the right, and whether it can only join two columns side by side. */
  isDirected: boolean;
  isContract: boolean;
  /** A contract that puts one skill after another, which misleads if it points left. */
  isOrder: boolean;
}

/** One for each pair of nodes. A hub's many ties count for less, and so do those of a skill that names many others. */
function tiesOf(diagram: Diagram): Tie[] {
  const indexes = new Map([...diagram.nodes.keys()].map((id, index) => [id, index]));
  const fan = fanOf(diagram);
  const degrees = new Map<string, number>();
  for (const { source, target } of diagram.edges)
    for (const id of [source, target]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const ties = new Map<string, Tie>();
  for (const edge of diagram.edges) {
    const [source = 0, target = 0] = [indexes.get(edge.source), indexes.get(edge.target)];
    const { along, all } = fan(edge);
    if (along > UNDRAWN_HUB_FROM) continue;
    const least = Math.min(degrees.get(edge.source) ?? 1, degrees.get(edge.target) ?? 1);
    const isReference = isCrossReference(edge);
    const weight = isReference ? Math.min(edge.strength ?? 1, 4) / least : all > HUB_FROM && along > 1 ? 1 : 2;
    const isDirected = !isReference && (all <= HUB_FROM || along === 1);
    const id = `${Math.min(source, target)} ${Math.max(source, target)}`;
    const isContract = edge.owner !== undefined;
    const isOrder = isContract && [edge.source, edge.target].every((end) => diagram.nodes.get(end)?.kind === "skill");
    if (weight > (ties.get(id)?.weight ?? 0)) ties.set(id, { source, target, weight, isDirected, isContract, isOrder });
  }
  return [...ties.values()];
}

/** Columns of nodes, found by annealing. Seeded, so that a graph is always laid out alike. */
export function packNodes(diagram: Diagram): Map<string, Point> {
  const nodes = [...diagram.nodes.values()];
  const ties = tiesOf(diagram);
  const widths = Float64Array.from(nodes, ({ width }) => width);
  const heights = Float64Array.from(nodes, ({ height }) => height + GAP.down);
  const [xs, ys, columnOf] = [
    new Float64Array(nodes.length),
    new Float64Array(nodes.length),
    new Int32Array(nodes.length),
  ];
  const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);
  const pitch = sum(widths) / nodes.length + GAP.across;
  const count = Math.ceil(Math.sqrt((sum(heights) * ASPECT) / pitch)) + 1;
  const columns = Array.from({ length: count }, (_, column) =>
    [...nodes.keys()].filter((index) => index % count === column),
  );
  // What a pixel of the whole picture's size is worth, against a pixel of one tie.
  const sizePrice = 0.35 * sum(ties.map(({ weight }) => weight)) + 2;

  /** Puts each node's centre in `xs` and `ys`, and gives the price of the picture. */
  function measure(): number {
    let [left, tallest, unevenness, place] = [0, 0, 0, 0];
    for (const column of columns) {
      let [width, height] = [0, 0];
      for (const index of column) {
        width = Math.max(width, widths[index] as number);
        height += heights[index] as number;
      }
      let top = -height / 2;
      for (const index of column) {
        xs[index] = left + width / 2;
        ys[index] = top + (heights[index] as number) / 2;
        columnOf[index] = place;
        top += heights[index] as number;
      }
      if (column.length > 0) place++;
      left += column.length > 0 ? width + GAP.across : 0;
      tallest = Math.max(tallest, height);
      unevenness += height * height;
    }
    let price = sizePrice * (Math.max(left, ASPECT * tallest) + 0.1 * Math.sqrt(unevenness));
    for (const { source, target, weight, isDirected, isContract, isOrder } of ties) {
      const [dx, dy] = [
        (xs[target] as number) - (xs[source] as number),
        (ys[target] as number) - (ys[source] as number),
      ];
      const span = (columnOf[target] as number) - (columnOf[source] as number);
      // A line down a column passes through the cards between its ends.
      const isBlocked = span === 0 ? isContract || Math.abs(dy) > 100 : Math.abs(span) > 1;
      price +=
        weight *
        (Math.sqrt(0.4 * dx * dx + dy * dy) +
          (isBlocked ? (span === 0 && isContract ? 320 : 140) : 0) +
          (isDirected && span < 1 ? (isOrder ? 600 : span < 0 || dy < 0 ? 120 : 50) : 0));
    }
    return price;
  }

  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const below = (limit: number): number => Math.floor(random() * limit);
  const moves = Math.min(MOVES_FOR_A_NODE * nodes.length, EFFORT / (nodes.length + ties.length));
  let price = measure();
  for (let move = 0; move < moves; move++) {
    const [from, to] = [columns[below(count)] as number[], columns[below(count)] as number[]];
    if (from.length === 0) continue;
    const isSwap = to.length > 0 && random() < 0.7;
    const [i, j] = [below(from.length), below(to.length + Number(!isSwap && from !== to))];
    const swap = (): unknown => ([from[i], to[j]] = [to[j] as number, from[i] as number]);
    if (isSwap) swap();
    else to.splice(j, 0, ...from.splice(i, 1));
    const moved = measure();
    const temperature = 400 * 0.01 ** (move / moves);
    if (moved < price - temperature * Math.log(random())) price = moved;
    else if (isSwap) swap();
    else from.splice(i, 0, ...to.splice(j, 1));
  }
  measure();
  // Width to spare goes between the columns, which makes their edges less steep.
  const width = Math.max(...xs) + pitch / 2;
  const spare = SPREAD_ASPECT * (Math.max(...ys) - Math.min(...ys) + sum(heights) / nodes.length) - width;
  const spread = Math.max(0, Math.min(MOST_SPREAD, spare / Math.max(1, ...columnOf)));
  const top = Math.min(...nodes.map(({ height }, index) => (ys[index] as number) - height / 2));
  return new Map(
    nodes.map(({ id, width, height }, index) => [
      id,
      {
        x: Math.round((xs[index] as number) + spread * (columnOf[index] as number) - width / 2),
        y: Math.round((ys[index] as number) - height / 2 - top),
      },
    ]),
  );
}
