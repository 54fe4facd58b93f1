import { useSelector } from "@xstate/react";
import { Pause, Play, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { useExecutor } from "../../app/advice/executor";
import { advanceLoop, isRunning, loopOf, runOrPause } from "../../app/advice/loop";
import { useApp } from "../../app/use-app";
import { SKILL_RESULTS, type SkillResult } from "../../model";
import { Button } from "../widgets/Button";

export function OutcomeChoice(): ReactNode {
  const app = useApp();
  const result = useExecutor((executor) => executor.result);
  return (
    <label className="row">
      <span className="muted term" data-term="outcome">
        Outcome
      </span>
      <select
        className="input"
        aria-label="Outcome"
        value={result}
        onChange={(event) => useExecutor.of(app).setState({ result: event.target.value as SkillResult })}
      >
        {SKILL_RESULTS.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

/** Step and Run, which stand in the playhead's bar. */
export function RunButtons(): ReactNode {
  const app = useApp();
  const running = useSelector(loopOf(app), isRunning);
  return (
    <div className="row run-buttons">
      <Button
        look="primary"
        icon={StepForward}
        tip="Run the next skill, or sit out the next wait"
        shortcut="s"
        data-control="step"
        disabled={running}
        onClick={() => advanceLoop(app, "step")}
      >
        Step
      </Button>
      <Button
        icon={running ? Pause : Play}
        tip={running ? "Stop after this skill" : "Keep going until the goal"}
        shortcut="r"
        data-control="run"
        onClick={() => runOrPause(app)}
      >
        {running ? "Pause" : "Run"}
      </Button>
    </div>
  );
}

/** How the next step is to go: a phase at a time, and with which outcome. */
export function LoopBar(): ReactNode {
  const app = useApp();
  const running = useSelector(loopOf(app), isRunning);
  return (
    <div className="bar loop-bar">
      <Button
        tip="A quarter of a step: choose, gate, execute or write back"
        shortcut="p"
        data-control="phase"
        disabled={running}
        onClick={() => advanceLoop(app, "phase")}
      >
        Phase
      </Button>
      <span className="grow" />
      <OutcomeChoice />
    </div>
  );
}
