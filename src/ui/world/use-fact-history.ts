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

/** A history that lacks more events than this would show a long silence that never was. */
const MOST_EVENTS_BEHIND = 5000;

/** Asked again when the log or the position changes, not as time passes. It waits for a session that is catching up. */
export function useFactHistory(key: string, position: number): FactHistory | undefined {
  const app = useApp();
  const project = useProject();
  const sessionId = useBench(({ session }) => session.id);
  const length = useBench(({ end }) => end.position);
  const isQuick = useBench(isQuickToReplay);
  const isCatchingUp = useBench(({ catchingUpTo }) => catchingUpTo !== undefined);
  const [answer, setAnswer] = useState<HistoryAnswer>();
  useEffect(() => {
    if (isCatchingUp) return;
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
  }, [key, sessionId, position, length, project, isCatchingUp]);
  const isOutdated = (answer?.project !== project && !isQuick) || length - (answer?.length ?? 0) > MOST_EVENTS_BEHIND;
  return answer?.key === key && answer.sessionId === sessionId && !isOutdated ? answer.history : undefined;
}
