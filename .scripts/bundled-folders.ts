import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Plugin } from "vite";
import { parseDocument } from "yaml";

const EXAMPLES = join(import.meta.dirname, "../public/examples");
const LESSONS = join(import.meta.dirname, "../public/lessons");

/** What a file manager or an editor leaves in a folder. */
const LITTER = /^(\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|.*(~|\.swp))$/i;

export const foldersIn = (parent: string): string[] =>
  readdirSync(parent, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

export const readFolder = (folder: string): [string, string][] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !LITTER.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => [relative(folder, file).replaceAll("\\", "/"), readFileSync(file, "utf8")]);

/** Bundles the example folders, because static hosts cannot list a folder and often hide dot folders. */
export function examples(): Plugin {
  const [list, one] = ["virtual:examples", "virtual:example/"];
  return {
    name: "examples",
    resolveId: (source) => (source === list || source.startsWith(one) ? `\0${source}` : undefined),
    load(source) {
      if (source.startsWith(`\0${one}`))
        return `export default ${JSON.stringify(readFolder(join(EXAMPLES, source.slice(one.length + 1))))};`;
      if (source !== `\0${list}`) return undefined;
      return `export default {${foldersIn(EXAMPLES).map((name) => `"${name}": () => import("${one}${name}")`)}};`;
    },
  };
}

/** A list of the lessons, each of whose folders is a module that loads on demand. */
export function lessons(): Plugin {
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
      const folders = foldersIn(LESSONS).filter((name) => existsSync(join(LESSONS, name, "lesson.yaml")));
      return `export default [${folders.sort().map(entryOf).join(",")}];`;
    },
  };
}
