import { type ReactNode, useCallback, useMemo } from "react";
import { useBench, useProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { containerOf, type RawSpan, type WorldEvent } from "../../model";
import type { Belief } from "../../world";
import { Link } from "../widgets/links";
import { onDemand } from "../widgets/on-demand";
import { Section } from "../widgets/Section";
import { beliefText } from "./belief-text";
import { LongText } from "./LongText";
import { argumentText } from "./main-texts";
import { useFetched } from "./use-fetched";

const RecordDiff = onDemand(async () => (await import("../world/RecordDiff")).RecordDiff);

const MOST_CHANGES = 50;
const TEXT_TITLES = { message: "Message", prompt: "Prompt, as sent", answer: "Answer, as given" };

/** What was said, asked or printed. */
export function Texts({ event, sought }: { event: WorldEvent; sought: string }): ReactNode {
  if (event.type === "message" || event.type === "prompt" || event.type === "answer") {
    return (
      <Section title={TEXT_TITLES[event.type]}>
        <LongText text={event.text} sought={sought} />
      </Section>
    );
  }
  if (event.type === "tool_result" || (event.type === "skill" && event.output)) {
    return (
      <Section title="Output">
        <LongText text={event.output ?? ""} keeps="end" sought={sought} />
      </Section>
    );
  }
  if (event.type !== "tool_call" || Object.keys(event.args).length === 0) return null;
  return (
    <Section title="Arguments">
      {Object.entries(event.args).map(([name, value]) => (
        <div key={name} className="event-argument">
          <span className="muted small">{name}</span>
          <LongText text={argumentText(value)} sought={sought} />
        </div>
      ))}
    </Section>
  );
}

/** A record that replaces another has their differences under it. */
function Change({ factKey, before, after }: { factKey: string; before: Belief; after: Belief }): ReactNode {
  const [was, is] = useMemo(() => [containerOf(before.value), containerOf(after.value)], [before, after]);
  const hasDiff = was !== undefined && is !== undefined;
  return (
    <>
      <tr>
        <td>
          <Link kind="fact" id={factKey} />
        </td>
        <td className="muted">{beliefText(before, hasDiff ? undefined : after)}</td>
        <td>{beliefText(after, hasDiff ? undefined : before)}</td>
      </tr>
      {hasDiff && (
        <tr>
          <td colSpan={3} className="event-diff">
            <RecordDiff before={was} after={is} />
          </td>
        </tr>
      )}
    </>
  );
}

/** A call changes the world when it ends, so it shows what its result did. */
export function Changes({ seq, resultSeq }: { seq: number; resultSeq: number | undefined }): ReactNode {
  const app = useApp();
  const project = useProject();
  const effect = useFetched(useCallback(() => app.workers.session.effectOf(seq), [seq, resultSeq, project]))?.value;
  if (!effect) return null;
  const { changes } = effect;
  return (
    <Section title="Before and after">
      {effect.seq !== seq && (
        <p className="muted small">
          At its result, <Link kind="event" id={String(effect.seq)} />.
        </p>
      )}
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
              <Change key={key} factKey={key} before={before} after={after} />
            ))}
          </tbody>
        </table>
      )}
      {changes.length > MOST_CHANGES && <p className="muted">And {changes.length - MOST_CHANGES} more.</p>}
    </Section>
  );
}

export function Raw({ span }: { span: RawSpan }): ReactNode {
  const app = useApp();
  const recordingId = useBench(({ session }) => session.recordingId);
  const fetched = useFetched(
    useCallback(
      async () => (recordingId === undefined ? undefined : app.workers.session.rawRecord(recordingId, span)),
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
