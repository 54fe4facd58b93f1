import { Ban, Check, CircleDashed, CircleHelp, Hourglass, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { figure, type ToolCallEvent, type ToolResultEvent } from "../../model";
import { describeArguments, firstLine, OUTCOME_TONES } from "../events/describe-event";
import { LongText } from "../events/LongText";
import { argumentText } from "../events/main-texts";
import { DiffRows } from "../widgets/DiffRows";
import { Link } from "../widgets/links";
import { Marked } from "../widgets/Marked";
import { editsOf, type ShownEdit } from "./edits";
import { FoldLine } from "./FoldLine";
import { RefusalNote } from "./RefusalNote";
import { describeRefusal, WOULD_REFUSE } from "./refusal";
import type { BodyProps } from "./row-props";
import { useWholeEvent } from "./use-whole-event";

const OUTCOME_ICONS = { succeeded: Check, failed: X, refused: Ban, running: Hourglass, unknown: CircleHelp };
const OUTCOME_LABELS = {
  succeeded: "succeeded",
  failed: "failed",
  refused: "refused",
  running: "still running",
  unknown: "outcome not recorded",
};
const ACTION_WORDS = { edit: "", write: "written", delete: "deleted" };
const DIFF_ROWS_AT_FIRST = 10;
/** What a client writes above a command's own output. */
const OUTPUT_HEADER = /^(Exit code \d+\n|(Command:|Chunk ID:|Wall time:|Exit code:|Script \w+\n).*?\nOutput:\n?)/s;
const MOST_FILES = 4;

/** The end of a path says most, and the folder is the same all through a session. */
const shortPath = (path: string): string => path.replace(/^(?:[A-Z]:)?[\\/]\S+?((?:[\\/][^\\/\s]+){3})$/, "…$1");

function Outcome({ result }: { result: ToolResultEvent | undefined }): ReactNode {
  const Icon = result ? OUTCOME_ICONS[result.outcome] : CircleDashed;
  const label = result ? OUTCOME_LABELS[result.outcome] : "no result";
  const isUsual = result?.outcome === "succeeded" || result?.outcome === "unknown";
  return (
    <span className="call-outcome toned" data-tone={result ? OUTCOME_TONES[result.outcome] : "neutral"} title={label}>
      <Icon />
      <span className={isUsual ? "unseen" : undefined}>{result?.exit_code ? `exit ${result.exit_code}` : label}</span>
    </span>
  );
}

function Edit({ edit, isNamed, sought }: { edit: ShownEdit; isNamed: boolean; sought: string }): ReactNode {
  const { path, action, rows } = edit;
  return (
    <div className="call-edit">
      {isNamed && (
        <p className="row small">
          <code className="truncate" title={path}>
            {shortPath(path)}
          </code>
          <span className="muted">{ACTION_WORDS[action]}</span>
        </p>
      )}
      {rows.length > 0 && (
        <DiffRows
          label={`Changes to ${path}`}
          rows={rows}
          rowsAtFirst={rows.length <= DIFF_ROWS_AT_FIRST + 2 ? rows.length : DIFF_ROWS_AT_FIRST}
          sought={sought}
        />
      )}
    </div>
  );
}

function LineCounts({ edits }: { edits: readonly ShownEdit[] }): ReactNode {
  const count = (wanted: string): string =>
    figure(edits.reduce((sum, { rows }) => sum + rows.filter(({ sign }) => sign === wanted).length, 0));
  return <span className="call-output muted figures">{`+${count("+")} −${count("-")}`}</span>;
}

/** A call with its result, or a result that came too late to be shown only with its call. */
export function Call({ entry, sought, hit, isUnfolded = hit !== undefined, onFold }: BodyProps): ReactNode {
  const isLate = entry.event.type === "tool_result";
  const [asked, answered] = isLate ? [entry.partner, entry] : [entry, entry.partner];
  const isEdit = useMemo(
    () => !isLate && asked?.isCut === true && editsOf(asked.event as ToolCallEvent).length > 0,
    [asked, isLate],
  );
  const call = useWholeEvent(asked, isEdit || (isUnfolded && !isLate)) as ToolCallEvent | undefined;
  // A slow command answers more than once, and the hit may be in an earlier answer.
  const hitAnswer =
    hit !== undefined && hit !== asked?.seq && hit !== answered?.seq && answered
      ? { ...answered, seq: hit, isCut: true }
      : answered;
  const shown = useWholeEvent(hitAnswer, isUnfolded);
  const result = answered?.event as ToolResultEvent | undefined;
  const output = shown?.type === "tool_result" ? shown.output : result?.output;
  const edits = useMemo(() => (call && !isLate ? editsOf(call) : []), [call, isLate]);
  const isRefused = result?.outcome === "refused";
  const hasEdited = edits.length > 0 && !isRefused && result?.outcome !== "failed";
  const subject =
    edits.length > 0 ? edits.map(({ path }) => shortPath(path)).join(", ") : call && shortPath(describeArguments(call));
  return (
    <>
      <FoldLine isUnfolded={isUnfolded} onFold={onFold}>
        {isLate && <span className="muted call-tool">{call ? "Result of" : "Result of an unknown call"}</span>}
        {call && <strong className="call-tool truncate">{call.tool}</strong>}
        {subject && (
          <code className="call-subject truncate">
            <Marked text={subject} sought={sought} />
          </code>
        )}
        <Outcome result={result} />
        {hasEdited && <LineCounts edits={edits} />}
        {result && !hasEdited && !isRefused && (
          <span className="call-output muted truncate">
            <Marked text={firstLine(result.output.replace(OUTPUT_HEADER, ""))} sought={sought} />
          </span>
        )}
      </FoldLine>
      {isRefused && <RefusalNote {...describeRefusal(result)} sought={sought} />}
      {entry.objection !== undefined && <RefusalNote title={WOULD_REFUSE} reason={entry.objection} sought={sought} />}
      {(hasEdited || isUnfolded) &&
        edits
          .slice(0, isUnfolded ? undefined : MOST_FILES)
          .map((edit, index) => (
            <Edit key={index} edit={edit} isNamed={edits.length > 1 || edit.action === "delete"} sought={sought} />
          ))}
      {hasEdited && !isUnfolded && edits.length > MOST_FILES && (
        <p className="entry-detail muted small">Unfold the call for its other {figure(edits.length - MOST_FILES)}.</p>
      )}
      {isUnfolded && (
        <div className="entry-detail">
          {call && !isLate && (
            <div className="call-arguments" data-hit={asked?.seq}>
              {Object.entries(call.args).map(([name, value]) => (
                <div key={name} className="call-field">
                  <span className="muted small">{name}</span>
                  <LongText text={argumentText(value)} sought={sought} revealsHit={false} />
                </div>
              ))}
            </div>
          )}
          {output !== undefined && (
            <div className="call-field" data-hit={hitAnswer?.seq}>
              <span className="muted small">Output</span>
              <LongText text={output} keeps="end" sought={sought} revealsHit={false} />
            </div>
          )}
          {entry.partner && !entry.covers.includes(entry.partner.seq) && (
            <p className="muted small">
              {isLate ? "Called at" : "Answered at"} <Link kind="event" id={String(entry.partner.seq)} />.
            </p>
          )}
        </div>
      )}
    </>
  );
}
