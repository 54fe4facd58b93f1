import { run } from "./run.mjs";
import { findOnPath, installOnDebian } from "./system.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

/** The browser named by WORLDBENCH_CHROMIUM, else the first on PATH; undefined leaves the choice to Playwright. */
export const findChromium = () => process.env.WORLDBENCH_CHROMIUM || findOnPath(NAMES);

export function ensureChromium() {
  if (!findChromium() && !installOnDebian("chromium")) run("npx playwright install chromium");
}
