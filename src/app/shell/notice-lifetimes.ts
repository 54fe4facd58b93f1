import type { App } from "../app";
import { type Bench, useWorkbench } from "../session/workbench";
import { withdrawNotices } from "./notices";

/** A recording's log may grow by itself, which says nothing of what the user has read. */
const hasMovedOn = (before: Bench, now: Bench): boolean =>
  now.revision !== before.revision || (now.session.recordingId === undefined && now.end.position > before.end.position);

/** Withdraws each notice once what it speaks of is over. Returns what stops it. */
export function withdrawOutdatedNotices(app: App): () => void {
  return useWorkbench.of(app).subscribe(({ bench, writeFailure }, before) => {
    if (writeFailure === undefined && before.writeFailure !== undefined) withdrawNotices(app, "stored");
    if (!bench || !before.bench) return;
    if (bench.session.id !== before.bench.session.id) withdrawNotices(app, "session-left");
    else if (hasMovedOn(before.bench, bench)) withdrawNotices(app, "moved-on");
  });
}
