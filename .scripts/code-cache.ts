import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Plugin } from "vite";

/** Makes the cache that `src/cli/code-cache.ts` reads. V8 caches scripts, not modules, so the command is CommonJS. */
export function codeCache(): Plugin {
  return {
    name: "code-cache",
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
    },
    writeBundle({ dir = "" }) {
      // A cache is good only under the V8 flags that it was made with, and the command usually has none.
      const env = { ...process.env, NODE_OPTIONS: "" };
      execFileSync(process.execPath, [join(import.meta.dirname, "warm-up.mjs"), dir], { env, stdio: "inherit" });
    },
  };
}
