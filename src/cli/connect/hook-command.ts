// The command that a client will run for a long time, from any folder and with any PATH.
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { fingerprint } from "../../model/short-text";
import type { Client } from "../hooks/client";
import type { Handler } from "./hook-settings";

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

/** On Windows a client may use Git Bash, PowerShell or cmd, which share no way to quote a program. */
export function shellLine([node = "", ...words]: readonly string[]): string {
  const quoted = (word: string): string => {
    if (/^[\w@+=:,./-]+$/.test(word)) return word;
    return process.platform === "win32" ? `"${word.replaceAll("\\", "/")}"` : `'${word.replaceAll("'", "'\\''")}'`;
  };
  return [process.platform === "win32" ? "node" : node, ...words].map(quoted).join(" ");
}

/**
 * A hook that refuses the call if it is killed or no longer installed, where the client would run it. On Windows the
 * other clients use PowerShell, but Claude Code may use Git Bash, so there it has only its own setting.
 */
export function blockingHandler(line: string, { hasOnFailure }: Client): Handler {
  const onFailure = hasOnFailure ? "block" : undefined;
  if (process.platform !== "win32") return { command: `${line} || exit 2`, onFailure };
  return { command: onFailure ? line : `${line}; if (-not $?) { exit 2 }`, onFailure };
}
