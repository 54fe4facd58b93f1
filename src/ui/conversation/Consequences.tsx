import type { ReactNode } from "react";
import { type Entry, FINDING_LABELS, type Finding } from "../../analysis";
import { chooseFinding, useFindings } from "../../app/session/findings";
import { useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { select } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { beliefText } from "../events/belief-text";
import { describeNote } from "../events/describe-event";
import { Badge } from "../widgets/Badge";
import { Link } from "../widgets/links";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";

const MOST_REMARKS = 5;

/** The facts that a row changed. */
export function ChangedFacts({ entry: { seq, changes, changeCount } }: { entry: Entry }): ReactNode {
  const app = useApp();
  return (
    <ul className="entry-facts" aria-label="Facts that it changed">
      {changes.map(({ key, before, after }) => (
        <li key={key}>
          <button
            type="button"
            title={`${key}: ${beliefText(before, undefined)} → ${beliefText(after, undefined)}`}
            onClick={() => select(app, { kind: "fact", id: key })}
          >
            <span className="truncate">{key}</span>
            <span className="unseen"> became </span>
            <b className="truncate">{beliefText(after, undefined)}</b>
          </button>
        </li>
      ))}
      {changeCount > changes.length && (
        <li className="small">
          <Link kind="event" id={String(seq)}>
            and {figure(changeCount - changes.length)} more
          </Link>
        </li>
      )}
    </ul>
  );
}

const findingsBySeq = new WeakMap<readonly Finding[], Map<number, Finding[]>>();

function findingsAt(findings: readonly Finding[], seqs: readonly number[]): Finding[] {
  let bySeq = findingsBySeq.get(findings);
  if (!bySeq) {
    bySeq = new Map();
    for (const finding of findings) bySeq.set(finding.seq, [...(bySeq.get(finding.seq) ?? []), finding]);
    findingsBySeq.set(findings, bySeq);
  }
  return seqs.flatMap((seq) => bySeq.get(seq) ?? []);
}

function FindingLine({ finding }: { finding: Finding }): ReactNode {
  const app = useApp();
  const look = SEVERITY_LOOKS[finding.severity];
  return (
    <button
      type="button"
      className="remark"
      data-tone={look.tone}
      onClick={() => reportFailure(app, chooseFinding(app, finding))}
    >
      <Badge {...look}>{finding.nearMiss ? "near miss" : FINDING_LABELS[finding.code]}</Badge>
      <span>{finding.message}</span>
    </button>
  );
}

/** A row's findings, and what else came of it: triggers, transitions, refused reports. */
export function Remarks({ entry: { covers, notes } }: { entry: Entry }): ReactNode {
  const project = useProject();
  const all = useFindings((state) => state.findings);
  const isListCut = useFindings(({ findings, findingCount }) => findingCount > findings.length);
  const findings = findingsAt(all, covers);
  // Of a great many findings only the worst are listed, and the reducer's own notes stand in for the others.
  const showsChecks = isListCut && findings.length === 0;
  const others = notes.filter(({ kind }) => kind !== "call-result" && (kind !== "call-check" || showsChecks));
  if (findings.length + others.length === 0) return null;
  return (
    <ul className="entry-remarks" aria-label="What came of it">
      {findings.map((finding, index) => (
        <li key={index}>
          <FindingLine finding={finding} />
        </li>
      ))}
      {others.slice(0, MOST_REMARKS).map((note, index) => {
        const { tone, term, label, text } = describeNote(project, note);
        return (
          <li key={`note ${index}`} className="remark" data-tone={tone}>
            <Badge tone={tone} term={term}>
              {label}
            </Badge>
            <span>{text}</span>
          </li>
        );
      })}
      {others.length > MOST_REMARKS && <li className="muted small">The event's inspector lists more.</li>}
    </ul>
  );
}
