import { type ReactNode, useId, useMemo, useRef } from "react";
import { useProject } from "../../app/session/workbench";
import { useFirstSeed } from "../../app/simulation/seed";
import { sweep, type Trial, useTrials } from "../../app/simulation/simulation";
import { useApp } from "../../app/use-app";
import type { Scenario } from "../../model";
import { type Parameter, parametersOf, readSweepValues, usualSweepValues } from "../../simulation";
import { Chart } from "../widgets/Chart";
import { Empty, Section } from "../widgets/Section";
import { JobProgress, OutdatedNote, RunForm, StartButton, useField, WholeField } from "./Controls";
import { Failures } from "./Failures";
import { formatInterval, formatRate } from "./Rate";
import { RateTable } from "./RateTable";

const USUAL_RUNS = 200;

const valueOfTrial = (trial: Trial | undefined): string => trial?.setting?.value ?? "";

function SweepResults({ file, trials }: { file: string; trials: readonly Trial[] }): ReactNode {
  const [pickedValue, setPickedValue] = useField(`point ${file}`, "");
  const failures = useRef<HTMLDivElement>(null);
  const worst = trials.reduce((a, b) => (b.summary.rate < a.summary.rate ? b : a));
  const picked = trials.find((trial) => valueOfTrial(trial) === pickedValue) ?? worst;
  const title = `Success by ${worst.setting?.label}`;
  const { leastRate } = worst.summary;
  const pick = (index: number): void => {
    setPickedValue(valueOfTrial(trials[index]));
    failures.current?.scrollIntoView({ block: "nearest" });
    failures.current?.focus({ preventScroll: true });
  };
  const describe = (index: number): string => {
    const { summary } = trials[index] as Trial;
    return `${valueOfTrial(trials[index])}: ${formatRate(summary.rate)} (${formatInterval(summary)}). Click for its failures.`;
  };
  return (
    <div className="scroll">
      <Section title={title}>
        <Chart
          label={`${title}. The table below has the numbers.`}
          height={170}
          x={trials.map((_, index) => index)}
          xStep={1}
          yMost={1}
          series={[
            {
              label: "success rate, with its 95% interval",
              tone: "accent",
              look: "line",
              values: trials.map(({ summary }) => summary.rate),
              intervals: trials.map(({ summary }) => summary.interval),
            },
          ]}
          guide={{ label: `needs ${formatRate(leastRate)}`, value: leastRate }}
          formatX={(index) => valueOfTrial(trials[index])}
          formatY={formatRate}
          describe={describe}
          onPick={pick}
        />
      </Section>
      <RateTable
        label={title}
        heading="Value"
        rows={trials.map((trial, index) => {
          const name = valueOfTrial(trial);
          return { id: name, name, trial, isCurrent: trial === picked, onOpen: () => pick(index) };
        })}
      />
      <div ref={failures} className="sweep-failures" tabIndex={-1}>
        <Failures key={valueOfTrial(picked)} trial={picked} />
      </div>
    </div>
  );
}

export function SweepTab({ scenario }: { scenario: Scenario }): ReactNode {
  const app = useApp();
  const { file } = scenario.place;
  const project = useProject();
  const trials = useTrials("sweep")(file);
  const parameters = useMemo(() => parametersOf(project, scenario), [project, scenario]);
  const [chosen, choose] = useField(`parameter ${file}`, "");
  const parameter = parameters.find(({ label }) => label === chosen) ?? (parameters[0] as Parameter);
  const [text, setText] = useField(`values ${file} ${parameter.label}`, usualSweepValues(parameter));
  const runs = useField(`runs of each ${file}`, String(USUAL_RUNS));
  const seed = useFirstSeed(scenario);
  const values = readSweepValues(parameter, text);
  const problemId = useId();
  return (
    <>
      <RunForm
        onSubmit={() => (values.ok ? sweep(app, parameter, values.value, Number(seed[0]), Number(runs[0])) : undefined)}
      >
        <label className="field sweep-field">
          <span>Vary</span>
          <select className="input" value={parameter.label} onChange={(event) => choose(event.target.value)}>
            {[...new Set(parameters.map(({ group }) => group))].map((group) => (
              <optgroup key={group} label={group}>
                {parameters.map(
                  (each) =>
                    each.group === group && (
                      <option key={each.label} value={each.label}>
                        {each.label}
                      </option>
                    ),
                )}
              </optgroup>
            ))}
          </select>
        </label>
        <label className="field sweep-field">
          <span>Values{parameter.present !== undefined && ` (now ${parameter.scale.write(parameter.present)})`}</span>
          <input
            className="input"
            value={text}
            spellCheck={false}
            aria-invalid={!values.ok}
            aria-describedby={problemId}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <WholeField label="Runs of each" kind="runs" field={runs} />
        <WholeField label="First seed" kind="seed" field={seed} />
        <StartButton>Sweep</StartButton>
        {!values.ok && (
          <p id={problemId} className="sweep-problem toned small" data-tone="bad" role="alert">
            {values.problem}
          </p>
        )}
      </RunForm>
      <JobProgress />
      <OutdatedNote trials={trials} />
      {trials.length > 0 ? (
        <SweepResults file={file} trials={trials} />
      ) : (
        <Empty>Choose one setting and press Sweep. Each value gets the same seeds, and the file is not changed.</Empty>
      )}
    </>
  );
}
