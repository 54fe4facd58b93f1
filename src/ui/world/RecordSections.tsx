import { type ReactNode, useCallback, useMemo, useState } from "react";
import { useBench, useProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { containerOf, figure, plural, type Value } from "../../model";
import type { ReportDetail } from "../../workers/session/event-detail";
import type { ReportMark } from "../../world";
import { useFetched } from "../events/use-fetched";
import { RecordTree } from "../widgets/RecordTree";
import { Section } from "../widgets/Section";
import { describeAge, useDateDetail } from "../widgets/When";
import { formatMoment } from "../widgets/wording";
import { EventLink } from "./EventLink";
import { RecordDiff } from "./RecordDiff";

const dataIn = (value: Value): unknown => containerOf(value) ?? value;

function useReport(key: string, seq: number): { value: ReportDetail | undefined } | undefined {
  const app = useApp();
  const project = useProject();
  const sessionId = useBench(({ session }) => session.id);
  return useFetched(useCallback(() => app.workers.session.reportOf(key, seq), [key, seq, sessionId, project]));
}

interface ChangesProps {
  factKey: string;
  data: unknown;
  /** The reports to compare with, newest first. There is at least one. */
  others: readonly ReportMark[];
}

function Changes({ factKey, data, others }: ChangesProps): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const detail = useDateDetail();
  const { seq } = others.find((other) => other.seq === chosen) ?? (others[0] as ReportMark);
  const earlier = useReport(factKey, seq);
  const before = useMemo(() => earlier?.value && dataIn(earlier.value.value), [earlier]);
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
        <RecordDiff key={seq} before={before} after={data} />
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
  const position = useBench(({ world }) => world.position);
  const isTimed = useDateDetail() !== undefined;
  const call = useReport(factKey, seq)?.value?.call;
  const data = useMemo(() => dataIn(value), [value]);
  const others = useMemo(() => reports?.filter((other) => other.seq !== seq) ?? [], [reports, seq]);
  return (
    <>
      <Section
        title={isStale ? "Last report" : "Record"}
        aside={
          <span className="muted small">
            {isTimed ? describeAge(at, now) : `${plural(position - seq, "step")} ago`}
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
      {others.length > 0 && <Changes factKey={factKey} data={data} others={others} />}
    </>
  );
}
