import { ChevronDown, Download, Keyboard, Search, SunMoon } from "lucide-react";
import type { ReactNode } from "react";
import { useGuarded } from "../../app/guard/guarded";
import { useIsInLesson } from "../../app/lessons/lessons";
import { showDialog, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { SaveMark } from "../changes/SaveMark";
import { exportsOf } from "../export/exports";
import { Button } from "../widgets/Button";
import { Menu, MenuItem } from "../widgets/Menu";
import { onDemand } from "../widgets/on-demand";
import { Segmented } from "../widgets/Segmented";
import { Shortcut } from "../widgets/Tip";
import { GoalPicker } from "./GoalPicker";
import { ProjectMenu, SessionMenu } from "./LibraryMenus";
import { toggleTheme } from "./theme";
import { WorkspaceSwitch } from "./WorkspaceSwitch";

const LiveMark = onDemand(async () => (await import("../guard/LiveMark")).LiveMark);

export function TopBar(): ReactNode {
  const app = useApp();
  const mode = useScreen((screen) => screen.mode);
  const workspace = useScreen((screen) => screen.workspace);
  const isAgentLive = useGuarded(({ listing, trouble }) => !trouble && listing?.sessions[0]?.isLive === true);
  const plans = useIsInLesson() || workspace === "design" || workspace === "simulate";
  return (
    <header className="bar top-bar">
      <h1 className="row">
        <img src="./icon.svg" alt="" width={20} height={20} />
        <span className="wordmark">Worldbench</span>
      </h1>
      <WorkspaceSwitch />
      {workspace !== "learn" && (
        <>
          <ProjectMenu />
          <span className="muted" aria-hidden="true">
            /
          </span>
          <SessionMenu />
        </>
      )}
      {plans && <GoalPicker />}
      <span className="grow" />
      {isAgentLive && <LiveMark />}
      {plans && (
        <span className="row" aria-keyshortcuts="m">
          <Segmented
            label="Mode"
            value={mode}
            options={{ map: "Map", live: "Live" }}
            onChange={(mode) => useScreen.of(app).setState({ mode })}
          />
        </span>
      )}
      <Button look="quiet" icon={Search} aria-label="Search and commands" onClick={() => showDialog(app, "palette")}>
        <Shortcut keys="Mod+k" />
      </Button>
      <Menu
        trigger={
          <Button look="quiet" icon={Download} aria-label="Export">
            <span className="wide-only">Export</span> <ChevronDown />
          </Button>
        }
      >
        {exportsOf(app).map(({ name, hint, run }) => (
          <MenuItem key={name} hint={hint} onSelect={run}>
            {name}
          </MenuItem>
        ))}
      </Menu>
      <Button icon={SunMoon} tip="Switch between light and dark" onClick={() => toggleTheme(app)} />
      <Button icon={Keyboard} tip="Keyboard shortcuts" shortcut="?" onClick={() => showDialog(app, "shortcuts")} />
      <SaveMark />
    </header>
  );
}
