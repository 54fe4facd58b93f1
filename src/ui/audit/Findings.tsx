import { CircleCheck } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { type ChainLink, FINDING_LABELS, type Finding } from "../../analysis";
import { seek } from "../../app/session/actions";
import { chooseFinding, useFindings } from "../../app/session/findings";
import { useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { select, useIsSelected } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import { CHECK_CODES } from "../../world";
import { Badge } from "../widgets/Badge";
import { Link, Links } from "../widgets/links";
import { Empty } from "../widgets/Section";
import { Segmented } from "../widgets/Segmented";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";
import { VirtualList } from "../widgets/VirtualList";
import { RuleTable } from "./RuleTable";
import { Unchecked } from "./Unchecked";
import "./audit.css";

const MOST_FACTS = 8;
const CODES_WITH_WORKING = CHECK_CODES.filter((code) => code !== "repeated") as Finding["code"][];
const DETAILS = { chain: "How it came about", rules: "Rules" };

interface RowProps {
  finding: Finding;
  isChosen: boolean;
  /** It is listed under another finding, whose cause it shares. */
  isOccurrence: boolean;
}

function FindingRow({ finding, isChosen, isOccurrence }: RowProps): ReactNode {
  const app = useApp();
  return (
    <button
      type="button"
      className={`list-row finding${isOccurrence ? " occurrence" : ""}`}
      aria-current={isChosen}
      title={finding.message}
      onClick={() => reportFailure(app, chooseFinding(app, finding))}
    >
      <span className="finding-kind">
        {isOccurrence ? (
          <span className="small">same cause</span>
        ) : (
          <Badge {...SEVERITY_LOOKS[finding.severity]}>
            {finding.nearMiss ? "near miss" : FINDING_LABELS[finding.code]}
          </Badge>
        )}
        {finding.rule !== undefined && <span className="finding-rule truncate small">{finding.rule}</span>}
      </span>
      <span className="finding-message">{finding.message}</span>
    </button>
  );
}

function ChainRow({ link: { seq, position, raw, role, quote } }: { link: ChainLink }): ReactNode {
  const app = useApp();
  const isCurrent = useIsSelected("event", String(seq));
  function show(): void {
    select(app, { kind: "event", id: String(seq) });
    reportFailure(app, seek(app, { position }));
  }
  return (
    <li>
      <button type="button" className="list-row" aria-current={isCurrent} title={quote} onClick={show}>
        <span className="link figures">{raw ? `line ${raw.line}` : `event ${figure(seq)}`}</span>
        <span>{role}</span>
        <code className="truncate muted">{quote}</code>
      </button>
    </li>
  );
}

function Chain({ finding: { chain, skill, keys, code, seq, nearMiss } }: { finding: Finding }): ReactNode {
  const { skills } = useProject();
  return (
    <section className="scroll finding-chain" aria-label="How it came about">
      {nearMiss && <p>{nearMiss}</p>}
      <ol>
        {chain.map((link) => (
          <ChainRow key={`${link.seq} ${link.role}`} link={link} />
        ))}
      </ol>
      {skill !== undefined && skills.has(skill) && (
        <p className="muted small">
          Skill: <Link kind="skill" id={skill} />
          {keys.length > 0 && " · Facts: "}
          <Links kind="fact" ids={keys} most={MOST_FACTS} />
          {CODES_WITH_WORKING.includes(code) && (
            <>
              {" · "}
              <Link kind="event" id={String(seq)}>
                Show the working
              </Link>
            </>
          )}
        </p>
      )}
    </section>
  );
}

function Detail({ finding }: { finding: Finding }): ReactNode {
  const [shown, setShown] = useState<keyof typeof DETAILS>("chain");
  return (
    <div className="pane finding-detail">
      <header>
        <Segmented<typeof shown> label="Beside the findings" value={shown} options={DETAILS} onChange={setShown} />
      </header>
      {shown === "chain" ? (
        <Chain finding={finding} />
      ) : (
        <div className="scroll">
          <RuleTable />
        </div>
      )}
    </div>
  );
}

function NoFindings(): ReactNode {
  const { isReady, callCount, matchedCallCount, checks, rules, unchecked } = useFindings();
  if (!isReady) return <Empty>Checking…</Empty>;
  if (callCount === 0 && rules.every(({ checked }) => checked === 0)) {
    return <Empty>This session has no tool calls to audit. Drop an agent's transcript on the page.</Empty>;
  }
  if (unchecked) return <Unchecked cause={unchecked} />;
  return (
    <div className="scroll padded stack">
      <p className="row">
        <Badge tone="good" icon={CircleCheck}>
          No findings
        </Badge>
        in {plural(callCount, "tool call")}, of which {figure(matchedCallCount)} matched a skill. This is what was
        checked:
      </p>
      <ul className="audit-checks muted" aria-label="What was checked">
        {checks.map((check) => (
          <li key={check}>{check}</li>
        ))}
      </ul>
      <RuleTable />
    </div>
  );
}

export function Findings(): ReactNode {
  const { findings, findingCount, chosen, unchecked } = useFindings();
  const occurrences = useMemo(() => new Set(findings.flatMap((finding) => finding.occurrences)), [findings]);
  const listed = findings.length - occurrences.size;
  if (!chosen) return <NoFindings />;
  return (
    <div className="findings">
      <div className="pane">
        {unchecked && <Unchecked cause={unchecked} />}
        <VirtualList label="Findings" count={findings.length} rowHeight={42} revealed={findings.indexOf(chosen)}>
          {(index) => (
            <FindingRow
              finding={findings[index] as Finding}
              isChosen={findings[index] === chosen}
              isOccurrence={occurrences.has(findings[index] as Finding)}
            />
          )}
        </VirtualList>
        {findingCount > listed && (
          <p className="padded muted small">
            The worst {plural(listed, "finding")} are listed. The audit command lists them all.
          </p>
        )}
      </div>
      <Detail finding={chosen} />
    </div>
  );
}
