import { type ReactNode, useEffect, useState } from "react";
import type { App } from "../../../app/app";
import { compareGate, type GateComparison, openGateRun } from "../../../app/model/gate-trial";
import { showProposerDialog, useProposer } from "../../../app/model/proposer";
import { stopModel } from "../../../app/model/run";
import { describeError } from "../../../app/shell/notices";
import { useApp } from "../../../app/use-app";
import { figure } from "../../../model";
import type { TrialRun } from "../../../simulation";
import { describeReasons } from "../../../world";
import { Badge } from "../../widgets/Badge";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Glossed } from "../../widgets/Glossed";
import { Label } from "../../widgets/Tip";

type Call = TrialRun["calls"][number];

const SIDES = ["on", "off"] as const;
const close = (app: App): void => showProposerDialog(app, undefined);
const count =
  (isCounted: (call: Call) => boolean) =>
  (run: TrialRun): number =>
    run.calls.filter(isCounted).length;

function Verdict({ ending, calls }: TrialRun): ReactNode {
  if (ending !== "goal")
    return <Badge tone="warn">Not reached: {ending === "cycles" ? "out of cycles" : "refused too often"}</Badge>;
  if (calls.some(({ brokePrecondition }) => brokePrecondition))
    return <Badge tone="bad">Reached, with broken preconditions</Badge>;
  if (calls.some(({ hasRun, objection }) => hasRun && objection))
    return <Badge tone="warn">Reached, with needless steps</Badge>;
  return <Badge tone="good">Reached properly</Badge>;
}

const MEASURES: Record<string, (run: TrialRun) => ReactNode> = {
  Goal: Verdict,
  "Calls refused": count(({ hasRun }) => !hasRun),
  "Steps that broke a precondition": count(({ brokePrecondition }) => brokePrecondition),
  "Steps repeated": count(({ isRepeat }) => isRepeat),
  "State updates refused": ({ refusedUpdates }) => refusedUpdates,
  "Cost of the steps": ({ calls }) => figure(calls.reduce((sum, { cost }) => sum + cost, 0)),
  Cycles: ({ calls }) => calls.length,
};

function CallCell({ call }: { call: Call | undefined }): ReactNode {
  if (!call) return null;
  const { skill, hasRun, objection } = call;
  return (
    <>
      {skill ?? "No call"}{" "}
      {objection && (
        <Badge tone={hasRun ? "bad" : "warn"}>
          <Label>{hasRun ? "Ran anyway" : "Refused"}</Label>
        </Badge>
      )}
      {objection && (
        <p className="muted small">
          <Glossed>
            {(mark) => (typeof objection === "string" ? objection : `${skill} ${describeReasons(objection, mark)}`)}
          </Glossed>
        </p>
      )}
    </>
  );
}

function Sides({ comparison }: { comparison: GateComparison }): ReactNode {
  const app = useApp();
  const { on, off } = comparison;
  const longer = on.calls.length > off.calls.length ? on : off;
  if (longer.events.length === 0)
    return <p>The goal already holds here. Move the playhead back, or set another goal.</p>;
  return (
    <table className="gate-sides">
      <thead>
        <tr>
          <td />
          {SIDES.map((side) => (
            <th key={side} scope="col">
              <span className="row">
                Gate {side}
                <Button
                  aria-label={`Open as a session: gate ${side}`}
                  onClick={() => openGateRun(app, comparison, side).then(() => close(app))}
                >
                  Open as a session
                </Button>
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(MEASURES).map(([name, measure]) => (
          <tr key={name}>
            <th scope="row">
              <Label>{name}</Label>
            </th>
            <td>{measure(on)}</td>
            <td>{measure(off)}</td>
          </tr>
        ))}
      </tbody>
      <tbody>
        {longer.calls.map(({ cycle }, index) => (
          <tr key={cycle}>
            <th scope="row">Cycle {cycle}</th>
            {SIDES.map((side) => (
              <td key={side}>
                <CallCell call={comparison[side].calls[index]} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function GateDialog(): ReactNode {
  const app = useApp();
  const { seed, mostCycles } = useProposer();
  const [result, setResult] = useState<GateComparison | string>();
  useEffect(() => {
    const stop = new AbortController();
    stopModel(app);
    setResult(undefined);
    compareGate(app, seed, mostCycles, stop.signal)
      .catch(describeError)
      .then((outcome) => stop.signal.aborted || setResult(outcome));
    return () => stop.abort();
  }, [seed, mostCycles]);
  return (
    <Dialog
      isWide
      title="Gate on and off"
      description="The simulated forgetful model runs twice from the playhead, with the same dice. It shows what the gate does, and says nothing of how often a real model errs."
      onClose={() => close(app)}
    >
      <div className="row">
        <span>Seed {seed}</span>
        <Button repeats onClick={() => useProposer.of(app).setState({ seed: seed + 1 })}>
          Next seed
        </Button>
        <span role="status" className="muted">
          {result === undefined ? "Running both… Close this to cancel." : typeof result === "string" && result}
        </span>
      </div>
      {typeof result === "object" && <Sides comparison={result} />}
    </Dialog>
  );
}
