import { X } from "lucide-react";
import type { ReactNode } from "react";
import { openExample } from "../../app/project/library";
import { openSampleSkills, openSampleTranscript } from "../../app/project/samples";
import { usePreferences } from "../../app/shell/preferences";
import { showWorkspace } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { askForRecording, pickFolder } from "./pickers";
import { WORKSPACE_LOOKS } from "./WorkspaceSwitch";

/** For a first visit: the next action, and a way into each job. */
export function Welcome(): ReactNode {
  const app = useApp();
  const { design, simulate, debug, learn } = WORKSPACE_LOOKS;
  const sample = (label: string, open: () => Promise<void>): ReactNode => (
    <Button look="quiet" className="welcome-sample" aria-label={label} onClick={open}>
      or a sample
    </Button>
  );
  return (
    <div className="banner welcome" data-tone="accent">
      <div className="grow stack">
        <p>
          <strong>The graph is the map, and the world says where you are.</strong> Press <strong>Step</strong>, at the
          bottom left, to run the next skill.
        </p>
        <div className="row wrap welcome-ways">
          <span className="row">
            <Button icon={design.icon} onClick={() => pickFolder(app)}>
              Open your skills
            </Button>
            {sample("Or a sample of skills", () => openSampleSkills(app))}
          </span>
          <span className="row">
            <Button icon={debug.icon} onClick={() => askForRecording(app)}>
              Open a recording
            </Button>
            {sample("Or a sample transcript", () => openSampleTranscript(app))}
          </span>
          <Button icon={simulate.icon} onClick={() => openExample(app, "home-robot")}>
            See facts that expire
          </Button>
          <Button icon={learn.icon} onClick={() => showWorkspace(app, "learn")}>
            Take the lessons
          </Button>
        </div>
      </div>
      <Button icon={X} tip="Dismiss" onClick={() => usePreferences.of(app).setState({ hasSeenWelcome: true })} />
    </div>
  );
}
