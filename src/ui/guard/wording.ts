import type { Latest } from "../../app/overview/overview";
import { plural } from "../../model";
import type { ProjectOrigin } from "../../store";
import type { Preview } from "../../workers/recordings/preview-host";

export const countOf = ({ changed }: Preview, kind: "newlyRefused" | "noLongerRefused"): number =>
  changed.reduce((sum, session) => sum + session[kind].length, 0);

export const describeForce = (origin: ProjectOrigin | undefined): string =>
  origin?.kind === "folder" ? "Not in force until saved." : "No hook reads this browser's copy.";

/** The whole preview in a sentence. */
export function describePreview({ answer, failure }: Latest<Preview>): string {
  if (failure !== undefined) return `Past sessions could not be replayed: ${failure}`;
  if (!answer) return "Replaying past sessions…";
  if (answer.fault !== undefined)
    return `These rules do not load, so a hook would keep the last that did: ${answer.fault}`;
  const unread =
    answer.unreadCount > 0 ? ` ${plural(answer.unreadCount, "guarded session")} could not be replayed.` : "";
  if (answer.sessionCount === 0) return unread.trim() || "There are no past sessions to try these edits on.";
  const [more, fewer] = [countOf(answer, "newlyRefused"), countOf(answer, "noLongerRefused")];
  const changes = [
    more > 0 && `refuse ${plural(more, "more call")}`,
    fewer > 0 && `no longer refuse ${plural(fewer, "call")}`,
  ].filter(Boolean);
  const effect = changes.join(", and ") || "change no verdict";
  return `In ${plural(answer.sessionCount, "past session")}, these edits would ${effect}.${unread}`;
}
