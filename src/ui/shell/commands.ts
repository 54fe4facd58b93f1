import { type App, perApp } from "../../app/app";
import { offerSampleSensorLog } from "../../app/import/sensor-import";
import { redo, undo } from "../../app/project/editing";
import { EXAMPLES, type Example, openExample, startSession } from "../../app/project/library";
import { act, fork, seek, seekBy } from "../../app/session/actions";
import { clockOf, skipAhead } from "../../app/session/clock";
import { skipToNextExpiry } from "../../app/session/expiry";
import { currentBench } from "../../app/session/workbench";
import { type Command, matchesShortcut } from "../../app/shell/commands";
import { reportFailure } from "../../app/shell/notices";
import { select, showDialog, showSheet, showWorkspace, useScreen, WORKSPACES } from "../../app/shell/screen";
import { PANEL_LABELS, showPanel } from "../../app/shell/workspaces";
import { changeCommandsOf } from "../changes/commands";
import { compareCommandsOf } from "../compare/what-if";
import { contextCommandsOf } from "../context/commands";
import { proposerCommandsOf } from "../context/proposer/commands";
import { editorCommandsOf } from "../editor/commands";
import { exportCommandsOf } from "../export/exports";
import { graphCommandsOf, isLeftToOtherPanel } from "../graph/commands";
import { learningCommandsOf } from "../learned-rules/commands";
import { focusLesson } from "../lessons/focus";
import { navigatorCommandsOf } from "../navigator/commands";
import { scenarioCommandsOf } from "../scenarios/commands";
import { storageCommandsOf } from "../storage/commands";
import { timelineCommandsOf } from "../timeline/commands";
import { foldCommandOf } from "../workspaces/session-panel";
import { focusPanel } from "./focus";
import { askForRecording, pickFiles, pickFolder } from "./pickers";
import { toggleTheme } from "./theme";
import { WORKSPACE_LOOKS } from "./WorkspaceSwitch";

export const commandsOf = perApp((app): readonly Command[] => [
  ...WORKSPACES.map((workspace, index) => ({
    group: "Workspace",
    title: `${WORKSPACE_LOOKS[workspace].label}: ${WORKSPACE_LOOKS[workspace].purpose}`,
    shortcut: String(index + 1),
    run: () => showWorkspace(app, workspace),
  })),
  { group: "Workspace", title: "Overview of all recordings", run: () => showSheet(app, { kind: "overview" }) },
  { group: "Session", title: "Keep as a test", run: () => showDialog(app, "keep-test") },
  ...navigatorCommandsOf(app),
  ...editorCommandsOf(app),
  { group: "Edit", title: "Undo", shortcut: "Mod+z", run: () => undo(app) },
  { group: "Edit", title: "Redo", shortcut: "Mod+Shift+z", run: () => redo(app) },
  { group: "World", title: "Inject an event", shortcut: "i", run: () => showDialog(app, "inject") },
  {
    group: "World",
    title: "Forget which skills have completed or failed",
    run: () => act(app, ({ clock }) => [{ at: clock, type: "reset" }]),
  },
  {
    group: "Time",
    title: "Start or stop the clock",
    shortcut: "Space",
    run: () => clockOf(app).send({ type: "toggle" }),
  },
  { group: "Time", title: "Let ten seconds pass", shortcut: "t", run: () => skipAhead(app, 10_000) },
  { group: "Time", title: "Jump to the next expiry", shortcut: "x", run: () => skipToNextExpiry(app) },
  { group: "Time", title: "Previous event", shortcut: ",", run: () => seekBy(app, -1) },
  { group: "Time", title: "Next event", shortcut: ".", run: () => seekBy(app, 1) },
  { group: "Time", title: "Go to the start", shortcut: "Home", run: () => seek(app, { position: 0 }) },
  { group: "Time", title: "Go to the end", shortcut: "End", run: () => seek(app, {}) },
  ...timelineCommandsOf(app),
  ...changeCommandsOf(app),
  ...compareCommandsOf(app),
  ...scenarioCommandsOf(app),
  ...contextCommandsOf(app),
  ...proposerCommandsOf(app),
  { group: "Lessons", title: "Take the lessons", run: () => showWorkspace(app, "learn") },
  { group: "Lessons", title: "Move the focus to the lesson", shortcut: "l", run: () => focusLesson(app) },
  { group: "Project", title: "New session", run: () => startSession(app, currentBench(app).session.projectId) },
  { group: "Project", title: "Fork the session here", run: () => fork(app) },
  { group: "Project", title: "Open a folder of skills", run: () => pickFolder(app) },
  {
    group: "Project",
    title: "Open a recording: a transcript, a trace or a sensor log",
    run: () => askForRecording(app),
  },
  { group: "Project", title: "Open files, a world state or an event log", run: () => pickFiles(app) },
  ...Object.entries(EXAMPLES).map(([example, name]) => ({
    group: "Project",
    title: `Open the example: ${name}`,
    run: () => openExample(app, example as Example),
  })),
  { group: "Project", title: "Import the sample sensor log", run: () => offerSampleSensorLog(app) },
  ...learningCommandsOf(app),
  ...exportCommandsOf(app),
  ...storageCommandsOf(app),
  ...graphCommandsOf(app).map((command) => ({ ...command, prepare: () => showPanel(app, "graph") })),
  {
    group: "View",
    title: "Search and commands",
    shortcut: "Mod+k",
    worksWhileTyping: true,
    run: () => showDialog(app, "palette"),
  },
  {
    group: "View",
    title: "Switch between Map and Live",
    shortcut: "m",
    run: () => useScreen.of(app).setState(({ mode }) => ({ mode: mode === "map" ? "live" : "map" })),
  },
  { group: "View", title: "Go to the next panel", shortcut: "F6", worksWhileTyping: true, run: () => focusPanel(1) },
  {
    group: "View",
    title: "Go to the previous panel",
    shortcut: "Shift+F6",
    worksWhileTyping: true,
    run: () => focusPanel(-1),
  },
  ...Object.entries(PANEL_LABELS).map(([panel, label]) => ({
    group: "View",
    title: `Show the panel: ${label}`,
    run: () => showPanel(app, panel),
  })),
  foldCommandOf(app),
  { group: "View", title: "Clear the selection", shortcut: "Escape", run: () => select(app, undefined) },
  { group: "View", title: "Back to the graph", run: () => showSheet(app, undefined) },
  { group: "View", title: "Switch between light and dark", run: () => toggleTheme(app) },
  { group: "View", title: "Keyboard shortcuts", shortcut: "?", run: () => showDialog(app, "shortcuts") },
]);

const TYPING =
  "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable], [role=dialog], [role=menu]";
const PRESSABLE = "button, a, summary, input, [role=button]";

export function runCommand(app: App, command: Command): void {
  command.prepare?.();
  reportFailure(app, Promise.resolve().then(command.run));
}

export function handleShortcut(app: App, event: KeyboardEvent): void {
  if (event.isComposing || event.defaultPrevented) return;
  const within = (selector: string): boolean =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  const command = commandsOf(app).find(({ shortcut }) => shortcut !== undefined && matchesShortcut(shortcut, event));
  if (!command || (within(TYPING) && !command.worksWhileTyping) || (event.key === " " && within(PRESSABLE))) return;
  if (isLeftToOtherPanel(app, command, event.target)) return;
  event.preventDefault();
  runCommand(app, command);
}
