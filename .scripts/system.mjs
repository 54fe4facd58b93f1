import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./run.mjs";

/** The first of these programs that is on PATH. */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Installs a package when run as root on Debian, and says whether it did. */
export function installOnDebian(name) {
  // Ubuntu has /etc/debian_version too, but its browser packages only install a snap.
  const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  if (!isDebian || process.getuid?.() !== 0) return false;
  run(`apt-get update -qq && apt-get install -y -qq ${name}`, { DEBIAN_FRONTEND: "noninteractive" });
  return true;
}
