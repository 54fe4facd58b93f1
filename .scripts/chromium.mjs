import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./run.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

/** The browser named by WORLDBENCH_CHROMIUM, else the first on PATH; undefined leaves the choice to Playwright. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.WORLDBENCH_CHROMIUM || candidates.find((path) => existsSync(path));
}

export function ensureChromium() {
  if (findChromium()) return;
  // Ubuntu has /etc/debian_version too, but its chromium package only installs a snap.
  const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  if (isDebian && process.getuid?.() === 0) {
    run("apt-get update -qq && apt-get install -y -qq chromium", { DEBIAN_FRONTEND: "noninteractive" });
  } else {
    run("npx playwright install chromium");
  }
}
