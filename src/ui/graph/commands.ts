import { currentBench } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { notify } from "../../app/shell/notices";
import { select } from "../../app/shell/screen";
import type { Subject } from "../../model";
import { goalOf } from "../../world";
import { type DiagramNode, nodeId } from "./diagram/diagram";
import { useGraphView } from "./diagram/graph-view";
import { shownDiagram } from "./diagram/shown-diagram";
import { askToConnect, askWhichLink } from "./editing/link-actions";
import { askToRename, duplicateNodes, planTo, removeNodes } from "./editing/node-actions";
import { showPopup } from "./editing/popups";
import { useArrangement } from "./layout/arrangement";
import type { Point } from "./layout/geometry";
import { nextSpot } from "./layout/next-spot";
import { moveNodes, tidyUp } from "./layout/positions";
import { fitAll, focusCanvas, visibleArea, zoomBy } from "./navigation/camera";
import { takeCursor } from "./navigation/pointer";
import { pick, pickAndReveal, pickedNodes, pickToward, subjectOf, usePicked } from "./navigation/selection";

const NUDGE = 10;
const ZOOM_STEP = 1.3;
const DIRECTIONS = {
  Left: { x: -1, y: 0 },
  Right: { x: 1, y: 0 },
  Up: { x: 0, y: -1 },
  Down: { x: 0, y: 1 },
};

function withSubjects(run: (subjects: Subject[], last: Subject) => unknown): () => unknown {
  return () => {
    const subjects = pickedNodes().flatMap(({ node }) => subjectOf(node) ?? []);
    const last = subjects.at(-1);
    return last ? run(subjects, last) : notify("info", "Select a skill or fact on the graph first.");
  };
}

const withSubject = (run: (subject: Subject) => unknown): (() => unknown) => withSubjects((_, last) => run(last));

/** With no place given: at the cursor, else after the selection. */
export function askToAdd(kind: "skill" | "fact", place?: Point): void {
  const at = place ?? takeCursor() ?? nextSpot(useArrangement.getState().board, pickedNodes().at(-1), visibleArea());
  if (kind === "fact" && !useGraphView.getState().showsFacts) useGraphView.setState({ showsFacts: true });
  showPopup({ type: "new", kind, at });
}

function askForNode(title: string, nodes: Iterable<DiagramNode>, run: (node: DiagramNode) => void): void {
  const choices = [...nodes].map((node) => ({
    label: node.name.includes(node.label) ? node.name : `${node.label} (${node.name})`,
    hint: node.kind,
    run: () => run(node),
  }));
  showPopup({ type: "picker", title, placeholder: "Type part of a name", choices });
}

function search(): void {
  const { project, world } = currentBench();
  const { nodes } = shownDiagram(project, goalOf(project, world), { ...useGraphView.getState(), focus: undefined }, []);
  askForNode("Find a node", nodes.values(), ({ kind, name }) => select({ kind, id: name }));
}

const shownNodes = (): DiagramNode[] => [...(useArrangement.getState().board?.diagram.nodes.values() ?? [])];

function focusOnGoal(): void {
  const { project, world } = currentBench();
  if (goalOf(project, world).length > 0) useGraphView.setState({ focus: { on: "goal" } });
  else notify("info", "There is no goal yet. Select a node and choose Plan to here.");
}

function focusOnNeighbours({ kind, name }: Subject): void {
  useGraphView.setState({ focus: { on: "node", id: nodeId(kind === "skill" ? kind : "fact", name), name, steps: 1 } });
}

function inGroup<Name extends string>(
  group: string,
  commands: Record<Name, Omit<Command, "group">>,
): Record<Name, Command> {
  const entries = Object.entries<Omit<Command, "group">>(commands).map(([name, command]) => [
    name,
    { group, ...command },
  ]);
  return Object.fromEntries(entries);
}

export const EDIT = inGroup("Edit the graph", {
  addSkill: { title: "Add a skill", shortcut: "n", run: () => askToAdd("skill") },
  addFact: { title: "Add a fact", shortcut: "f", run: () => askToAdd("fact") },
  connect: { title: "Link to another node", shortcut: "c", run: withSubject(askToConnect) },
  editLink: { title: "Change or delete a link", shortcut: "e", run: withSubject(askWhichLink) },
  rename: { title: "Rename everywhere", shortcut: "F2", run: withSubject(askToRename) },
  duplicate: { title: "Duplicate", shortcut: "d", run: withSubjects(duplicateNodes) },
  remove: { title: "Delete", shortcut: "Delete", run: withSubjects(removeNodes) },
  tidy: { title: "Tidy up", shortcut: "Shift+l", run: tidyUp },
});

export const EXPLORE = inGroup("Explore the graph", {
  search: { title: "Find a node", shortcut: "/", run: search },
  uses: { title: "Find uses", shortcut: "u", run: withSubject((subject) => showPopup({ type: "uses", subject })) },
  plan: { title: "Plan to here", shortcut: "g", run: withSubject(planTo) },
  neighbours: { title: "Focus on its neighbours", shortcut: "o", run: withSubject(focusOnNeighbours) },
  goal: { title: "Focus on what the goal needs", shortcut: "Shift+g", run: focusOnGoal },
  whole: { title: "Show the whole graph", shortcut: "Shift+o", run: () => useGraphView.setState({ focus: undefined }) },
  facts: {
    title: "Show or hide facts",
    run: () => useGraphView.setState(({ showsFacts }) => ({ showsFacts: !showsFacts })),
  },
  fit: { title: "Fit the graph", shortcut: "0", run: fitAll },
  zoomIn: { title: "Zoom in", shortcut: "+", run: () => zoomBy(ZOOM_STEP) },
  zoomOut: { title: "Zoom out", shortcut: "-", run: () => zoomBy(1 / ZOOM_STEP) },
  enter: { title: "Put the keyboard on the canvas", shortcut: "v", run: focusCanvas },
  extend: {
    title: "Add a node to the selection",
    shortcut: "a",
    run: () =>
      askForNode("Add to the selection", shownNodes(), ({ id }) => pickAndReveal([...usePicked.getState().ids, id])),
  },
});

const group = "On the canvas";

export const SELECT_ALL: Command = {
  group,
  title: "Select every node",
  shortcut: "Mod+a",
  run: () => pick(shownNodes().map(({ id }) => id)),
};

const ARROWS: Command[] = [
  ...Object.entries(DIRECTIONS).map(([name, direction]) => ({
    group,
    title: `Select the next node ${name.toLowerCase()}`,
    shortcut: `Arrow${name}`,
    run: () => pickToward(direction),
  })),
  ...Object.entries(DIRECTIONS).map(([name, { x, y }]) => ({
    group,
    title: `Nudge ${name.toLowerCase()}`,
    shortcut: `Shift+Arrow${name}`,
    run: () => moveNodes(usePicked.getState().ids, { x: x * NUDGE, y: y * NUDGE }, "nudge"),
  })),
];

export const GRAPH_COMMANDS: readonly Command[] = [
  ...Object.values(EDIT),
  ...Object.values(EXPLORE),
  ...ARROWS,
  SELECT_ALL,
];

/** Keys that scroll, select or delete in other panels too. They are the graph's only while no other panel has the focus. */
export const isLeftToOtherPanel = (command: Command, target: EventTarget | null): boolean =>
  (command.group === group || command === EDIT.remove) &&
  target instanceof Element &&
  !target.closest("body:not(:has(:focus)), .graph-canvas");
