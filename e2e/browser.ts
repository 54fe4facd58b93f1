import { spawn } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { findChromium } from "../.scripts/browsers.mjs";

export const launchOptions = {
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

/** The built command. WORLDBENCH_DIST names another build to test. */
export const COMMAND = join(process.env.WORLDBENCH_DIST ?? join(import.meta.dirname, "../dist"), "cli/worldbench.js");

/** A server only reads its state folder, so this one is never made. It keeps the user's own sessions out of tests. */
const XDG_STATE_HOME = join(tmpdir(), `worldbench-no-state-${crypto.randomUUID()}`);

/** Serves the workbench on a free port unless `args` name one, as a user's `worldbench` would. */
export function serve(...args: string[]): Promise<{ url: string; input: Writable; stop(): void }> {
  const child = spawn(process.execPath, [COMMAND, "--port", "0", "--no-open", ...args], {
    env: { ...process.env, XDG_STATE_HOME },
    stdio: ["pipe", "pipe", "inherit"],
  });
  return new Promise((resolve, reject) => {
    child.on("exit", (status) => reject(new Error(`worldbench exited with ${status}`)));
    child.stdout.on("data", (output) => {
      const url = /http:\/\/\S+/.exec(String(output))?.[0];
      if (url) resolve({ url, input: child.stdin, stop: () => child.kill() });
    });
  });
}
