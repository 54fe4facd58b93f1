import { type ReactNode, useEffect, useState } from "react";
import type { Comparison, Difference, Parting } from "../../analysis";
import type { App } from "../../app/app";
import { openSession } from "../../app/session/actions";
import { useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { select, showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import type { SessionRow } from "../../store";
import { describeEvent } from "../events/describe-event";
import { useProjectSessions } from "../shell/use-library";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Word } from "../widgets/Glossed";
import { Empty } from "../widgets/Section";
import { formatMoment } from "../widgets/wording";
import "./compare.css";

type Pair = readonly [SessionRow, SessionRow];

const close = (app: App): void => showDialog(app, undefined);

async function goTo(app: App, session: SessionRow, seq: number): Promise<void> {
  close(app);
  await openSession(app, session.id, { position: seq });
  select(app, { kind: "event", id: String(seq) });
}

function PartingCell({ session, side }: { session: SessionRow; side: Parting }): ReactNode {
  const app = useApp();
  const project = useProject();
  const { seq, event, detail } = side;
  if (!event) return <td className="muted">It has ended.</td>;
  const { tone, label, text } = describeEvent(project, event, seq);
  return (
    <td>
      <p>
        <Badge tone={tone}>{label}</Badge> {text}
      </p>
      {detail && (
        <>
          <p className="muted small">{detail.field}</p>
          <pre className="plain-text comparison-detail">
            {detail.shared}
            {detail.own === "" ? <span className="muted">(ends here)</span> : <mark>{detail.own}</mark>}
          </pre>
        </>
      )}
      <Button aria-label={`Go to event ${figure(seq)} of ${session.name}`} onClick={() => goTo(app, session, seq)}>
        Go to event {figure(seq)}
        {!session.isUntimed && `, ${formatMoment(event.at, "year")}`}
      </Button>
    </td>
  );
}

function Heading({ children }: { children: string }): ReactNode {
  return (
    <tr>
      <th colSpan={3} className="eyebrow">
        {children}
      </th>
    </tr>
  );
}

function Endings({ differences }: { differences: readonly Difference[] }): ReactNode {
  return differences.map(({ kind, subject, sides }) => (
    <tr key={`${kind} ${subject}`}>
      <th scope="row">{subject}</th>
      <td>{sides[0]}</td>
      <td>{sides[1]}</td>
    </tr>
  ));
}

function Result({ pair, comparison }: { pair: Pair; comparison: Comparison }): ReactNode {
  const { divergence, differences, unlisted } = comparison;
  const findings = differences.filter(({ kind }) => kind === "finding");
  const others = differences.filter(({ kind }) => kind !== "finding");
  return (
    <>
      <table className="comparison" aria-label="Comparison">
        <thead>
          <tr>
            <td />
            <th>{pair[0].name}</th>
            <th>
              {pair[1].name} <span className="muted">(open)</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {divergence && (
            <tr>
              <th scope="row">
                {divergence.isTimeOnly ? (
                  "First difference, in timing only"
                ) : (
                  <Word of="divergence">First divergence</Word>
                )}
              </th>
              <PartingCell session={pair[0]} side={divergence.sides[0]} />
              <PartingCell session={pair[1]} side={divergence.sides[1]} />
            </tr>
          )}
          {findings.length > 0 && <Heading>Findings that differ</Heading>}
          <Endings differences={findings} />
          {others.length > 0 && <Heading>What ends differently</Heading>}
          <Endings differences={others} />
        </tbody>
      </table>
      {!divergence && <p>The two sessions hold the same events.</p>}
      {differences.length === 0 && <p>They end in the same state, with the same findings and triggers.</p>}
      {unlisted > 0 && <p className="muted">And {plural(unlisted, "more difference")}.</p>}
    </>
  );
}

export function CompareDialog(): ReactNode {
  const app = useApp();
  const open = useBench(({ session }) => session);
  const others = useProjectSessions().filter(({ id }) => id !== open.id);
  const [chosenId, choose] = useState(open.parent?.id);
  const other = others.find(({ id }) => id === chosenId) ?? others[0];
  const otherId = other?.id;
  const [answer, setAnswer] = useState<{ id: string; comparison: Comparison }>();
  useEffect(() => {
    if (otherId === undefined) return;
    let isWanted = true;
    const compared = app.workers.comparison.against(otherId);
    const shown = compared.then((comparison) => isWanted && setAnswer({ id: otherId, comparison }));
    shown.catch(() => isWanted && close(app));
    reportFailure(app, shown);
    return () => {
      isWanted = false;
    };
  }, [otherId]);
  return (
    <Dialog title="Compare two sessions" isWide onClose={() => close(app)}>
      {other ? (
        <>
          <label className="row">
            <span className="muted">Compare the open session with</span>
            <select className="input" value={other.id} onChange={({ target }) => choose(target.value)}>
              {others.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          {answer?.id === other.id ? (
            <Result pair={[other, open]} comparison={answer.comparison} />
          ) : (
            <progress aria-label="Comparing" />
          )}
        </>
      ) : (
        <Empty>This project has one session. Fork it, or open another recording, and come back.</Empty>
      )}
    </Dialog>
  );
}
