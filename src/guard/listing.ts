// What the command tells the page about a project's guarded sessions.
import type { Instant } from "../model";

export interface ListedSession {
  /** The name of its log, which is the same for as long as the session lasts. */
  log: string;
  /** As people call it. */
  client: string;
  /** The start of the user's first prompt, or else the client and its folder. */
  title: string;
  cwd: string | undefined;
  bytes: number;
  changedAt: Instant;
  /** It has logged something in the last few minutes. */
  isLive: boolean;
}

export interface GuardListing {
  /** The real path of the project's folder. Absent for the built-in rules. */
  folder?: string;
  /** For each client, the command that guards it with this project. */
  connect: { client: string; command: string }[];
  /** The latest first. */
  sessions: ListedSession[];
}
