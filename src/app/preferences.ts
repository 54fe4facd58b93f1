import { create } from "zustand";
import { persist } from "zustand/middleware";

interface Preferences {
  theme: "system" | "light" | "dark";
  hasSeenWelcome: boolean;
  lastSessionId: string | undefined;
}

/** Per browser, and safe to lose. */
export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", hasSeenWelcome: false, lastSessionId: undefined }), {
    name: "worldbench.preferences",
    version: 1,
  }),
);
