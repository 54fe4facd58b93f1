import { critique } from "../../app/advice/critique";
import { advanceLoop, runOrPause } from "../../app/advice/loop";
import { useNavigatorSettings } from "../../app/advice/navigator-settings";
import { type App, perApp } from "../../app/app";
import type { Command } from "../../app/shell/commands";
import { showWorkspace } from "../../app/shell/screen";
import { showPanel } from "../../app/shell/workspaces";
import { POLICIES, POLICY_NAMES } from "./plan-wording";

const group = "Agent";

/** The agent runs in Simulate. */
const running = (app: App, title: string, shortcut: string, run: () => unknown): Command => ({
  group,
  title,
  shortcut,
  prepare: () => showWorkspace(app, "simulate"),
  run,
});

export const navigatorCommandsOf = perApp((app): Command[] => [
  running(app, "Step: run the next skill", "s", () => advanceLoop(app, "step")),
  running(app, "Run or pause the agent", "r", () => runOrPause(app)),
  running(app, "Do one phase of the loop", "p", () => advanceLoop(app, "phase")),
  { group, title: "Withdraw every skip and forced step", run: () => critique(app, "reset") },
  { group, title: "Watch the search, node by node", run: () => showPanel(app, "search") },
  ...POLICIES.map((policy) => ({
    group,
    title: `Follow the ${POLICY_NAMES[policy]}`,
    run: () => useNavigatorSettings.of(app).setState({ policy }),
  })),
]);
