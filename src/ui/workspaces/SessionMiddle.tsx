import { FileInput } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Lane } from "../../analysis";
import { offerSampleSensorLog } from "../../app/import/sensor-import";
import { openSampleTranscript } from "../../app/project/samples";
import { followLog, useTimeline } from "../../app/session/timeline";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { openLearningSample } from "../learned-rules/commands";
import { askForRecording } from "../shell/pickers";
import { Button } from "../widgets/Button";
import { onDemand } from "../widgets/on-demand";
import { Empty } from "../widgets/Section";

const FactPlots = onDemand(async () => (await import("../world/FactPlots")).FactPlots);

/** Each plot reads the whole log. A longer one is listed, and the timeline plots it. */
const MOST_PLOTTED_EVENTS = 100_000;

function Invitation(): ReactNode {
  const app = useApp();
  const ways = (
    <div className="row wrap">
      <Button look="primary" icon={FileInput} onClick={() => askForRecording(app)}>
        Open a recording
      </Button>
      <Button onClick={() => openSampleTranscript(app)}>A sample transcript</Button>
      <Button onClick={() => openLearningSample(app)}>Sample episodes</Button>
      <Button onClick={() => offerSampleSensorLog(app)}>A sample sensor log</Button>
    </div>
  );
  return (
    <Empty action={ways}>
      Nothing has happened in this session. Drop an agent's transcript, a folder of them or a sensor log anywhere on the
      page.
    </Empty>
  );
}

/** The facts of a log that holds only readings; none if anyone speaks or acts in it. */
const readingsIn = (lanes: readonly Lane[]): string[] =>
  lanes.some(({ kind }) => kind === "messages" || kind === "calls" || kind === "skills")
    ? []
    : lanes.flatMap(({ kind, subject }) => (kind === "facts" && subject ? subject.id : []));

/** `children` are the conversation, for a session that has one. A sensor log is plotted instead. */
export function SessionMiddle({ children }: { children: ReactNode }): ReactNode {
  const app = useApp();
  useEffect(() => followLog(app), []);
  const isEmpty = useBench(({ session }) => session.length <= 1 && session.recordingId === undefined);
  const isShort = useBench(({ session }) => session.length <= MOST_PLOTTED_EVENTS);
  const lanes = useTimeline(({ overview }) => overview?.lanes);
  // While the next session's lanes are read, the middle stays what it was.
  const [known, setKnown] = useState(lanes);
  if (lanes && lanes !== known) setKnown(lanes);
  if (isEmpty) return <Invitation />;
  if (!isShort) return children;
  if (!known) return null;
  const factKeys = readingsIn(known);
  return factKeys.length > 0 ? <FactPlots factKeys={factKeys} /> : children;
}
