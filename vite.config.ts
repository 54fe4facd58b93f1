import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import react from "@vitejs/plugin-react";
import type { Plugin, UserConfig } from "vite";
import { defineConfig } from "vitest/config";
import { parseDocument } from "yaml";

const EXAMPLES = join(import.meta.dirname, "public/examples");
const LESSONS = join(import.meta.dirname, "public/lessons");

const readFolder = (folder: string): [string, string][] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => [relative(folder, file).replaceAll("\\", "/"), readFileSync(file, "utf8")]);

/** Bundles the example folders, because static hosts cannot list a folder and often hide dot folders. */
function examples(): Plugin {
  const id = "virtual:examples";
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

/** A list of the lessons, each of whose folders is a module that loads on demand. */
function lessons(): Plugin {
  const id = "virtual:lessons";
  const entryOf = (folder: string): string => {
    const file = parseDocument(readFileSync(join(LESSONS, folder, "lesson.yaml"), "utf8"));
    const wording = (name: string): unknown => {
      const value = file.get(name) ?? "";
      return typeof value === "string" ? { en: value } : value;
    };
    const listed = { slug: folder.replace(/^\d+-/, ""), title: wording("title"), summary: wording("summary") };
    return `{ ...${JSON.stringify(listed)}, load: () => import("${id}/${folder}") }`;
  };
  return {
    name: "lessons",
    resolveId: (source) => (source.startsWith(id) ? `\0${source}` : undefined),
    load(source) {
      if (!source.startsWith(`\0${id}`)) return undefined;
      const [, folder] = source.split("/");
      if (folder) return `export default ${JSON.stringify(readFolder(join(LESSONS, folder)))};`;
      const folders = readdirSync(LESSONS).filter((name) => existsSync(join(LESSONS, name, "lesson.yaml")));
      return `export default [${folders.sort().map(entryOf).join(",")}];`;
    },
  };
}

const page: UserConfig = {
  base: "./",
  plugins: [react(), examples(), lessons()],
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
