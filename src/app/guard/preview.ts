import { proxy } from "comlink";
import { useMemo } from "react";
import { roleOf } from "../../formats";
import type { ListedSession } from "../../guard/listing";
import { withChanges } from "../../model";
import type { DraftRow } from "../../store";
import type { ChangedSession, Preview } from "../../workers/recordings/preview-host";
import { hasMatch } from "../../world";
import type { App } from "../app";
import { appStore } from "../app-store";
import { useChanges } from "../folder/sync";
import { ServedRecording } from "../import/follow-server";
import { type Latest, nothingAsked, useLatest } from "../overview/overview";
import { showInSession } from "../overview/recordings";
import { askRecordings } from "../overview/recordings-worker";
import { currentBench, useBench, useOwnProject } from "../session/workbench";
import { showDialog } from "../shell/screen";
import { guardToken, useGuarded } from "./guarded";
import { openGuarded } from "./guarded-sessions";

const useAskedPreview = appStore(nothingAsked<Preview>);

const holdsRules = ({ path }: { path: string }): boolean =>
  ["world", "graph", "skill", "document", "markdown"].includes(roleOf(path) ?? "");

/** Those of the open project. */
function useGuardedSessions(): readonly ListedSession[] | undefined {
  const openId = useBench(({ session }) => session.projectId);
  return useGuarded(({ listing, projectId }) => (projectId === openId ? listing?.sessions : undefined));
}

/** Whether the open project has rules that a guard could go by, with edits that no hook has seen. */
export function useHasRuleEdits(): boolean {
  const isEdited = useChanges(({ drafts }) => drafts.some(holdsRules));
  const [project, guarded] = [useOwnProject(), useGuardedSessions()];
  return isEdited && (hasMatch(project) || Boolean(guarded?.length));
}

async function askForPreview(app: App): Promise<Preview | undefined> {
  const openId = currentBench(app).session.projectId;
  const { library } = app.workers;
  const [after, drafts] = await Promise.all([library.currentFiles(openId), library.drafts(openId)]);
  const undone = drafts.map(({ path, bytes, base }: DraftRow) => ({ path, before: bytes, after: base }));
  const files = withChanges(after, undone);
  const { listing, projectId, sessionIds, trouble } = useGuarded.of(app).getState();
  const guarded = projectId === openId ? (listing?.sessions ?? []) : [];
  const copies = trouble ? [] : guarded.flatMap(({ log }) => sessionIds.get(log) ?? []);
  const token = guardToken(app);
  // One that cannot be fetched is counted in the answer.
  const fetchLog = (log: string): Promise<Blob | undefined> =>
    new ServedRecording(app, token, new AbortController().signal, log)
      .bytes(log, 0, Number.MAX_SAFE_INTEGER)
      .catch(() => undefined);
  // Without the command, this browser's copies stand in for their logs.
  const fetched = trouble ? guarded.filter(({ log }) => !sessionIds.has(log)) : guarded;
  const request = { before: files, after, guarded: fetched, copies };
  return askRecordings(app, ({ preview }) => preview.preview(request, proxy(fetchLog)));
}

/** What the edits would have changed in past sessions. It is for a component that is shown while there are some. */
export function usePreview(): Latest<Preview> {
  const revision = useBench((bench) => bench.revision);
  const drafts = useChanges((changes) => changes.drafts.map(({ path, base }) => `${path} ${base?.length}`).join());
  const guarded = useGuardedSessions();
  // Never empty, since rules that do not load are worth telling with no sessions too.
  const logs = useMemo(() => JSON.stringify(guarded?.map(({ log, bytes }) => [log, bytes]) ?? []), [guarded]);
  return useLatest(useAskedPreview, revision + drafts, askForPreview, logs);
}

export async function showChangedCall(app: App, { place }: ChangedSession, seq: number): Promise<void> {
  showDialog(app, undefined);
  await ("guarded" in place ? openGuarded(app, place.guarded, seq) : showInSession(app, place.sessionId, seq));
}
