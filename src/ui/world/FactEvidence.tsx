import type { ReactNode } from "react";
import { type FactSpec, type Instant, plural, summarizeValue } from "../../model";
import type { Belief, Share } from "../../world";
import { Badge } from "../widgets/Badge";
import { Section } from "../widgets/Section";
import { Term } from "../widgets/Tip";
import { termOf } from "../widgets/terms";
import { Age } from "../widgets/When";
import { formatPercent } from "../widgets/wording";
import { ShareBar } from "./BeliefText";
import { EventLink } from "./EventLink";
import { toneOfValue } from "./value-tones";

const MOST_VALUES = 8;
const MOST_SOURCES = 20;

export function Distribution({ spec, belief }: { spec: FactSpec; belief: Belief }): ReactNode {
  const { distribution } = belief;
  if (!distribution || !spec.values) return null;
  const all = spec.values.map((value, index) => ({ value, share: distribution[index] ?? 0 }));
  const shown = all.length > MOST_VALUES ? all.sort((a, b) => b.share - a.share).slice(0, MOST_VALUES) : all;
  return (
    <ul className="distribution" aria-label="Distribution">
      {shown.map(({ value, share }) => (
        <li key={String(value)} data-tone={toneOfValue(spec, value)} data-leading={value === belief.value}>
          <span className="truncate">{summarizeValue(value)}</span>
          <ShareBar share={share} mark={spec.minConfidence} />
          <span>{formatPercent(share)}</span>
        </li>
      ))}
      {all.length > shown.length && <li className="muted">and {all.length - shown.length} less likely</li>}
    </ul>
  );
}

export function Sources({ spec, shares, now }: { spec: FactSpec; shares: readonly Share[]; now: Instant }): ReactNode {
  if (shares.length === 0) return null;
  return (
    <Section
      title="Who says so"
      aside={
        <span className="muted small">
          <Term of="share">share</Term>
        </span>
      }
    >
      <ul className="sources" aria-label="Sources">
        {shares.slice(0, MOST_SOURCES).map(({ report, standing, share }) => (
          <li
            key={`${report.source} ${report.kind}`}
            data-tone={toneOfValue(spec, report.value)}
            data-standing={standing}
          >
            <span className="row">
              <span className="truncate" title={report.source}>
                <EventLink seq={report.seq}>{report.source}</EventLink>
              </span>
              {report.kind === "inference" && <Badge tone="warn">guess</Badge>}
            </span>
            <span className="row">
              <span className="source-value truncate">{summarizeValue(report.value)}</span>
              <span className="muted small">{formatPercent(report.confidence)}</span>
            </span>
            <span className="muted small">
              <Age at={report.at} now={now} />
            </span>
            {standing === "counted" ? (
              <span className="source-share">
                <ShareBar share={share} />
                {formatPercent(share)}
              </span>
            ) : (
              <span className="muted small" data-term={termOf(standing)}>
                {standing}
              </span>
            )}
          </li>
        ))}
      </ul>
      {shares.length > MOST_SOURCES && (
        <p className="muted">and {plural(shares.length - MOST_SOURCES, "older report")}</p>
      )}
    </Section>
  );
}
