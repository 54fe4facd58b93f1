import { type Bench, useWorkbench } from "../session/workbench";
import { withdrawNotices } from "./notices";

/** A recording's log may grow by itself, which says nothing of what the user has read. */
const hasMovedOn = (before: Bench, now: Bench): boolean =>
  now.revision !== before.revision || (now.session.recordingId === undefined && now.end.position > before.end.position);

/** Withdraws each notice once what it speaks of is over. Returns what stops it. */
export function withdrawOutdatedNotices(): () => void {
  return useWorkbench.subscribe(({ bench, writeFailure }, before) => {
    if (writeFailure === undefined && before.writeFailure !== undefined) withdrawNotices("stored");
    if (!bench || !before.bench) return;
    if (bench.session.id !== before.bench.session.id) withdrawNotices("session-left");
    else if (hasMovedOn(before.bench, bench)) withdrawNotices("moved-on");
  });
}
