import type { Diagram } from "../diagram/diagram";
import { type Board, boardOf } from "./board";
import { isSamePoint, type Point, type Positions } from "./geometry";
import type { Layout } from "./layout";

/** One node gone and one of its kind come is taken for a rename, however it was made. */
function renameBetween(before: Diagram, after: Diagram): { from: string; to: string } | undefined {
  const onlyIn = (a: Diagram, b: Diagram): string[] => [...a.nodes.keys()].filter((id) => !b.nodes.has(id));
  const [[from, ...alsoGone], [to, ...alsoCome]] = [onlyIn(before, after), onlyIn(after, before)];
  if (from === undefined || to === undefined || alsoGone.length + alsoCome.length > 0) return undefined;
  return before.nodes.get(from)?.kind === after.nodes.get(to)?.kind ? { from, to } : undefined;
}

const linksOf = ({ edges }: Diagram): string[] =>
  edges.flatMap(({ source, target, suggestions }) => (suggestions ? [] : `${source}\n${target}`));

/** What is remembered about one view of one project while the page is open. None of it is in a file. */
export class Sheet {
  /** Where the user put nodes that the layout file does not hold, or not yet. */
  readonly held = new Map<string, Point>();
  #found = new Map<string, Point>();
  #layout: Layout | undefined;
  #links = new Set<string>();
  #last: Board | undefined;
  /** Whether suggested links shaped the layout. It has then made room for the links to come. */
  #hasSuggestions = false;

  get isLaidOut(): boolean {
    return this.#layout !== undefined;
  }

  /** Whether a diagram has links that this sheet has not been arranged for. */
  isOutgrownBy(diagram: Diagram): boolean {
    if (!this.#layout) return true;
    if (this.#hasSuggestions) return false;
    if (this.#last && renameBetween(this.#last.diagram, diagram)) return false;
    return linksOf(diagram).some((link) => !this.#links.has(link));
  }

  /** An automatic layout becomes the positions. One that is stored only lends its bends. */
  adopt(layout: Layout, isStored: boolean): void {
    this.#layout = layout;
    if (isStored) return;
    this.held.clear();
    this.#links.clear();
    this.#found = new Map(layout.positions);
    this.#last = undefined;
  }

  arrange(diagram: Diagram, stored: Positions): Board {
    const last = this.#last;
    if (!last) this.#hasSuggestions = diagram.edges.some(({ suggestions }) => suggestions);
    if (last?.diagram !== diagram) {
      for (const link of linksOf(diagram)) this.#links.add(link);
      const rename = last && renameBetween(last.diagram, diagram);
      const place = rename && last.placed.get(rename.from);
      if (place) this.#found.set(rename.to, { x: place.x, y: place.y });
    }
    const isStillFree = (id: string, spot: Point): boolean =>
      !last ||
      isSamePoint(last.placed.get(id), spot) ||
      stored.size === 0 ||
      last.boxes.within({ ...spot, width: 40, height: 40 }).every(({ node }) => !diagram.nodes.has(node.id));
    const board = boardOf(
      diagram,
      (id) => {
        const found = this.#found.get(id);
        return this.held.get(id) ?? stored.get(id) ?? (found && isStillFree(id, found) ? found : undefined);
      },
      this.#layout,
    );
    for (const [id, { x, y }] of board.placed) if (!stored.has(id) && !this.held.has(id)) this.#found.set(id, { x, y });
    this.#last = board;
    return board;
  }
}
