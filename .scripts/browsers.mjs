import { existsSync } from "node:fs";
import { run } from "./run.mjs";
import { findOnPath, installOnDebian, isDebian } from "./system.mjs";

const CHROMIUMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

/** The browser named by WORLDBENCH_CHROMIUM, else the first on PATH; undefined leaves the choice to Playwright. */
export const findChromium = () => process.env.WORLDBENCH_CHROMIUM || findOnPath(CHROMIUMS);

/** A test takes a third less time in it, but it has no profile settings. */
export const findHeadlessShell = () => process.env.WORLDBENCH_CHROMIUM || findOnPath(["chromium-headless-shell"]);

export const findFirefox = () => findOnPath(["firefox-esr", "firefox", "firefox.exe"]);

const PACKAGES = { chromium: findChromium, "chromium-headless-shell": findHeadlessShell, "firefox-esr": findFirefox };
const PLAYWRIGHT_INSTALL = "npx playwright install chromium";

async function hasChromium() {
  return Boolean(findChromium()) || existsSync((await import("@playwright/test")).chromium.executablePath());
}

/** Installs the missing browsers. It changes the system, so only CI calls it. */
export async function installBrowsers() {
  await installOnDebian(Object.keys(PACKAGES).filter((name) => !PACKAGES[name]()));
}

/** Stops with what to run if there is no Chromium. CI fetches Playwright's instead. */
export async function requireChromium() {
  if (await hasChromium()) return;
  if (process.env.CI) return run(PLAYWRIGHT_INSTALL);
  const install = isDebian() ? `sudo apt-get install ${Object.keys(PACKAGES).join(" ")}` : PLAYWRIGHT_INSTALL;
  console.error(`The browser tests need Chromium. Name one in WORLDBENCH_CHROMIUM, or run:\n\n    ${install}\n`);
  process.exit(1);
}
