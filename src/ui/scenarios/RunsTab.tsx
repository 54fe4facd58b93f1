import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { openRun } from "../../app/simulation/open-run";
import { useFirstSeed } from "../../app/simulation/seed";
import { runMany, type Trial, useTrials } from "../../app/simulation/simulation";
import { useApp } from "../../app/use-app";
import type { Scenario } from "../../model";
import { Button } from "../widgets/Button";
import { Word } from "../widgets/Glossed";
import { Empty } from "../widgets/Section";
import { Term } from "../widgets/Tip";
import { JobProgress, OutdatedNote, RunForm, StartButton, useField, WholeField } from "./Controls";
import { Failures } from "./Failures";
import { Histograms } from "./Histograms";
import { formatInterval, formatRate, formatTally, RateBar, RateVerdict } from "./Rate";
import { Unexercised } from "./Unexercised";

const USUAL_RUNS = 1000;

function Headline({ trial }: { trial: Trial }): ReactNode {
  const { summary } = trial;
  return (
    <section className="section" aria-label="Success rate">
      <div className="row wrap rate-headline">
        <strong className="figures">{formatRate(summary.rate)}</strong>
        <div>
          <p>
            {formatTally(summary)} runs passed{" "}
            <span className="muted">
              (from <Word of="seed">seed</Word> {trial.seed})
            </span>
          </p>
          <p className="muted">
            <Term of="interval">95% interval</Term> {formatInterval(summary)}
          </p>
        </div>
        <RateBar summary={summary} />
        <RateVerdict trial={trial} />
      </div>
    </section>
  );
}

export function RunsTab({ scenario }: { scenario: Scenario }): ReactNode {
  const app = useApp();
  const { file } = scenario.place;
  const project = useProject();
  const trials = useTrials("runs")(file);
  const [trial] = trials;
  const runs = useField(`runs ${file}`, String(USUAL_RUNS));
  const seed = useFirstSeed(scenario);
  return (
    <>
      <RunForm onSubmit={() => runMany(app, { scenario, seed: Number(seed[0]), runs: Number(runs[0]) })}>
        <WholeField label="Runs" kind="runs" field={runs} />
        <WholeField label="First seed" kind="seed" field={seed} />
        <StartButton>Start the runs</StartButton>
        <span className="grow" />
        <Button
          icon={Play}
          tip="Opens the run with the first seed as a session, to play or step through"
          onClick={({ currentTarget }) =>
            currentTarget.form?.reportValidity() && openRun(app, { project, scenario }, Number(seed[0]))
          }
        >
          Watch a run
        </Button>
      </RunForm>
      <JobProgress />
      <OutdatedNote trials={trials} />
      {trial ? (
        <div className="scroll">
          <Headline trial={trial} />
          <Failures trial={trial} />
          <Histograms results={trial.results} />
          <Unexercised trials={trials} />
        </div>
      ) : (
        <Empty>
          {scenario.description && <span className="scenario-description">{scenario.description}</span>}
          Start the runs to see how often the agent succeeds, and why it fails.
        </Empty>
      )}
    </>
  );
}
