import type { ReactNode } from "react";
import type { Trial } from "../../app/simulation/simulation";
import { Label } from "../widgets/Tip";
import { formatInterval, formatRate, formatTally, RateBar, RateVerdict } from "./Rate";

export interface RateRow {
  id: string;
  name: string;
  trial: Trial | undefined;
  /** Under the name. */
  note?: ReactNode;
  isCurrent?: boolean;
  onOpen(): void;
}

export function RateTable({
  label,
  heading,
  rows,
}: {
  label: string;
  heading: string;
  rows: readonly RateRow[];
}): ReactNode {
  return (
    <table className="rate-table" aria-label={label}>
      <thead className="muted small">
        <tr>
          {[heading, "Success", "95% interval", "Runs passed", "Verdict"].map((text) => (
            <th key={text} scope="col">
              {text === heading ? text : <Label>{text}</Label>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, name, trial, note, isCurrent, onOpen }) => (
          <tr key={id} aria-current={isCurrent}>
            <th scope="row">
              <button type="button" className="link" onClick={onOpen}>
                {name}
              </button>
              {note && <p className="muted small">{note}</p>}
            </th>
            {trial ? (
              <>
                <td className="figures">
                  <strong>{formatRate(trial.summary.rate)}</strong>
                </td>
                <td className="figures">
                  <div className="row">
                    <RateBar summary={trial.summary} />
                    <span className="rate-range">{formatInterval(trial.summary)}</span>
                  </div>
                </td>
                <td className="figures">
                  {formatTally(trial.summary)} <span className="muted small">from seed {trial.seed}</span>
                </td>
                <td>
                  <RateVerdict trial={trial} />
                </td>
              </>
            ) : (
              <td className="muted" colSpan={4}>
                not run
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
