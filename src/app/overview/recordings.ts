import { useMemo } from "react";
import type { SessionRow } from "../../store";
import { bySessionName, isImported } from "../../workers/recordings/imported";
import type { App } from "../app";
import { openSession, seek } from "../session/actions";
import { currentBench, useBench, useWorkbench } from "../session/workbench";
import { select } from "../shell/screen";
import { showPanel } from "../shell/workspaces";

/** The open project's sessions that came from a file or in a share, by name. */
export function useRecordings(): SessionRow[] {
  const projectId = useBench(({ session }) => session.projectId);
  const sessions = useWorkbench(({ library }) => library.sessions);
  return useMemo(
    () => sessions.filter((row) => row.projectId === projectId && isImported(row)).sort(bySessionName),
    [sessions, projectId],
  );
}

/** Changes when one of the open project's recordings is added, grows or goes. */
export function useRecordingsKey(): string {
  const recordings = useRecordings();
  return useMemo(() => recordings.map(({ id, length }) => `${id} ${length}`).join(), [recordings]);
}

/** Shows a session's conversation. With `seq`, that event is selected and the playhead is on it. */
export async function showInSession(app: App, sessionId: string, seq?: number): Promise<void> {
  const target = seq === undefined ? {} : { position: seq };
  if (currentBench(app).session.id !== sessionId) await openSession(app, sessionId, target);
  else if (seq !== undefined) await seek(app, target);
  showPanel(app, "conversation");
  if (seq !== undefined) select(app, { kind: "event", id: String(seq) });
}
