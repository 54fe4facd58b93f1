import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ConditionWorking, FactOrigin, WorkingLine } from "../../analysis";
import { type Cause, figure, isWarning, labelOf } from "../../model";
import { describeCause } from "../../world";
import { Badge } from "../widgets/Badge";
import { Link } from "../widgets/links";
import { TruthMark } from "../widgets/TruthMark";
import { useDateDetail, When } from "../widgets/When";
import "./working.css";

const LINES_AT_FIRST = 40;
const DEEPEST_INDENT = 6;
/** A longer value is a record or a list, and goes under its part. */
const LONGEST_BESIDE = 28;

function Origin({ fact, cause }: { fact: FactOrigin; cause: Cause | undefined }): ReactNode {
  const { key, writer, expiredAt } = fact;
  const isTimed = useDateDetail() !== undefined;
  const status = cause?.kind === "fact" ? cause.status : undefined;
  const trouble = status && {
    unknown: writer ? " was forgotten. It came" : " was never looked up",
    stale: " had expired",
    uncertain: " was too uncertain. It came",
  };
  return (
    <p className="working-note" data-trouble={status !== undefined}>
      <Link kind="fact" id={key} />
      {status && trouble?.[status]}
      {status === "stale" && expiredAt !== undefined && isTimed && (
        <>
          {" at "}
          <When at={expiredAt} seq={undefined} />
        </>
      )}
      {status === "stale" && ". It came"}
      {writer ? (
        <>
          {" from "}
          <Link kind="event" id={String(writer.seq)}>
            {writer.name} at <When at={writer.at} seq={writer.seq} />
          </Link>
        </>
      ) : (
        status !== "unknown" && " from the start"
      )}
    </p>
  );
}

function Line({ line: { depth, text, value, cause, fact } }: { line: WorkingLine }): ReactNode {
  const isLong = value !== undefined && value.length > LONGEST_BESIDE;
  return (
    <li className="working-line" style={{ marginLeft: Math.min(depth, DEEPEST_INDENT) * 9 }} data-nested={depth > 0}>
      <code>{text}</code>
      <code
        className="working-value"
        data-value={value ?? "unknown"}
        data-long={isLong}
        title={isLong ? value : undefined}
      >
        {value ?? "unknown"}
      </code>
      {fact && <Origin fact={fact} cause={cause} />}
      {cause && !(fact && cause.kind === "fact") && (
        <p className="working-note" data-trouble>
          Unknown, as {describeCause(cause)}
        </p>
      )}
    </li>
  );
}

function Lines({ lines }: { lines: readonly WorkingLine[] }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  if (lines.length === 0) return <p className="muted">The export kept this verdict, but not the text behind it.</p>;
  const shown = isWhole ? lines : lines.slice(0, LINES_AT_FIRST);
  return (
    <>
      <ol>
        {shown.map((line, index) => (
          <Line key={index} line={line} />
        ))}
      </ol>
      {shown.length < lines.length && (
        <button type="button" className="link small" onClick={() => setWhole(true)}>
          Show all {figure(lines.length)} parts
        </button>
      )}
    </>
  );
}

interface WorkingProps {
  working: ConditionWorking;
  nearMiss?: string;
  /** While it is set, each new value scrolls the working into view. */
  revealedBy?: object;
}

/** A condition's verdict, which opens to its working. One that does not hold starts open. */
export function Working({ working, nearMiss, revealedBy }: WorkingProps): ReactNode {
  const { condition, truth, say, lines } = working;
  const element = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (revealedBy) element.current?.scrollIntoView({ block: "nearest" });
  }, [revealedBy]);
  return (
    <details ref={element} className="working" open={truth !== "true"} aria-label={labelOf(condition)}>
      <summary className="row">
        <ChevronRight className="working-chevron" />
        <TruthMark truth={truth} />
        <strong className="grow truncate">{labelOf(condition)}</strong>
        {nearMiss && <Badge tone="warn">near miss</Badge>}
        {isWarning(condition) && <span className="muted small">a warning</span>}
      </summary>
      {say && <p>{say}</p>}
      {nearMiss && <p className="muted">{nearMiss}</p>}
      <Lines lines={lines} />
    </details>
  );
}
