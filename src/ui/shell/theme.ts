import type { App } from "../../app/app";
import { usePreferences } from "../../app/shell/preferences";

const prefersDark = (): MediaQueryList => matchMedia("(prefers-color-scheme: dark)");

function applyTheme(app: App): void {
  const { theme } = usePreferences.of(app).getState();
  document.documentElement.dataset.theme = theme === "system" ? (prefersDark().matches ? "dark" : "light") : theme;
}

export function followTheme(app: App): void {
  applyTheme(app);
  usePreferences.of(app).subscribe(() => applyTheme(app));
  prefersDark().addEventListener("change", () => applyTheme(app));
}

/** Switching back to what the system prefers goes back to following it. */
export function toggleTheme(app: App): void {
  const wantsDark = document.documentElement.dataset.theme !== "dark";
  usePreferences
    .of(app)
    .setState({ theme: wantsDark === prefersDark().matches ? "system" : wantsDark ? "dark" : "light" });
}
