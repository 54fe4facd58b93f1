import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Plugin } from "vite";

/** Makes the cache that `src/cli/code-cache.ts` reads. V8 caches scripts, not modules, so the command is CommonJS. */
export function codeCache(entry: "program" | "hook"): Plugin {
  return {
    name: "code-cache",
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
    },
    writeBundle({ dir = "" }) {
      // A cache is good only under the V8 flags that it was made with, and the command usually has none.
      const env = { ...process.env, NODE_OPTIONS: "" };
      const warmUp = (script: string, ...args: string[]): void =>
        void execFileSync(process.execPath, [join(import.meta.dirname, script), dir, ...args], {
          env,
          stdio: "inherit",
        });
      if (entry === "program") return warmUp("warm-up.mjs");
      const state = mkdtempSync(join(tmpdir(), "worldbench-"));
      for (const run of ["first", "second"]) warmUp("warm-up-hook.mjs", state, run);
      rmSync(state, { recursive: true });
    },
  };
}
