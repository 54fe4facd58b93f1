import { dirname, join } from "node:path";
import type { Plugin } from "vite";

const WORKER_URL = /new URL\("(\.\/\w+\.worker\.ts)", import\.meta\.url\)/g;

/** Vite bundles each worker apart, so the engine would be downloaded once for each. Here they share the page's chunks. */
export function sharedWorkers(): Plugin {
  return {
    name: "shared-workers",
    apply: "build",
    enforce: "pre",
    transform(code, id) {
      // Vite's wrapper around each import() needs a window, and has nothing to preload.
      if (id === "\0vite/preload-helper.js") return "export const __vitePreload = (load) => load();";
      if (!code.includes(".worker.ts")) return undefined;
      return code.replace(WORKER_URL, (_, path: string) => {
        const chunk = this.emitFile({ type: "chunk", id: join(dirname(id), path), preserveSignature: false });
        return `import.meta.ROLLUP_FILE_URL_${chunk}`;
      });
    },
  };
}
