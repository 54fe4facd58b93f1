import { run } from "./run.mjs";
import { findOnPath, installOnDebian } from "./system.mjs";

/** The headless shell comes first: a test takes a third less time in it. */
const CHROMIUMS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];

/** The browser named by WORLDBENCH_CHROMIUM, else the first on PATH; undefined leaves the choice to Playwright. */
export const findChromium = () => process.env.WORLDBENCH_CHROMIUM || findOnPath(CHROMIUMS);

export const findFirefox = () => findOnPath(["firefox-esr", "firefox", "firefox.exe"]);

/** Starts installing what is missing. Gives what to call before the browsers are needed. */
export function fetchBrowsers() {
  const installing = installOnDebian([
    ...(findChromium() ? [] : ["chromium-headless-shell"]),
    ...(findFirefox() ? [] : ["firefox-esr"]),
  ]);
  return () => installing.then(fallBack);
}

function fallBack() {
  if (!findChromium()) run("npx playwright install chromium");
  if (!findFirefox()) console.log("Firefox is not on PATH, so its test is skipped.");
}
