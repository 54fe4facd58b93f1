import type { GuardListing } from "../../guard/listing";
import type { App } from "../app";
import { appStore } from "../app-store";

interface Guarded {
  /** Undefined unless this page has the token of a command that lists guarded sessions. */
  listing: GuardListing | undefined;
  /** Why the listing is no longer current. */
  trouble: string | undefined;
  /** The project that the listing is about, once this browser has it. */
  projectId: string | undefined;
  /** By log, the sessions of those that have been opened. */
  sessionIds: ReadonlyMap<string, string>;
}

export const useGuarded = appStore<Guarded>(() => ({
  listing: undefined,
  trouble: undefined,
  projectId: undefined,
  sessionIds: new Map(),
}));

/** Tabs share it, so that all of them go on once a restarted command's address is opened in one. */
export const GUARD_TOKEN_KEY = "worldbench.guard-token";

export const guardToken = (app: App): string => app.localStorage.getItem(GUARD_TOKEN_KEY) ?? "";
