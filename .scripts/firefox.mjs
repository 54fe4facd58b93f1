import { findOnPath, installOnDebian } from "./system.mjs";

export const findFirefox = () => findOnPath(["firefox-esr", "firefox", "firefox.exe"]);

export function ensureFirefox() {
  if (!findFirefox() && !installOnDebian("firefox-esr")) console.log("Firefox is not on PATH, so its test is skipped.");
}
