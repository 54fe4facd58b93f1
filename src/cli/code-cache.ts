// Compiling is most of a short run, so the build keeps V8's bytecode for each chunk of the command.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

const chunks = new Map<string, { script: Script; exports: object }>();
let isIgnored = false;

/** Bytecode suits only the Node that made it. Any other finds no cache, and compiles as usual. */
const cacheOf = (file: string): string => `${file}.${process.version}-${process.platform}-${process.arch}.cache`;

/** Does what `require` does for a chunk of the built command, but from its cache. */
export function loadChunk(file: string): object {
  const loaded = chunks.get(file);
  if (loaded) return loaded.exports;
  const script = new Script(`(function(exports,require,__filename,__dirname){${readFileSync(file, "utf8")}\n})`, {
    filename: file,
    cachedData: !isIgnored && existsSync(cacheOf(file)) ? readFileSync(cacheOf(file)) : undefined,
  });
  const exports = {};
  chunks.set(file, { script, exports });
  const load = (name: string): unknown => (name.startsWith(".") ? loadChunk(join(dirname(file), name)) : require(name));
  script.runInThisContext()(exports, load, file, dirname(file));
  return exports;
}

/** Keeps all that has been compiled so far. Only the build calls it: an installed command writes nothing. */
export function saveCodeCache(): void {
  for (const [file, { script }] of chunks) writeFileSync(cacheOf(file), script.createCachedData());
}

/** For the build, so that a new cache does not take over all that is in the old one. */
export function ignoreCodeCache(): void {
  isIgnored = true;
}
