import { appStore } from "../app-store";

export interface Following {
  name: string;
  /** Undefined while the file has no record yet. */
  sessionId: string | undefined;
  /** Of a guarded session: its name in the state folder. */
  log?: string | undefined;
  /** Why it is no longer followed. */
  ending?: { cause: string; isRewritten: boolean };
}

export const useFollowing = appStore<{ following: Following | undefined }>(() => ({ following: undefined }));

/** A guarded session that is silent for longer has most likely ended, and is shown as it was at its last event. */
export const ENDED_AFTER_MS = 3_600_000;

/** For this tab only, so that a reload goes on following. */
export const FOLLOWED_KEY = "worldbench.followed";
