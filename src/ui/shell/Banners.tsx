import {
  Eye,
  FileClock,
  FileInput,
  FolderOpen,
  GraduationCap,
  History,
  Map as MapIcon,
  Sparkles,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { useIsInLesson } from "../../app/lessons/lessons";
import { openExample } from "../../app/project/library";
import { openSession } from "../../app/session/actions";
import { importProjectSession, useSessionFiles } from "../../app/session/session-files";
import { currentBench, useBench, useWorkbench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { usePreferences } from "../../app/shell/preferences";
import { showWorkspace, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { roleOf } from "../../formats";
import { EncodingBanner } from "../encodings/EncodingOffer";
import { LinkingBanner } from "../suggestions/LinkingBanner";
import { Button } from "../widgets/Button";
import { onDemand } from "../widgets/on-demand";
import { Segmented } from "../widgets/Segmented";
import { askForRecording, pickFolder } from "./pickers";
import { useOpenProjectRow } from "./use-library";

const MOST_OFFERED_FILES = 3;
const RunBanner = onDemand(async () => (await import("../scenarios/truth/RunBanner")).RunBanner);
const LessonOffer = onDemand(async () => (await import("../lessons/LessonOffer")).default);

function Welcome(): ReactNode {
  const app = useApp();
  return (
    <div className="banner welcome" data-tone="accent">
      <div className="grow stack">
        <p>
          <strong>The graph is the map, and the world says where you are.</strong> Press <strong>Step</strong> to run
          the next skill in this example, or drop a folder anywhere.
        </p>
        <div className="row wrap">
          <Button icon={FolderOpen} onClick={() => pickFolder(app)}>
            Open your skills
          </Button>
          <Button icon={FileInput} onClick={() => askForRecording(app)}>
            Open a recording
          </Button>
          <Button icon={GraduationCap} onClick={() => showWorkspace(app, "learn")}>
            Take the lessons
          </Button>
          <Button icon={Sparkles} onClick={() => openExample(app, "home-robot")}>
            See facts that expire
          </Button>
        </div>
      </div>
      <Button icon={X} tip="Dismiss" onClick={() => usePreferences.of(app).setState({ hasSeenWelcome: true })} />
    </div>
  );
}

function ProjectChanged({ isAsRecorded }: { isAsRecorded: boolean }): ReactNode {
  const app = useApp();
  const reopen = (wanted: "recorded" | "current"): void => {
    const { session, world } = currentBench(app);
    reportFailure(app, openSession(app, session.id, { position: world.position }, wanted === "recorded"));
  };
  return (
    <div className="banner" data-tone="warn">
      <History />
      <p className="grow">The project has changed since this session was recorded.</p>
      <Segmented
        label="Show the session"
        value={isAsRecorded ? "recorded" : "current"}
        options={{ recorded: "As recorded", current: "With the current project" }}
        onChange={reopen}
      />
      {!isAsRecorded && (
        <Button
          icon={X}
          tip="Dismiss"
          onClick={() => useWorkbench.of(app).setState({ bench: { ...currentBench(app), recordedUnder: "current" } })}
        />
      )}
    </div>
  );
}

/** At most one line of advice above the graph. */
function Advice(): ReactNode {
  const app = useApp();
  const { preview, mode } = useScreen();
  const hasSeenWelcome = usePreferences((preferences) => preferences.hasSeenWelcome);
  const origin = useOpenProjectRow()?.origin;
  const files = useBench((bench) => bench.files);
  const sessionFiles = useSessionFiles();
  const isUntouched = useBench(({ session }) => session.length <= 1 && session.recordingId === undefined);
  const recordedUnder = useBench((bench) => bench.recordedUnder);
  const isFromRun = useBench(({ opening }) => opening !== undefined);
  const isInLesson = useIsInLesson();
  if (preview) {
    return (
      <div className="banner" data-tone="warn">
        <Eye />
        <p className="grow truncate">
          <strong>Preview:</strong> {preview.label}
        </p>
        <Button onClick={() => useScreen.of(app).setState({ preview: undefined })}>Back to the session</Button>
      </div>
    );
  }
  // The lesson's card does the advising.
  if (isInLesson) return null;
  if (files.some(({ path }) => !path.includes("/") && roleOf(path) === "lesson")) return <LessonOffer />;
  if (recordedUnder !== "current" && !isUntouched) return <ProjectChanged isAsRecorded={recordedUnder === "shown"} />;
  if (mode === "map") {
    return (
      <div className="banner" data-tone="info">
        <MapIcon />
        <p className="grow">The map ignores the state, so its answers are the same wherever you are.</p>
        <Button onClick={() => useScreen.of(app).setState({ mode: "live" })}>Show where I am</Button>
      </div>
    );
  }
  if (isFromRun) return null;
  if (!hasSeenWelcome && origin?.kind === "example" && origin.example === "resume") return <Welcome />;
  const saved = isUntouched ? sessionFiles.slice(0, MOST_OFFERED_FILES) : [];
  if (saved.length === 0) return <LinkingBanner />;
  return (
    <div className="banner" data-tone="accent">
      <div className="row wrap">
        Open a session from this folder:
        {saved.map((file) => (
          <Button key={file.path} icon={FileClock} onClick={() => importProjectSession(app, file)}>
            {file.path}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function Banners(): ReactNode {
  const opening = useBench((bench) => bench.opening);
  return (
    <>
      {opening && <RunBanner opening={opening} />}
      <EncodingBanner />
      <Advice />
    </>
  );
}
