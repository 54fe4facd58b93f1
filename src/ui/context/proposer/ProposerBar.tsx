import { useSelector } from "@xstate/react";
import { Columns2, Play, Settings2, SkipForward, Square, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import type { App } from "../../../app/app";
import { MOST_ATTEMPTS } from "../../../app/model/endpoint";
import { chosenProposer, type ProposerKind, showProposerDialog, useProposer } from "../../../app/model/proposer";
import { advanceModel, modelLoopOf, stopModel } from "../../../app/model/run";
import { useApp } from "../../../app/use-app";
import { Button } from "../../widgets/Button";
import type { Tone } from "../../widgets/tone";
import { GateDialog } from "./GateDialog";
import { HandAnswer } from "./HandAnswer";
import { SettingsDialog } from "./SettingsDialog";
import { describeStop, KINDS } from "./wording";
import "./proposer.css";

function useStatus(): { tone: Tone; text: string } | undefined {
  const app = useApp();
  const stop = useSelector(modelLoopOf(app), ({ context }) => context.stop);
  const { request, model } = useProposer();
  if (!request) return stop && describeStop(stop);
  if (!request.retry) return { tone: "neutral", text: `Waiting for ${model} to answer…` };
  const { problem, attempt, waitMs } = request.retry;
  const wait = `${Math.ceil(waitMs / 1000)} s`;
  return { tone: "warn", text: `${problem} Attempt ${attempt} of ${MOST_ATTEMPTS}, after a wait of ${wait}…` };
}

function choose(app: App, kind: ProposerKind): void {
  stopModel(app);
  useProposer.of(app).setState({ kind });
  if (!chosenProposer(app)) showProposerDialog(app, "settings");
}

export function ProposerBar(): ReactNode {
  const app = useApp();
  const { kind, model, dialog, question } = useProposer();
  const isBusy = useSelector(modelLoopOf(app), (snapshot) => snapshot.matches("busy"));
  const status = useStatus();
  return (
    <section className="proposer" aria-label="Proposer">
      <div className="row wrap">
        <select
          className="input"
          aria-label="Who proposes"
          data-term="proposer"
          value={kind}
          onChange={({ target }) => choose(app, target.value as ProposerKind)}
        >
          {Object.entries({ ...KINDS, ...(model && { endpoint: `Endpoint: ${model}` }) }).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <Button icon={Settings2} tip="Proposer settings" onClick={() => showProposerDialog(app, "settings")} />
        <Button
          look="primary"
          icon={StepForward}
          repeats
          data-control="model-step"
          aria-disabled={isBusy}
          tip="Do the next phase of the cycle"
          onClick={() => advanceModel(app, "phase")}
        >
          Next phase
        </Button>
        <Button
          icon={SkipForward}
          repeats
          data-control="model-cycle"
          data-term="cycle"
          aria-disabled={isBusy}
          tip="Go on to the end of the cycle"
          onClick={() => advanceModel(app, "cycle")}
        >
          One cycle
        </Button>
        <Button
          icon={isBusy ? Square : Play}
          data-control="model-run"
          onClick={() => (isBusy ? stopModel(app) : advanceModel(app, "run"))}
        >
          {isBusy ? "Stop" : "Run"}
        </Button>
        <span className="grow" />
        <Button look="quiet" icon={Columns2} data-term="gate" onClick={() => showProposerDialog(app, "gate")}>
          Gate on and off
        </Button>
      </div>
      <p role="status" className={status ? "callout small" : "unseen"} data-tone={status?.tone}>
        {status?.text}
      </p>
      {question && <HandAnswer {...question} />}
      {dialog === "settings" && <SettingsDialog />}
      {dialog === "gate" && <GateDialog />}
    </section>
  );
}
