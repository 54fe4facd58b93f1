import { type App, perApp } from "../../app/app";
import { currentBench } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { notify } from "../../app/shell/notices";
import { select, showSheet } from "../../app/shell/screen";
import { panelsInFront } from "../../app/shell/workspaces";
import type { Subject } from "../../model";
import { goalOf } from "../../world";
import { type DiagramNode, nodeId } from "./diagram/diagram";
import { useGraphView } from "./diagram/graph-view";
import { shownDiagram } from "./diagram/shown-diagram";
import { linkActions, nodeActions } from "./editing/on-demand";
import { showPopup } from "./editing/popups";
import { reviewSuggestions } from "./editing/review-suggestions";
import { showMembers } from "./editing/show-members";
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

function withSubjects(app: App, run: (subjects: Subject[], last: Subject) => unknown): () => unknown {
  return () => {
    const subjects = pickedNodes(app).flatMap(({ node }) => subjectOf(node) ?? []);
    const last = subjects.at(-1);
    return last ? run(subjects, last) : notify(app, "info", "Select a skill or fact on the graph first.");
  };
}

const withSubject = (app: App, run: (subject: Subject) => unknown): (() => unknown) =>
  withSubjects(app, (_, last) => run(last));

/** With no place given: at the cursor, else after the selection. */
export function askToAdd(app: App, kind: "skill" | "fact", place?: Point): void {
  const at =
    place ??
    takeCursor(app) ??
    nextSpot(useArrangement.of(app).getState().board, pickedNodes(app).at(-1), visibleArea(app));
  if (kind === "fact" && !useGraphView.of(app).getState().showsFacts)
    useGraphView.of(app).setState({ showsFacts: true });
  showPopup(app, { type: "new", kind, at });
}

function askForNode(app: App, title: string, nodes: Iterable<DiagramNode>, run: (node: DiagramNode) => void): void {
  const choices = [...nodes].map((node) => ({
    label: node.name.includes(node.label) ? node.name : `${node.label} (${node.name})`,
    hint: node.kind,
    run: () => run(node),
  }));
  showPopup(app, { type: "picker", title, placeholder: "Type part of a name", choices });
}

function search(app: App): void {
  const { project, world } = currentBench(app);
  const { nodes } = shownDiagram(
    project,
    goalOf(project, world),
    { ...useGraphView.of(app).getState(), focus: undefined },
    [],
  );
  askForNode(app, "Find a node", nodes.values(), ({ kind, name }) => select(app, { kind, id: name }));
}

const shownNodes = (app: App): DiagramNode[] => [
  ...(useArrangement.of(app).getState().board?.diagram.nodes.values() ?? []),
];

function focusOnGoal(app: App): void {
  const { project, world } = currentBench(app);
  if (goalOf(project, world).length > 0) useGraphView.of(app).setState({ focus: { on: "goal" } });
  else notify(app, "info", "There is no goal yet. Select a node and choose Plan to here.");
}

function focusOnNeighbours(app: App, { kind, name }: Subject): void {
  useGraphView
    .of(app)
    .setState({ focus: { on: "node", id: nodeId(kind === "skill" ? kind : "fact", name), name, steps: 1 } });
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

export const editCommandsOf = perApp((app) =>
  inGroup("Edit the graph", {
    addSkill: { title: "Add a skill", shortcut: "n", run: () => askToAdd(app, "skill") },
    addFact: { title: "Add a fact", shortcut: "f", run: () => askToAdd(app, "fact") },
    connect: {
      title: "Link to another node",
      shortcut: "c",
      run: withSubject(app, async (subject) => (await linkActions()).askToConnect(app, subject)),
    },
    editLink: {
      title: "Change or delete a link",
      shortcut: "e",
      run: withSubject(app, async (given) => (await linkActions()).askWhichLink(app, given)),
    },
    review: {
      title: "Review suggested links",
      shortcut: "Shift+r",
      run: () => reviewSuggestions(app, pickedNodes(app).at(-1)?.node.id),
    },
    addParameter: {
      title: "Add a parameter",
      shortcut: "Shift+p",
      run: withSubject(app, ({ kind, name }) =>
        kind === "skill"
          ? showPopup(app, { type: "parameter", skill: name })
          : notify(app, "info", "Select a skill first."),
      ),
    },
    rename: {
      title: "Rename everywhere",
      shortcut: "F2",
      run: withSubject(app, async (subject) => (await nodeActions()).askToRename(app, subject)),
    },
    duplicate: {
      title: "Duplicate",
      shortcut: "d",
      run: withSubjects(app, async (subjects) => (await nodeActions()).duplicateNodes(app, subjects)),
    },
    remove: {
      title: "Delete",
      shortcut: "Delete",
      run: withSubjects(app, async (subjects) => (await nodeActions()).removeNodes(app, subjects)),
    },
    tidy: { title: "Tidy up", shortcut: "Shift+l", run: () => tidyUp(app) },
  }),
);

export const exploreCommandsOf = perApp((app) =>
  inGroup("Explore the graph", {
    search: { title: "Find a node", shortcut: "/", run: () => search(app) },
    uses: {
      title: "Find uses",
      shortcut: "u",
      run: withSubject(app, (subject) => showPopup(app, { type: "uses", subject })),
    },
    members: {
      title: "Show a family's members",
      shortcut: "Shift+m",
      run: () => showMembers(app, pickedNodes(app).at(-1)),
    },
    objects: { title: "Show the table of objects", run: () => showSheet(app, { kind: "objects" }) },
    plan: {
      title: "Plan to here",
      shortcut: "g",
      run: withSubject(app, async (subject) => (await nodeActions()).planTo(app, subject)),
    },
    neighbours: {
      title: "Focus on its neighbours",
      shortcut: "o",
      run: withSubject(app, (given) => focusOnNeighbours(app, given)),
    },
    goal: { title: "Focus on what the goal needs", shortcut: "Shift+g", run: () => focusOnGoal(app) },
    whole: {
      title: "Show the whole graph",
      shortcut: "Shift+o",
      run: () => useGraphView.of(app).setState({ focus: undefined }),
    },
    facts: {
      title: "Show or hide facts",
      run: () => useGraphView.of(app).setState(({ showsFacts }) => ({ showsFacts: !showsFacts })),
    },
    fit: { title: "Fit the graph", shortcut: "0", run: () => fitAll(app) },
    zoomIn: { title: "Zoom in", shortcut: "+", run: () => zoomBy(app, ZOOM_STEP) },
    zoomOut: { title: "Zoom out", shortcut: "-", run: () => zoomBy(app, 1 / ZOOM_STEP) },
    enter: { title: "Put the keyboard on the canvas", shortcut: "v", run: () => focusCanvas(app) },
    extend: {
      title: "Add a node to the selection",
      shortcut: "a",
      run: () =>
        askForNode(app, "Add to the selection", shownNodes(app), ({ id }) =>
          pickAndReveal(app, [...usePicked.of(app).getState().ids, id]),
        ),
    },
  }),
);

const group = "On the canvas";

export const selectAllCommandOf = perApp(
  (app): Command => ({
    group,
    title: "Select every node",
    shortcut: "Mod+a",
    run: () =>
      pick(
        app,
        shownNodes(app).map(({ id }) => id),
      ),
  }),
);

const arrowCommandsOf = perApp((app): Command[] => [
  ...Object.entries(DIRECTIONS).map(([name, direction]) => ({
    group,
    title: `Select the next node ${name.toLowerCase()}`,
    shortcut: `Arrow${name}`,
    run: () => pickToward(app, direction),
  })),
  ...Object.entries(DIRECTIONS).map(([name, { x, y }]) => ({
    group,
    title: `Nudge ${name.toLowerCase()}`,
    shortcut: `Shift+Arrow${name}`,
    run: () => moveNodes(app, usePicked.of(app).getState().ids, { x: x * NUDGE, y: y * NUDGE }, "nudge"),
  })),
]);

export const graphCommandsOf = perApp((app): readonly Command[] => [
  ...Object.values(editCommandsOf(app)),
  ...Object.values(exploreCommandsOf(app)),
  ...arrowCommandsOf(app),
  selectAllCommandOf(app),
]);

/** Keys that scroll, select or delete in other panels too. They are the graph's only while it is in view and no other panel has the focus. */
export const isLeftToOtherPanel = (app: App, command: Command, target: EventTarget | null): boolean =>
  (command.group === group || command === editCommandsOf(app).remove) &&
  (!panelsInFront(app).includes("graph") ||
    (target instanceof Element && !target.closest("body:not(:has(:focus)), .graph-canvas")));
