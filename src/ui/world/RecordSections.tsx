import { type ReactNode, useCallback, useMemo, useState } from "react";
import { useBench, useProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { containerOf, diffRecords, figure, formatFieldPath, isContainer, type Value } from "../../model";
import type { ReportDetail } from "../../workers/session/event-detail";
import type { ReportMark } from "../../world";
import { useFetched } from "../events/use-fetched";
import { FieldValue, RecordTree } from "../widgets/RecordTree";
import { Section } from "../widgets/Section";
import { Age, useDateDetail } from "../widgets/When";
import { formatMoment, plural } from "../widgets/wording";
import { EventLink } from "./EventLink";

const CHANGES_PER_PAGE = 30;

const dataIn = (value: Value): unknown => containerOf(value) ?? value;

function useReport(key: string, seq: number): { value: ReportDetail | undefined } | undefined {
  const app = useApp();
  const project = useProject();
  const sessionId = useBench(({ session }) => session.id);
  return useFetched(useCallback(() => app.workers.session.reportOf(key, seq), [key, seq, sessionId, project]));
}

function Side({ side, data }: { side: "before" | "after"; data: unknown }): ReactNode {
  if (data === undefined) return null;
  return (
    <div className="record-side" data-side={side}>
      <span role="img" aria-label={side}>
        {side === "before" ? "−" : "+"}
      </span>
      {isContainer(data) ? (
        <RecordTree label={side} data={data} />
      ) : (
        <FieldValue data={data === String(data) ? `"${data}"` : data} />
      )}
    </div>
  );
}

function RecordDiff({ before, after }: { before: Value; after: Value }): ReactNode {
  const [shown, setShown] = useState(CHANGES_PER_PAGE);
  const { changes, count } = useMemo(() => diffRecords(dataIn(before), dataIn(after), shown), [before, after, shown]);
  if (count === 0) return <p className="muted">The two reports say the same.</p>;
  return (
    <>
      <p className="muted small">{plural(count, "difference")}</p>
      <ul className="record-diff" aria-label="Differences">
        {changes.map(({ path, before, after }) => (
          <li key={formatFieldPath(path)}>
            <FieldValue data={formatFieldPath(path) || "the whole value"} />
            <Side side="before" data={before} />
            <Side side="after" data={after} />
          </li>
        ))}
      </ul>
      {count > shown && (
        <p>
          <button type="button" className="link" onClick={() => setShown(shown + CHANGES_PER_PAGE)}>
            Show more of the other {figure(count - shown)}
          </button>
        </p>
      )}
    </>
  );
}

interface ChangesProps {
  factKey: string;
  value: Value;
  /** The reports to compare with, newest first. There is at least one. */
  others: readonly ReportMark[];
}

function Changes({ factKey, value, others }: ChangesProps): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const detail = useDateDetail();
  const { seq } = others.find((other) => other.seq === chosen) ?? (others[0] as ReportMark);
  const earlier = useReport(factKey, seq);
  return (
    <Section title="What changed">
      <label className="row">
        <span className="muted">Since</span>
        <select
          className="input grow record-choice"
          value={seq}
          onChange={({ target }) => setChosen(Number(target.value))}
        >
          {others.map((other) => (
            <option key={other.seq} value={other.seq}>
              event {figure(other.seq)}, {other.source}
              {detail && `, ${formatMoment(other.at, detail)}`}
            </option>
          ))}
        </select>
      </label>
      {earlier?.value ? (
        <RecordDiff key={seq} before={earlier.value.value} after={value} />
      ) : (
        <p className="muted">{earlier ? "The log does not hold that report." : "Reading the log…"}</p>
      )}
    </Section>
  );
}

interface RecordSectionsProps {
  factKey: string;
  /** The report that the belief rests on. */
  report: ReportMark & { value: Value };
  isStale: boolean;
  reports: readonly ReportMark[] | undefined;
}

/** A record as a tree, with where it came from and how it differs from an earlier report. */
export function RecordSections({ factKey, report, isStale, reports }: RecordSectionsProps): ReactNode {
  const { seq, at, source, value } = report;
  const now = useBench(({ world }) => world.clock);
  const call = useReport(factKey, seq)?.value?.call;
  const data = useMemo(() => dataIn(value), [value]);
  const others = useMemo(() => reports?.filter((other) => other.seq !== seq) ?? [], [reports, seq]);
  return (
    <>
      <Section
        title={isStale ? "Last report" : "Record"}
        aside={
          <span className="muted small">
            <Age at={at} now={now} />
          </span>
        }
      >
        <p className="muted record-source">
          From {source}
          {seq > 0 && ", at "}
          {seq > 0 && (
            <EventLink seq={call?.seq ?? seq}>{call ? `the call of ${call.tool}` : `event ${figure(seq)}`}</EventLink>
          )}
        </p>
        <RecordTree label={`Fields of ${factKey}`} data={data} />
      </Section>
      {others.length > 0 && <Changes factKey={factKey} value={value} others={others} />}
    </>
  );
}
