import { type ReactNode, useEffect, useState } from "react";
import { useFindings } from "../../app/session/findings";
import { useBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { type CallPattern, figure, plural } from "../../model";
import type { MatchCount as Count } from "../../workers/session/audit-host";
import "./audit.css";

const QUIET_MS = 120;

/** How many of the open session's calls a valid pattern matches, with a few of them. */
export function MatchCount({ pattern }: { pattern: CallPattern }): ReactNode {
  const app = useApp();
  const sessionId = useBench(({ session }) => session.id);
  const callCount = useFindings((audit) => audit.callCount);
  const [counted, setCounted] = useState<Count & { question: string }>();
  const question = JSON.stringify({ pattern, sessionId, callCount });
  useEffect(() => {
    const ask = async (): Promise<void> => {
      const count = await app.workers.audit.countMatches(JSON.parse(question).pattern);
      if (count) setCounted({ ...count, question });
    };
    const timer = setTimeout(() => reportFailure(app, ask()), QUIET_MS);
    return () => clearTimeout(timer);
  }, [question]);
  if (callCount === 0) return null;
  const isCurrent = counted?.question === question;
  const tool = pattern.tools.length === 1 ? `${pattern.tools[0]} call` : "call";
  return (
    <div className="callout match-count" data-tone={counted?.matched === 0 ? "warn" : "neutral"} aria-busy={!isCurrent}>
      <p role="status">
        {isCurrent
          ? `Matches ${figure(counted.matched)} of ${plural(counted.calls, tool)} in this session.`
          : "Counting…"}
      </p>
      {counted?.examples.map((example) => (
        <code key={example} className="truncate muted" title={example}>
          {example}
        </code>
      ))}
    </div>
  );
}
