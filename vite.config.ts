import react from "@vitejs/plugin-react";
import type { UserConfig } from "vite";
import { defineConfig } from "vitest/config";
import { examples, lessons } from "./.scripts/bundled-folders.ts";
import { sharedWorkers } from "./.scripts/shared-workers.ts";
import { contentPolicy, offline } from "./.scripts/site.ts";

/** Importing one of these does nothing by itself, so an index.ts brings in only what is used. */
const INERT = /[\\/]src[\\/](model|formats|world|planner|context|simulation|analysis|store)[\\/]/;

const page: UserConfig = {
  base: "./",
  plugins: [react(), examples(), lessons(), sharedWorkers(), contentPolicy(), offline()],
  build: {
    outDir: "dist/web",
    chunkSizeWarningLimit: 2200,
    assetsInlineLimit: 0,
    cssCodeSplit: false,
    modulePreload: {
      polyfill: false,
      resolveDependencies: (_file, needed, { hostType }) => (hostType === "html" ? needed : []),
    },
    rolldownOptions: { treeshake: { moduleSideEffects: [{ test: INERT, sideEffects: false }] } },
  },
  test: {
    include: ["src/**/*.test.ts", "e2e/package/*.test.ts"],
    testTimeout: 120_000,
    maxWorkers: "100%",
  },
};

/** One file with its libraries inside, so an installed copy has no dependencies. */
const command: UserConfig = {
  publicDir: false,
  plugins: [examples()],
  ssr: { noExternal: true },
  build: {
    ssr: "src/cli/worldbench.ts",
    outDir: "dist/cli",
    target: "node20",
  },
};

export default defineConfig(({ mode }) => (mode === "cli" ? command : page));
