import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import react from "@vitejs/plugin-react";
import type { Plugin, UserConfig } from "vite";
import { defineConfig } from "vitest/config";

const EXAMPLES = join(import.meta.dirname, "public/examples");

/** Bundles the example folders, because static hosts cannot list a folder and often hide dot folders. */
function examples(): Plugin {
  const id = "virtual:examples";
  const readFolder = (folder: string): [string, string][] =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [relative(folder, file).replaceAll("\\", "/"), readFileSync(file, "utf8")]);
  return {
    name: "examples",
    resolveId: (source) => (source === id ? `\0${id}` : undefined),
    load(source) {
      if (source !== `\0${id}`) return undefined;
      const folders = readdirSync(EXAMPLES).map((name) => [name, readFolder(join(EXAMPLES, name))]);
      return `export default ${JSON.stringify(Object.fromEntries(folders))};`;
    },
  };
}

const page: UserConfig = {
  base: "./",
  plugins: [react(), examples()],
  worker: { format: "es" },
  build: { outDir: "dist/web", chunkSizeWarningLimit: 1600 },
  test: { include: ["src/**/*.test.ts", "e2e/package/*.test.ts"], testTimeout: 120_000 },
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
