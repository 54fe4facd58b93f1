import { usePreferences } from "../../app/shell/preferences";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(): void {
  const { theme } = usePreferences.getState();
  document.documentElement.dataset.theme = theme === "system" ? (prefersDark.matches ? "dark" : "light") : theme;
}

export function followTheme(): void {
  applyTheme();
  usePreferences.subscribe(applyTheme);
  prefersDark.addEventListener("change", applyTheme);
}

/** Switching back to what the system prefers goes back to following it. */
export function toggleTheme(): void {
  const wantsDark = document.documentElement.dataset.theme !== "dark";
  usePreferences.setState({ theme: wantsDark === prefersDark.matches ? "system" : wantsDark ? "dark" : "light" });
}
