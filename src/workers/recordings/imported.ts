import type { SessionRow } from "../../store";

/** Whether a session came from a file or in a share. A fork is the user's own. */
export const isImported = ({ parent, recordingId, isShared }: SessionRow): boolean =>
  !parent && (recordingId !== undefined || isShared === true);

const NAMES = new Intl.Collator("en", { numeric: true });

export const bySessionName = (a: { name: string }, b: { name: string }): number => NAMES.compare(a.name, b.name);
