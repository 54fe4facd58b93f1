import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs that is on PATH. */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Ubuntu has /etc/debian_version too, but its browser packages only install a snap. */
export const isDebian = () =>
  existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

/** Installs packages in the background, when run as root on Debian. The caller looks for the programs afterwards. */
export async function installOnDebian(names) {
  if (names.length === 0 || !isDebian() || process.getuid?.() !== 0) return;
  console.log(`Installing ${names.join(" and ")}.`);
  const install = `apt-get install -y -qq --no-install-recommends -o Dpkg::Options::=--force-unsafe-io ${names.join(" ")}`;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  await once(
    spawn(`apt-get update -qq && ${install}`, { shell: true, stdio: ["ignore", "ignore", "inherit"], env }),
    "exit",
  );
}
