import { type ReactNode, useCallback } from "react";
import { useBench, useProject } from "../../app/workbench";
import { formatValue, type RawSpan, type WorldEvent } from "../../model";
import { sessionWorker } from "../../workers/session-client";
import type { Belief } from "../../world";
import { Link } from "../widgets/links";
import { Section } from "../widgets/Section";
import { formatPercent } from "../widgets/wording";
import { LongText } from "./LongText";
import { useFetched } from "./use-fetched";

const MOST_CHANGES = 50;
const TEXT_TITLES = { message: "Message", prompt: "Prompt, as sent", answer: "Answer, as given" };

/** What was said, asked or printed. */
export function Texts({ event }: { event: WorldEvent }): ReactNode {
  if (event.type === "message" || event.type === "prompt" || event.type === "answer") {
    return (
      <Section title={TEXT_TITLES[event.type]}>
        <LongText text={event.text} />
      </Section>
    );
  }
  if (event.type === "tool_result" || (event.type === "skill" && event.output)) {
    return (
      <Section title="Output">
        <LongText text={event.output ?? ""} keeps="end" />
      </Section>
    );
  }
  if (event.type !== "tool_call" || Object.keys(event.args).length === 0) return null;
  return (
    <Section title="Arguments">
      {Object.entries(event.args).map(([name, value]) => (
        <div key={name} className="event-argument">
          <span className="muted small">{name}</span>
          <LongText text={typeof value === "string" ? value : JSON.stringify(value, null, 2)} />
        </div>
      ))}
    </Section>
  );
}

function beliefText({ status, value, confidence }: Belief): string {
  if (value === undefined) return status;
  if (status === "stale") return `${formatValue(value)}, stale`;
  return `${formatValue(value)}${confidence < 1 ? `, ${formatPercent(confidence)}` : ""}${status === "uncertain" ? ", uncertain" : ""}`;
}

export function Changes({ seq }: { seq: number }): ReactNode {
  const project = useProject();
  const changes = useFetched(useCallback(() => sessionWorker.factChanges(seq), [seq, project]))?.value;
  if (!changes) return null;
  return (
    <Section title="Before and after">
      {changes.length === 0 ? (
        <p className="muted">No fact changed its value or confidence.</p>
      ) : (
        <table className="event-changes" aria-label="Changed facts">
          <thead>
            <tr className="muted small">
              <th>Fact</th>
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody>
            {changes.slice(0, MOST_CHANGES).map(({ key, before, after }) => (
              <tr key={key}>
                <td>
                  <Link kind="fact" id={key} />
                </td>
                <td className="muted">{beliefText(before)}</td>
                <td>{beliefText(after)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {changes.length > MOST_CHANGES && <p className="muted">And {changes.length - MOST_CHANGES} more.</p>}
    </Section>
  );
}

export function Raw({ span }: { span: RawSpan }): ReactNode {
  const recordingId = useBench(({ session }) => session.recordingId);
  const fetched = useFetched(
    useCallback(
      async () => (recordingId === undefined ? undefined : sessionWorker.rawRecord(recordingId, span)),
      [recordingId, span],
    ),
  );
  if (!fetched) return null;
  const record = fetched.value;
  return (
    <Section title="Raw record">
      <p className="muted event-place">
        {record ? `${record.path}, line ${span.line}` : `Line ${span.line} of a file that this browser does not hold.`}
        {record?.isCut && ". Only its first megabyte is shown."}
      </p>
      {record && <LongText text={record.text} />}
    </Section>
  );
}
