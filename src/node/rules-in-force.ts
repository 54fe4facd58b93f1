// The project that a guard goes by: as its files are now, or else as they were when it last loaded.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { lostRulesIn, mayCostARule } from "../formats/project/lost-rules";
import type { Project, ProjectFile } from "../model";
import { type RegexProgram, regexPrograms } from "../model/regex/regex";
import { fingerprint } from "../model/short-text";
import { buildId, readCache, writeCache } from "./cache-file";
import { InputError } from "./input-error";
import { type FoundFiles, readProjectFiles } from "./project-files";
import { type GuardedProject, guardFolder, isWorldFile } from "./state-folder";

export interface Rules {
  project: Project;
  /** Changes whenever the project or the engine does. */
  version: string;
}

/** `problem` says why the files do not load now. Without `rules`, they never have. */
type RulesInForce = { rules: Rules; problem?: string } | { rules?: undefined; problem: string };

interface LastLoaded extends Rules {
  build: string;
  files: readonly ProjectFile[];
  regexPrograms: ReadonlyMap<string, RegexProgram>;
}

const isSame = (a: readonly ProjectFile[], b: readonly ProjectFile[]): boolean =>
  a.length === b.length &&
  a.every(({ path, bytes }, index) => path === b[index]?.path && Buffer.compare(bytes, b[index].bytes) === 0);

async function builtInFiles(): Promise<FoundFiles> {
  const { default: texts } = await import("virtual:example/coding-agent");
  return { files: texts.map(([path, text]) => ({ path, bytes: Buffer.from(text) })), diagnostics: [] };
}

async function parse(found: FoundFiles, location: string | undefined): Promise<LastLoaded> {
  const { projectFrom } = await import("./project-folder");
  const project = projectFrom(location === undefined ? await builtInFiles() : found);
  const [fault] = lostRulesIn(project, found.files);
  if (fault) throw new InputError(fault);
  // An editor may empty a file before it writes it, and every call would pass.
  if (project.skills.size === 0) throw new InputError(`the project ${location} has no skills`);
  const build = buildId();
  const version = fingerprint(build + serialize(project).toString("latin1"));
  return { build, files: found.files, project, version, regexPrograms };
}

/** Reads the project's files each time, and parses them only if they have changed. */
export async function rulesInForce(guarded: GuardedProject): Promise<RulesInForce> {
  const { project: location } = guarded;
  const folder = guardFolder(guarded);
  const file = join(folder, isWorldFile(location) ? "last-loaded-file.bin" : "last-loaded.bin");
  const last = readCache<LastLoaded>(file);
  const load = async (found: FoundFiles): Promise<Rules> => {
    if (last?.build === buildId() && isSame(last.files, found.files) && !found.diagnostics.some(mayCostARule)) {
      for (const [source, program] of last.regexPrograms) regexPrograms.set(source, program);
      return last;
    }
    const loaded = await parse(found, location);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeCache(file, loaded);
    return loaded;
  };
  try {
    return { rules: await load(location === undefined ? { files: [], diagnostics: [] } : readProjectFiles(location)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!last) return { problem: error.message };
    return { rules: await load({ files: [...last.files], diagnostics: [] }), problem: error.message };
  }
}
