import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject, useWorld } from "../../app/session/workbench";
import { select } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { beliefOf } from "../../world";
import { Button } from "../widgets/Button";
import { BeliefPlot } from "./BeliefPlot";
import { BeliefValue, DoubtBadge } from "./BeliefText";
import { useFactHistory } from "./use-fact-history";
import "./fact-inspector.css";
import "./fact-plots.css";

/** Each plot takes a pass over the log. */
const PLOTS_PER_PAGE = 6;

function FactPlot({ factKey }: { factKey: string }): ReactNode {
  const app = useApp();
  const belief = beliefOf(useProject(), useWorld(), factKey);
  // The stretches are those of the whole log, at any position.
  const history = useFactHistory(factKey, 0);
  return (
    <li aria-label={factKey}>
      <div className="row">
        <button type="button" className="link truncate" onClick={() => select(app, { kind: "fact", id: factKey })}>
          {factKey}
        </button>
        <span className="grow" />
        <DoubtBadge belief={belief} />
        <BeliefValue belief={belief} />
      </div>
      {history ? (
        <BeliefPlot factKey={factKey} stretches={history.stretches} />
      ) : (
        <p className="plot-waiting muted">Reading the log…</p>
      )}
    </li>
  );
}

/** A log of readings, as a plot of each fact. */
export function FactPlots({ factKeys }: { factKeys: readonly string[] }): ReactNode {
  const [wanted, setFirst] = useState(0);
  const first = wanted < factKeys.length ? wanted : 0;
  const shown = factKeys.slice(first, first + PLOTS_PER_PAGE);
  return (
    <section className="pane" aria-label="Readings">
      <div className="bar">
        <h2>Readings</h2>
        <span className="grow truncate muted small">Click or drag on a plot to move the playhead.</span>
        {factKeys.length > PLOTS_PER_PAGE && (
          <>
            <span className="muted small figures">
              {figure(first + 1)}–{figure(first + shown.length)} of {figure(factKeys.length)}
            </span>
            <Button
              icon={ChevronLeft}
              tip="Previous facts"
              repeats
              disabled={first === 0}
              onClick={() => setFirst(first - PLOTS_PER_PAGE)}
            />
            <Button
              icon={ChevronRight}
              tip="Next facts"
              repeats
              disabled={first + shown.length === factKeys.length}
              onClick={() => setFirst(first + PLOTS_PER_PAGE)}
            />
          </>
        )}
      </div>
      <ul className="scroll fact-plots">
        {shown.map((key) => (
          <FactPlot key={key} factKey={key} />
        ))}
      </ul>
    </section>
  );
}
