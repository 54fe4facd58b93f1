// The command that a client will run for a long time, from any folder and with any PATH.
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { fingerprint } from "../../model/short-text";

/** Where npx and its like unpack a package for one run, and version managers a link for one shell. */
const PASSING = /[\\/](_npx|dlx|dlx-\d+|bunx-[^\\/]*|xfs-\w+|fnm_multishells|node_modules[\\/]\.bin)([\\/]|$)/;

export const isPassing = (path: string): boolean => PASSING.test(path);

/** A link on PATH outlives an upgrade of Node, which its real file may not. */
export function lastingNode(): string {
  const real = realpathSync(process.execPath);
  const links = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, basename(process.execPath)));
  return (
    links.find((link) => isAbsolute(link) && !isPassing(link) && existsSync(link) && realpathSync(link) === real) ??
    real
  );
}

/** The built command's script, or a copy in the state folder if it is in a cache that may be emptied. */
export function lastingScript(script: string, state: string): string {
  if (!isPassing(script)) return script;
  // The entry names its chunks by their hashes.
  const copy = join(state, `command-${fingerprint(readFileSync(join(dirname(script), "hook.js"), "utf8"))}`);
  if (!existsSync(copy)) {
    mkdirSync(state, { recursive: true, mode: 0o700 });
    cpSync(dirname(script), `${copy}.${process.pid}.tmp`, { recursive: true });
    renameSync(`${copy}.${process.pid}.tmp`, copy);
  }
  return join(copy, basename(script));
}

/**
 * With `blocksOnFailure`, a hook that is killed or no longer installed refuses the call, where the client would run it.
 * On Windows a client may use Git Bash, PowerShell or cmd, which share neither that nor a way to quote a program.
 */
export function shellLine([node = "", ...words]: readonly string[], blocksOnFailure: boolean): string {
  const quoted = (word: string): string => {
    if (/^[\w@+=:,./-]+$/.test(word)) return word;
    return process.platform === "win32" ? `"${word.replaceAll("\\", "/")}"` : `'${word.replaceAll("'", "'\\''")}'`;
  };
  if (process.platform === "win32") return ["node", ...words].map(quoted).join(" ");
  return [node, ...words].map(quoted).join(" ") + (blocksOnFailure ? " || exit 2" : "");
}
