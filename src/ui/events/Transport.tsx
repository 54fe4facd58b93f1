import { useSelector } from "@xstate/react";
import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Clock,
  GitFork,
  Hourglass,
  Pause,
  Play,
} from "lucide-react";
import type { ReactNode } from "react";
import { fork, seek, seekBy } from "../../app/session/actions";
import { clockOf, SPEEDS, skipAhead } from "../../app/session/clock";
import { skipToNextExpiry } from "../../app/session/expiry";
import { isInPast, isRunOver, useBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { nextExpiry } from "../../world";
import { Button } from "../widgets/Button";
import { Term } from "../widgets/Tip";
import "./transport.css";
import { useDateDetail } from "../widgets/When";
import { formatDayAndClock, formatMoment } from "../widgets/wording";

const SKIPS = { "+1s": 1000, "+10s": 10_000, "+1m": 60_000 };

/** The virtual clock. Over a recording it plays the log back; elsewhere it lets time pass. */
function ClockControls({ isPlayback }: { isPlayback: boolean }): ReactNode {
  const app = useApp();
  const isPlaying = useSelector(clockOf(app), (snapshot) => snapshot.matches("playing"));
  const speed = useSelector(clockOf(app), (snapshot) => snapshot.context.speed);
  const second = useBench(({ world }) => Math.floor(world.clock / 1000) * 1000);
  const detail = useDateDetail();
  const isPast = useBench(isInPast);
  // In the past, a later report may renew the fact that would go stale first.
  const expiring = useBench((bench) => (isInPast(bench) ? undefined : nextExpiry(bench.world)?.key));
  const isOver = useBench(isRunOver);
  return (
    <fieldset className="row clock-controls" aria-label="Clock">
      <Button
        icon={isPlaying ? Pause : isPlayback ? Play : Clock}
        tip={isPlaying ? "Stop the clock" : "Start the clock"}
        shortcut="Space"
        aria-pressed={isPlaying}
        onClick={() => clockOf(app).send({ type: "toggle" })}
      />
      {detail ? (
        <time className="clock-face" title={formatDayAndClock(second)}>
          {formatMoment(second, detail)}
        </time>
      ) : (
        <span
          className="clock-face muted"
          title="This recording has no times. For lifetimes, a step counts as a second."
        >
          No times
        </span>
      )}
      <select
        className="input"
        aria-label="Clock speed"
        value={speed}
        onChange={(event) => clockOf(app).send({ type: "speed", speed: Number(event.target.value) })}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
      {Object.entries(isPlayback ? {} : SKIPS).map(([label, ms]) => (
        <Button
          key={label}
          data-control={label}
          look="quiet"
          repeats
          disabled={isOver}
          onClick={() => skipAhead(app, ms)}
        >
          {label}
        </Button>
      ))}
      <Button
        look="quiet"
        icon={Hourglass}
        disabled={isOver || (!isPast && expiring === undefined)}
        tip={`Jump to when ${expiring ?? "a fact"} goes stale`}
        shortcut="x"
        data-control="next-expiry"
        onClick={() => skipToNextExpiry(app)}
      >
        Next expiry
      </Button>
    </fieldset>
  );
}

export function PastMark(): ReactNode {
  const isPast = useBench(isInPast);
  const isRecording = useBench((bench) => bench.isRecording);
  if (!isPast && !isRecording) return null;
  return (
    <span
      className="truncate past-mark"
      title={`${isPast ? "The past" : "A recording"} is read-only. Acting here makes a fork.`}
    >
      {isPast ? "In the past" : "A recording"}: acting makes a fork
    </span>
  );
}

function EventButtons(): ReactNode {
  const app = useApp();
  const isAtStart = useBench(({ world }) => world.position === 0);
  const isPast = useBench(isInPast);
  return (
    <>
      <Button
        icon={ChevronFirst}
        tip="Go to the start"
        shortcut="Home"
        disabled={isAtStart}
        onClick={() => seek(app, { position: 0 })}
      />
      <Button
        icon={ChevronLeft}
        tip="Previous event"
        shortcut=","
        disabled={isAtStart}
        onClick={() => seekBy(app, -1)}
      />
      <Button icon={ChevronRight} tip="Next event" shortcut="." disabled={!isPast} onClick={() => seekBy(app, 1)} />
      <Button icon={ChevronLast} tip="Go to the end" shortcut="End" disabled={!isPast} onClick={() => seek(app, {})} />
    </>
  );
}

function Position(): ReactNode {
  const app = useApp();
  const position = useBench(({ world }) => world.position);
  const length = useBench(({ end }) => end.position);
  return (
    <>
      <input
        type="range"
        className="grow"
        aria-label="Position"
        min={0}
        max={length}
        value={position}
        onChange={(event) => reportFailure(app, seek(app, { position: event.target.valueAsNumber }))}
      />
      <span className="scrubber-place figures">
        <Term of="playhead">
          Event {figure(position)} of {figure(length)}
        </Term>
      </span>
    </>
  );
}

/** The playhead: its position in the log, and the clock. `children` come first. */
export function Scrubber({ isPlayback = false, children }: { isPlayback?: boolean; children?: ReactNode }): ReactNode {
  const app = useApp();
  return (
    <fieldset className="bar scrubber" aria-label="Playhead" data-past={useBench(isInPast)}>
      {children}
      <EventButtons />
      <ClockControls isPlayback={isPlayback} />
      <Position />
      <Button
        look="quiet"
        icon={GitFork}
        data-control="fork"
        data-term="fork"
        tip="Copy the session up to here, and go on in the copy"
        onClick={() => fork(app)}
      >
        Fork
      </Button>
    </fieldset>
  );
}
