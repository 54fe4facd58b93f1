import { persistedStore } from "../app-store";

interface Preferences {
  theme: "system" | "light" | "dark";
  hasSeenWelcome: boolean;
  lastSessionId: string | undefined;
  /** Offered first the next time that a file is not UTF-8. */
  lastEncoding?: string;
  /** By project, where the user has chosen other rules for its recordings than the default. */
  ruleSets?: Record<string, "own" | "built-in" | undefined>;
}

/** Per browser, and safe to lose. */
export const usePreferences = persistedStore<Preferences>(
  (): Preferences => ({ theme: "system", hasSeenWelcome: false, lastSessionId: undefined }),
  {
    name: "worldbench.preferences",
    version: 1,
  },
);
