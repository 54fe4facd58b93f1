import { useSelector } from "@xstate/react";
import { CircleCheck, CircleX, GitFork, Pause, Play, StepBack, StepForward, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { openSession, seekSkill } from "../../../app/session/actions";
import { clockOf, playFromStart } from "../../../app/session/clock";
import { goToMistake, showEvent } from "../../../app/session/timeline";
import { isInPast, useBench, useProject, useWorkbench } from "../../../app/session/workbench";
import { reportFailure } from "../../../app/shell/notices";
import { showFile } from "../../../app/shell/screen";
import { useApp } from "../../../app/use-app";
import { type Breach, figure, fileNameOf, type ScenarioEvent, type VerdictEvent } from "../../../model";
import { Button } from "../../widgets/Button";
import { Word } from "../../widgets/Glossed";
import { sentence } from "../../widgets/wording";
import "./truth.css";

function describeLifetimes({ lifetimes = {} }: ScenarioEvent): string {
  const changes = Object.entries(lifetimes).map(([key, lifetime]) => {
    if (key !== "*") return lifetime === "never" ? `${key} never expires` : `${key} lasts ${lifetime}`;
    const facts = Object.keys(lifetimes).length > 1 ? "other facts" : "facts";
    return lifetime === "never" ? `${facts} never expire` : `${facts} that expire last ${lifetime}`;
  });
  return changes.length === 0 ? "" : ` Here ${changes.join(", ")}, unlike in the project.`;
}

/** Each with the event that broke it, and the line of its expectation if the scenario is still in the project. */
export function Breaches({ breaches }: { breaches: readonly Breach[] }): ReactNode {
  const app = useApp();
  const name = useBench(({ opening }) => opening?.name);
  const file = useProject().scenarios.find((scenario) => scenario.name === name)?.place.file;
  if (breaches.length === 0) return null;
  return (
    <ul className="breaches" aria-label="What went wrong">
      {breaches.map(({ cause, detail, seq, line }) => (
        <li key={`${seq} ${line} ${cause}`}>
          {cause} <span className="muted">({detail})</span>{" "}
          <button type="button" className="link" onClick={() => reportFailure(app, showEvent(app, seq))}>
            event {figure(seq)}
          </button>
          {file !== undefined && line > 1 && (
            <>
              {" · "}
              <button type="button" className="link" title={file} onClick={() => showFile(app, { file, line })}>
                line {line}
              </button>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

function Controls(): ReactNode {
  const app = useApp();
  const isPlaying = useSelector(clockOf(app), (snapshot) => snapshot.matches("playing"));
  const isAtStart = useBench(({ world }) => world.position === 0);
  const isPast = useBench(isInPast);
  return (
    <div className="row run-controls">
      <Button
        icon={TriangleAlert}
        data-term="wrong-belief"
        tip="Go to the next wrong belief"
        shortcut="}"
        onClick={() => goToMistake(app, 1)}
      >
        Next wrong belief
      </Button>
      <Button
        icon={StepBack}
        tip="Previous skill"
        repeats
        disabled={isAtStart}
        onClick={() => seekSkill(app, "previousSkill")}
      />
      <Button
        icon={StepForward}
        tip="Next skill"
        repeats
        disabled={!isPast}
        onClick={() => seekSkill(app, "nextSkill")}
      />
      {isPlaying ? (
        <Button icon={Pause} tip="Pause the run" onClick={() => clockOf(app).send({ type: "pause" })} />
      ) : (
        <Button icon={Play} tip="Play from the start" onClick={() => playFromStart(app)} />
      )}
    </div>
  );
}

function WholeRun({ opening, verdict }: { opening: ScenarioEvent; verdict: VerdictEvent }): ReactNode {
  const hasPassed = verdict.breaches.length === 0;
  return (
    <section className="banner run-banner" data-tone={hasPassed ? "good" : "bad"} aria-label="Simulated run">
      <div className="row">
        {hasPassed ? <CircleCheck /> : <CircleX />}
        <p className="grow truncate" title={`${opening.name}, seed ${opening.seed}`}>
          <strong>{hasPassed ? "Passed" : "Failed"}:</strong> {fileNameOf(opening.name)}, <Word of="seed">seed</Word>{" "}
          {opening.seed}
        </p>
        <Controls />
      </div>
      <div className="run-account small">
        <Breaches breaches={verdict.breaches} />
        <p className="muted">
          {sentence(verdict.ending)}
          {describeLifetimes(opening)}
        </p>
      </div>
    </section>
  );
}

function ForkOfRun({ opening }: { opening: ScenarioEvent }): ReactNode {
  const app = useApp();
  const parentId = useBench(({ session }) => session.parent?.id);
  const parent = useWorkbench(({ library }) => library.sessions.find(({ id }) => id === parentId));
  return (
    <section className="banner" data-tone="info" aria-label="Fork of a run">
      <GitFork />
      <p className="grow small">
        This began as a run of {opening.name}, but is not simulated any more, so it has no truth and no verdict.
        {describeLifetimes(opening)}
      </p>
      {parent && <Button onClick={() => openSession(app, parent.id)}>Open the original</Button>}
    </section>
  );
}

export function RunBanner({ opening }: { opening: ScenarioEvent }): ReactNode {
  const verdict = useBench(({ run }) => run?.verdict);
  return verdict ? <WholeRun opening={opening} verdict={verdict} /> : <ForkOfRun opening={opening} />;
}
