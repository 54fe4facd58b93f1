import { offerSampleSensorLog } from "../../app/import/sensor-import";
import { redo, undo } from "../../app/project/editing";
import { EXAMPLES, type Example, openExample, startSession } from "../../app/project/library";
import { act, fork, seek, seekBy } from "../../app/session/actions";
import { clock, skipAhead } from "../../app/session/clock";
import { skipToNextExpiry } from "../../app/session/expiry";
import { currentBench } from "../../app/session/workbench";
import { type Command, matchesShortcut } from "../../app/shell/commands";
import { reportFailure } from "../../app/shell/notices";
import { select, showDialog, showSheet, useScreen } from "../../app/shell/screen";
import { CHANGE_COMMANDS } from "../changes/commands";
import { COMPARE_COMMANDS } from "../compare/what-if";
import { CONTEXT_COMMANDS } from "../context/commands";
import { PROPOSER_COMMANDS } from "../context/proposer/commands";
import { EDITOR_COMMANDS } from "../editor/commands";
import { EXPORT_COMMANDS } from "../export/exports";
import { GRAPH_COMMANDS, isLeftToOtherPanel } from "../graph/commands";
import { focusLesson } from "../lessons/focus";
import { NAVIGATOR_COMMANDS } from "../navigator/commands";
import { SCENARIO_COMMANDS } from "../scenarios/commands";
import { STORAGE_COMMANDS } from "../storage/commands";
import { TIMELINE_COMMANDS } from "../timeline/commands";
import { FOLD } from "../workspaces/session-panel";
import { focusPanel } from "./focus";
import { askForRecording, pickFiles, pickFolder } from "./pickers";
import { toggleTheme } from "./theme";

export const COMMANDS: readonly Command[] = [
  ...NAVIGATOR_COMMANDS,
  ...EDITOR_COMMANDS,
  { group: "Edit", title: "Undo", shortcut: "Mod+z", run: undo },
  { group: "Edit", title: "Redo", shortcut: "Mod+Shift+z", run: redo },
  { group: "World", title: "Inject an event", shortcut: "i", run: () => showDialog("inject") },
  {
    group: "World",
    title: "Forget which skills have completed or failed",
    run: () => act(({ clock }) => [{ at: clock, type: "reset" }]),
  },
  { group: "Time", title: "Start or stop the clock", shortcut: "Space", run: () => clock.send({ type: "toggle" }) },
  { group: "Time", title: "Let ten seconds pass", shortcut: "t", run: () => skipAhead(10_000) },
  { group: "Time", title: "Jump to the next expiry", shortcut: "x", run: skipToNextExpiry },
  { group: "Time", title: "Previous event", shortcut: ",", run: () => seekBy(-1) },
  { group: "Time", title: "Next event", shortcut: ".", run: () => seekBy(1) },
  { group: "Time", title: "Go to the start", shortcut: "Home", run: () => seek({ position: 0 }) },
  { group: "Time", title: "Go to the end", shortcut: "End", run: () => seek({}) },
  ...TIMELINE_COMMANDS,
  ...CHANGE_COMMANDS,
  ...COMPARE_COMMANDS,
  ...SCENARIO_COMMANDS,
  ...CONTEXT_COMMANDS,
  ...PROPOSER_COMMANDS,
  { group: "Lessons", title: "Take the lessons", run: () => showDialog("lessons") },
  { group: "Lessons", title: "Move the focus to the lesson", shortcut: "l", run: focusLesson },
  { group: "Project", title: "New session", run: () => startSession(currentBench().session.projectId) },
  { group: "Project", title: "Fork the session here", run: fork },
  { group: "Project", title: "Open a folder of skills", run: pickFolder },
  { group: "Project", title: "Open a recording: a transcript, a trace or a sensor log", run: askForRecording },
  { group: "Project", title: "Open files, a world state or an event log", run: pickFiles },
  ...Object.entries(EXAMPLES).map(([example, name]) => ({
    group: "Project",
    title: `Open the example: ${name}`,
    run: () => openExample(example as Example),
  })),
  { group: "Project", title: "Import the sample sensor log", run: offerSampleSensorLog },
  ...EXPORT_COMMANDS,
  ...STORAGE_COMMANDS,
  ...GRAPH_COMMANDS,
  {
    group: "View",
    title: "Search and commands",
    shortcut: "Mod+k",
    worksWhileTyping: true,
    run: () => showDialog("palette"),
  },
  {
    group: "View",
    title: "Switch between Map and Live",
    shortcut: "m",
    run: () => useScreen.setState(({ mode }) => ({ mode: mode === "map" ? "live" : "map" })),
  },
  { group: "View", title: "Go to the next panel", shortcut: "F6", worksWhileTyping: true, run: () => focusPanel(1) },
  {
    group: "View",
    title: "Go to the previous panel",
    shortcut: "Shift+F6",
    worksWhileTyping: true,
    run: () => focusPanel(-1),
  },
  FOLD,
  { group: "View", title: "Clear the selection", shortcut: "Escape", run: () => select(undefined) },
  { group: "View", title: "Back to the graph", run: () => showSheet(undefined) },
  { group: "View", title: "Switch between light and dark", run: toggleTheme },
  { group: "View", title: "Keyboard shortcuts", shortcut: "?", run: () => showDialog("shortcuts") },
];

const TYPING =
  "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable], [role=dialog], [role=menu]";
const PRESSABLE = "button, a, summary, input, [role=button]";

export const runCommand = (command: Command): void => reportFailure(Promise.resolve().then(command.run));

export function handleShortcut(event: KeyboardEvent): void {
  if (event.isComposing || event.defaultPrevented) return;
  const within = (selector: string): boolean =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  const command = COMMANDS.find(({ shortcut }) => shortcut !== undefined && matchesShortcut(shortcut, event));
  if (!command || (within(TYPING) && !command.worksWhileTyping) || (event.key === " " && within(PRESSABLE))) return;
  if (isLeftToOtherPanel(command, event.target)) return;
  event.preventDefault();
  runCommand(command);
}
