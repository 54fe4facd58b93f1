import { useEffect, useState } from "react";
import { useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import type { EventRow } from "../../workers/session/session-host";

/** The events in a range, by sequence number. The log stays in the worker; only what is in view is fetched. */
export function useEventRows(firstSeq: number, lastSeq: number): ReadonlyMap<number, EventRow> {
  const app = useApp();
  const project = useProject();
  const sessionId = useBench(({ session }) => session.id);
  const length = useBench(({ end }) => end.position);
  const [fetched, setFetched] = useState({ project, sessionId, rows: new Map<number, EventRow>() });
  useEffect(() => {
    let isCurrent = true;
    const fetching = app.workers.session.rows(firstSeq, Math.min(lastSeq, length));
    reportFailure(
      app,
      fetching.then(
        (rows) => isCurrent && setFetched({ project, sessionId, rows: new Map(rows.map((row) => [row.seq, row])) }),
      ),
    );
    return () => {
      isCurrent = false;
    };
  }, [project, sessionId, length, firstSeq, lastSeq]);
  return fetched.sessionId === sessionId ? fetched.rows : new Map();
}
