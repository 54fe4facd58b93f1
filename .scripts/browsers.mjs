import { run } from "./run.mjs";
import { findOnPath, installOnDebian } from "./system.mjs";

const CHROMIUMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

/** The browser named by WORLDBENCH_CHROMIUM, else the first on PATH; undefined leaves the choice to Playwright. */
export const findChromium = () => process.env.WORLDBENCH_CHROMIUM || findOnPath(CHROMIUMS);

/** A test takes a third less time in it, but it has no profile settings. */
export const findHeadlessShell = () => process.env.WORLDBENCH_CHROMIUM || findOnPath(["chromium-headless-shell"]);

export const findFirefox = () => findOnPath(["firefox-esr", "firefox", "firefox.exe"]);

const PACKAGES = { chromium: findChromium, "chromium-headless-shell": findHeadlessShell, "firefox-esr": findFirefox };

function fallBack() {
  if (!findChromium()) run("npx playwright install chromium");
  if (!findFirefox()) console.log("Firefox is not on PATH, so its test is skipped.");
}

/** Starts installing what is missing. Gives what to call before the browsers are needed. */
export function fetchBrowsers() {
  const installing = installOnDebian(Object.keys(PACKAGES).filter((name) => !PACKAGES[name]()));
  return () => installing.then(fallBack);
}
