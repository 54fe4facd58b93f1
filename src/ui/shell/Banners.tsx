import { Eye, FileClock, History, Map as MapIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import { useIsInLesson } from "../../app/lessons/lessons";
import { openSession } from "../../app/session/actions";
import { importProjectSession, useSessionFiles } from "../../app/session/session-files";
import { currentBench, useBench, useWorkbench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { usePreferences } from "../../app/shell/preferences";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { roleOf } from "../../formats";
import { EncodingBanner } from "../encodings/EncodingOffer";
import { LinkingBanner } from "../suggestions/LinkingBanner";
import { Button } from "../widgets/Button";
import { onDemand } from "../widgets/on-demand";
import { Segmented } from "../widgets/Segmented";
import { useOpenProjectRow } from "./use-library";
import { Welcome } from "./Welcome";

const MOST_OFFERED_FILES = 3;
const RunBanner = onDemand(async () => (await import("../scenarios/truth/RunBanner")).RunBanner);
const LessonOffer = onDemand(async () => (await import("../lessons/LessonOffer")).default);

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

const useIsUntouched = (): boolean =>
  useBench(({ session }) => session.length <= 1 && session.recordingId === undefined);

/** At most one line of advice above the graph. */
function Advice(): ReactNode {
  const app = useApp();
  const { preview, mode, workspace } = useScreen();
  const hasSeenWelcome = usePreferences((preferences) => preferences.hasSeenWelcome);
  const origin = useOpenProjectRow()?.origin;
  const files = useBench((bench) => bench.files);
  const hasSessionFiles = useSessionFiles().length > 0;
  const isUntouched = useIsUntouched();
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
  if (workspace === "debug") return <SessionFileOffer />;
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
  if (!hasSeenWelcome && origin?.kind === "example" && origin.example === "resume" && workspace === "simulate")
    return <Welcome />;
  return isUntouched && hasSessionFiles ? <SessionFileOffer /> : <LinkingBanner />;
}

function SessionFileOffer(): ReactNode {
  const app = useApp();
  const saved = useSessionFiles().slice(0, MOST_OFFERED_FILES);
  if (!useIsUntouched() || saved.length === 0) return null;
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
