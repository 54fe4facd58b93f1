import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import type { UserConfig } from "vite";
import { defineConfig } from "vitest/config";
import { examples, lessons } from "./.scripts/bundled-folders.ts";
import { codeCache } from "./.scripts/code-cache.ts";
import { declarations } from "./.scripts/declarations.ts";
import { contentPolicy, offline } from "./.scripts/site.ts";

/** Importing one of these does nothing by itself, so an index.ts brings in only what is used. */
const INERT = /[\\/]src[\\/](model|formats|world|session|planner|guard|context|simulation|analysis|store)[\\/]/;
const treeshake = { moduleSideEffects: [{ test: INERT, sideEffects: false }] };

/** The engine keeps no state between calls, so its tests can share modules, which saves loading them for each file. */
const ENGINE = "model|formats|world|session|planner|guard|context|simulation|analysis";
const ENGINE_TESTS = `src/@(${ENGINE})/**/*.test.ts`;
const OTHER_TESTS = `src/!(${ENGINE})/**/*.test.ts`;
const MOCKING_TEST = "src/formats/session/event-limit.test.ts";

const page: UserConfig = {
  base: "./",
  plugins: [react(), examples(), lessons(), contentPolicy(), offline()],
  build: {
    outDir: "dist/web",
    chunkSizeWarningLimit: 2200,
    assetsInlineLimit: 0,
    cssCodeSplit: false,
    rolldownOptions: {
      // A library's hint to React's compiler, which is not used here.
      onLog: (level, log, show) => (log.code === "MODULE_LEVEL_DIRECTIVE" ? undefined : show(level, log)),
      treeshake,
    },
  },
  worker: { format: "es", rolldownOptions: { treeshake } },
  test: {
    // No test may see the user's own guarded sessions.
    env: { XDG_STATE_HOME: join(tmpdir(), `worldbench-test-state-${process.pid}`) },
    testTimeout: 120_000,
    maxWorkers: "100%",
    setupFiles: ["src/world/loaded.testkit.ts"],
    projects: [
      { extends: true, test: { name: "engine", include: [ENGINE_TESTS], exclude: [MOCKING_TEST], isolate: false } },
      { extends: true, test: { name: "rest", include: [OTHER_TESTS, MOCKING_TEST, "e2e/package/*.test.ts"] } },
    ],
  },
};

/** What every hook needs is one chunk. Few meet an expression, and `loadChunk` reads a deferred chunk at its first use. */
const HOOK_CHUNKS = [
  { name: "deferred-cel", test: /cel-js/ },
  { name: "hook", tags: ["$initial" as const] },
];

/** Its libraries are inside, so an installed copy has no dependencies. Compiling it is most of a short run, so it is kept small. */
const commandBuild = (entry: "program" | "hook", input: Record<string, string>): UserConfig => ({
  publicDir: false,
  plugins: [examples(), codeCache(entry)],
  ssr: { noExternal: true },
  // The page's build of the parser. Node's looks up an environment variable at every token, and prints if it is set.
  resolve: { alias: { yaml: fileURLToPath(new URL("browser/index.js", import.meta.resolve("yaml/package.json"))) } },
  // Tables of encodings then stay one string until they are used.
  json: { stringify: true, namedExports: false },
  build: {
    ssr: true,
    outDir: "dist/cli",
    emptyOutDir: entry === "program",
    target: "node20",
    minify: true,
    rolldownOptions: {
      input,
      output: {
        format: "cjs",
        strict: true,
        // A script of single bytes is read and kept at half the cost.
        charset: "ascii",
        dynamicImportInCjs: false,
        entryFileNames: "[name].js",
        ...(entry === "hook" && { codeSplitting: { groups: HOOK_CHUNKS } }),
        chunkFileNames: `${entry === "hook" ? "hook-" : ""}assets/[name]-[hash].js`,
      },
      treeshake,
    },
  },
});

const command = commandBuild("program", {
  worldbench: "src/cli/worldbench.ts",
  program: "src/cli/program.ts",
  // A copy for the build's use, so that the command has its own within its first file.
  "code-cache": `${import.meta.dirname}/src/cli/code-cache.ts?copy`,
});
/** Built apart, so that its chunks and their caches hold nothing of the other commands'. */
const hook = commandBuild("hook", { hook: "src/cli/hook.ts" });

/** `worldbench` and `worldbench/node`. They share chunks, so a project read by one suits the other. */
const library: UserConfig = {
  publicDir: false,
  plugins: [declarations(["library/index", "node/index"])],
  // Neither Node's nor a browser's own version of a package, since it must run in both.
  resolve: { conditions: ["module"], mainFields: ["module"] },
  json: command.json,
  build: {
    outDir: "dist/library",
    target: "es2023",
    minify: false,
    lib: { entry: { index: "src/library/index.ts", node: "src/node/index.ts" }, formats: ["es"] },
    rolldownOptions: {
      // The CSV parser names `stream`, though none of it stays in the build.
      external: [/^node:/, "stream"],
      output: { chunkFileNames: "chunks/[name]-[hash].js" },
      treeshake,
    },
  },
};

export default defineConfig(({ mode }) => ({ cli: command, hook, library })[mode] ?? page);
