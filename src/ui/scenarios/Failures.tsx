import { type ReactNode, useState } from "react";
import { reportFailure } from "../../app/shell/notices";
import { openRun } from "../../app/simulation/open-run";
import type { Trial } from "../../app/simulation/simulation";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import type { FailureGroup } from "../../simulation";
import { Section } from "../widgets/Section";
import { formatRate } from "./Rate";

const FIRST_SHOWN = 2;
const MORE_SHOWN = 50;

function Group({ trial, group: { cause, runs } }: { trial: Trial; group: FailureGroup }): ReactNode {
  const app = useApp();
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <li className="failure-group">
      <div className="row">
        <strong className="grow">{cause}</strong>
        <span className="figures">
          {plural(runs.length, "run")} <span className="muted">· {formatRate(runs.length / trial.summary.runs)}</span>
        </span>
      </div>
      <ul aria-label={cause}>
        {runs.slice(0, shown).map(({ seed, breach }) => (
          <li key={seed}>
            <button
              type="button"
              className="failed-run"
              title={`Open this run at event ${breach.seq}`}
              onClick={() => reportFailure(app, openRun(app, trial, seed, breach.seq))}
            >
              <span className="link">
                Seed {seed}, event {figure(breach.seq)}:
              </span>{" "}
              <span className="muted">{breach.detail}</span>
            </button>
          </li>
        ))}
      </ul>
      {runs.length > shown && (
        <button type="button" className="failed-run link small" onClick={() => setShown(shown + MORE_SHOWN)}>
          Show {Math.min(MORE_SHOWN, runs.length - shown)} more
        </button>
      )}
    </li>
  );
}

export function Failures({ trial }: { trial: Trial }): ReactNode {
  const { failures } = trial.summary;
  const title = trial.setting && (
    <>
      Failures at <span className="swept-value">{trial.setting.value}</span>
    </>
  );
  return (
    <Section title={title ?? "Failures by cause"}>
      {failures.length === 0 ? (
        <p className="muted">No run failed.</p>
      ) : (
        <ul className="stack" aria-label="Failures">
          {failures.map((group) => (
            <Group key={group.cause} trial={trial} group={group} />
          ))}
        </ul>
      )}
    </Section>
  );
}
