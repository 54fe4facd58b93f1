import type { App } from "../../../app/app";
import { edit, writeFiles } from "../../../app/project/editing";
import { type LayoutView, type StoredLayout, writeLayout } from "../../../formats";
import { LAYOUT_PATH, type ProjectEdit } from "../../../model";
import {
  currentSheet,
  currentView,
  holdingStill,
  isStorable,
  layoutFile,
  requireOwnRules,
  showBoard,
  useArrangement,
} from "./arrangement";
import type { Point, Positions } from "./geometry";
import { runLayout } from "./layout-job";

type Writes = Record<string, Uint8Array | null>;

const withView = (app: App, view: LayoutView, positions: Positions): Writes => ({
  [LAYOUT_PATH]: writeLayout({ ...layoutFile(app).layout, [view]: positions }),
});

/**
 * Shows nodes at `positions` at once, while `store` saves them. The first node that is placed stores all the others
 * too, or the next visit would lay them out around it.
 */
async function place(app: App, positions: Positions, store: (writes: () => Writes) => Promise<void>): Promise<void> {
  const [{ held }, view, isKept] = [currentSheet(app), currentView(app), isStorable(app)];
  const shown = useArrangement.of(app).getState().board?.placed ?? new Map<string, Point>();
  for (const [id, position] of positions) held.set(id, position);
  showBoard(app);
  try {
    await store(() =>
      isKept ? withView(app, view, new Map([...shown, ...layoutFile(app).layout[view], ...positions])) : {},
    );
  } finally {
    for (const [id, position] of positions) if (isKept && held.get(id) === position) held.delete(id);
    if (!useArrangement.of(app).getState().isBehind) showBoard(app);
  }
}

/** Moves in quick succession with the same `mergeKey` are undone at once. */
export function moveNodes(app: App, ids: Iterable<string>, by: Point, mergeKey?: string): Promise<void> {
  const positions = new Map<string, Point>();
  for (const id of ids) {
    const from = useArrangement.of(app).getState().board?.placed.get(id);
    if (from) positions.set(id, { x: Math.round(from.x + by.x), y: Math.round(from.y + by.y) });
  }
  if (positions.size === 0) return Promise.resolve();
  const label = positions.size === 1 ? "moving a node" : `moving ${positions.size} nodes`;
  return place(app, positions, (writes) => writeFiles(app, label, writes, mergeKey));
}

/** An edit that adds nodes, and where they go, as one step. */
export const editAndPlace = (app: App, label: string, edits: ProjectEdit[], positions: Positions): Promise<void> =>
  positions.size === 0
    ? holdingStill(app, () => edit(app, label, edits))
    : place(app, positions, (writes) => {
        requireOwnRules(app);
        return edit(app, label, edits, writes);
      });

/** An edit that renames or removes nodes. `successors` has each one's new id, or undefined if it goes. */
export function editAndRelabel(
  app: App,
  label: string,
  edits: ProjectEdit[],
  successors: ReadonlyMap<string, string | undefined>,
): Promise<void> {
  const relabelled = (positions: Positions): Positions =>
    new Map(
      [...positions].flatMap(([id, position]): [string, Point][] => {
        const next = successors.has(id) ? successors.get(id) : id;
        const isLeftOver = !successors.has(id) && [...successors.values()].includes(id);
        return next === undefined || isLeftOver ? [] : [[next, position]];
      }),
    );
  const writes = (): Writes => {
    const { skillsAndFacts, skillsOnly } = layoutFile(app).layout;
    if (![...successors.keys()].some((id) => skillsAndFacts.has(id) || skillsOnly.has(id))) return {};
    const layout: StoredLayout = { skillsAndFacts: relabelled(skillsAndFacts), skillsOnly: relabelled(skillsOnly) };
    return { [LAYOUT_PATH]: writeLayout(layout) };
  };
  return holdingStill(app, () => edit(app, label, edits, writes));
}

export async function tidyUp(app: App): Promise<void> {
  const { board, isBehind } = useArrangement.of(app).getState();
  if (!board || isBehind) return;
  const [sheet, view, isKept] = [currentSheet(app), currentView(app), isStorable(app)];
  const layout = await runLayout(app, board.diagram, true);
  if (!layout) return;
  sheet.adopt(layout, isKept);
  if (isKept) await writeFiles(app, "tidying up", () => withView(app, view, layout.positions));
  showBoard(app, "opened");
}

/** Stores what is on screen in place of a layout file that cannot be read. */
export async function replaceLayoutFile(app: App): Promise<void> {
  const shown = useArrangement.of(app).getState().board?.placed ?? new Map<string, Point>();
  await writeFiles(app, "replacing the layout file", () => withView(app, currentView(app), shown));
  currentSheet(app).held.clear();
}
