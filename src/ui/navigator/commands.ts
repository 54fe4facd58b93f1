import { critique } from "../../app/advice/critique";
import { advanceLoop, runOrPause } from "../../app/advice/loop";
import { useNavigatorSettings } from "../../app/advice/navigator-settings";
import { perApp } from "../../app/app";
import type { Command } from "../../app/shell/commands";
import { useScreen } from "../../app/shell/screen";
import { POLICIES, POLICY_NAMES } from "./plan-wording";

const group = "Agent";

export const navigatorCommandsOf = perApp((app): Command[] => [
  { group, title: "Step: run the next skill", shortcut: "s", run: () => advanceLoop(app, "step") },
  { group, title: "Run or pause the agent", shortcut: "r", run: () => runOrPause(app) },
  { group, title: "Do one phase of the loop", shortcut: "p", run: () => advanceLoop(app, "phase") },
  { group, title: "Withdraw every skip and forced step", run: () => critique(app, "reset") },
  { group, title: "Watch the search, node by node", run: () => useScreen.of(app).setState({ bottomTab: "search" }) },
  ...POLICIES.map((policy) => ({
    group,
    title: `Follow the ${POLICY_NAMES[policy]}`,
    run: () => useNavigatorSettings.of(app).setState({ policy }),
  })),
]);
