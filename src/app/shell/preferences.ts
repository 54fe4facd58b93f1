import { persistedStore } from "../app-store";

interface Preferences {
  theme: "system" | "light" | "dark";
  hasSeenWelcome: boolean;
  lastSessionId: string | undefined;
  /** Offered first the next time that a file is not UTF-8. */
  lastEncoding?: string;
}

/** Per browser, and safe to lose. */
export const usePreferences = persistedStore<Preferences>(
  (): Preferences => ({ theme: "system", hasSeenWelcome: false, lastSessionId: undefined }),
  {
    name: "worldbench.preferences",
    version: 1,
  },
);
