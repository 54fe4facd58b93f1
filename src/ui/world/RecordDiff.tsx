import { type ReactNode, useMemo, useState } from "react";
import { diffRecords, figure, formatFieldPath, isContainer, plural } from "../../model";
import { FieldValue, RecordTree } from "../widgets/RecordTree";
import "./record-diff.css";

const CHANGES_PER_PAGE = 30;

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

/** The fields in which two pieces of parsed JSON differ. */
export function RecordDiff({ before, after }: { before: unknown; after: unknown }): ReactNode {
  const [shown, setShown] = useState(CHANGES_PER_PAGE);
  const { changes, count } = useMemo(() => diffRecords(before, after, shown), [before, after, shown]);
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
