import { createContext, useContext } from "react";
import type { App } from "./app";

export const AppContext = createContext<App | undefined>(undefined);

/** The app that this component is shown for. It never changes while the component is mounted. */
export function useApp(): App {
  const app = useContext(AppContext);
  if (!app) throw new Error("This component is outside an AppContext.");
  return app;
}
