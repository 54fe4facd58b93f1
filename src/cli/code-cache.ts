// Compiling is most of a short run, so the build keeps V8's bytecode for each chunk of the command.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

const chunks = new Map<string, { script: Script; exports: object }>();
let isIgnored = false;

/** Bytecode suits only the Node that made it. Any other finds no cache, and compiles as usual. */
const cacheOf = (file: string): string => `${file}.${process.version}-${process.platform}-${process.arch}.cache`;

/** A hook ends before V8's compilers and helper threads could repay their work, so they wait for a far longer run. */
const SHORT_RUN_FLAGS = [
  "--no-sparkplug",
  "--regexp-tier-up-ticks=50",
  "--no-regexp-optimization",
  "--no-parallel-scavenge",
  "--semi-space-growth-factor=8",
  "--no-minor-gc-task",
  "--interrupt-budget=2000000",
].join(" ");

/** A cache suits only the flags that it was made under. Node's own are no exception, so its modules are loaded first. */
export function loadHook(file: string): object {
  require("node:os");
  // V8's flags differ from one version to the next, and a hook that crashes lets the call pass.
  if (process.version.startsWith("v20.")) setFlagsFromString(SHORT_RUN_FLAGS);
  return loadChunk(file);
}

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
  const load = (name: string): unknown => {
    if (!name.startsWith(".")) return require(name);
    const path = join(dirname(file), name);
    // Named so in vite.config.ts, to be read at its first use.
    return name.includes("/deferred-")
      ? new Proxy({}, { get: (_, field) => Reflect.get(loadChunk(path), field) })
      : loadChunk(path);
  };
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
