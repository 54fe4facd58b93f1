import { useEffect, useState } from "react";
import { isQuickToReplay, useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import type { Project } from "../../model";
import type { FactHistory } from "../../world";

interface HistoryAnswer {
  key: string;
  sessionId: string;
  length: number;
  project: Project;
  history: FactHistory;
}

/** Asked again when the log or the position changes, not as time passes. */
export function useFactHistory(key: string, position: number): FactHistory | undefined {
  const app = useApp();
  const project = useProject();
  const sessionId = useBench(({ session }) => session.id);
  const length = useBench(({ end }) => end.position);
  const isQuick = useBench(isQuickToReplay);
  const [answer, setAnswer] = useState<HistoryAnswer>();
  useEffect(() => {
    let isWanted = true;
    const keep = (history: FactHistory): void =>
      setAnswer((last) => {
        // The stretches cover the whole log, so keeping them spares the plot a new drawing at each position.
        const isSameLog = last?.key === key && last.sessionId === sessionId && last.length === length;
        const { stretches } = isSameLog && last.project === project ? last.history : history;
        return { key, sessionId, length, project, history: { ...history, stretches } };
      });
    reportFailure(
      app,
      app.workers.session.factHistory(key, position).then((history) => isWanted && history && keep(history)),
    );
    return () => {
      isWanted = false;
    };
  }, [key, sessionId, position, length, project]);
  const isOutdated = answer?.project !== project && !isQuick;
  return answer?.key === key && answer.sessionId === sessionId && !isOutdated ? answer.history : undefined;
}
