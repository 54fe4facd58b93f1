// The reducer's work per event as the world grows, in processor instructions, which no cache or other program changes.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "vite";
import { findOnPath } from "../../.scripts/system.mjs";
import { SIZES } from "./reducer-load";

const EVENTS = 150_000;
/** The difference between two runs leaves out starting, filling the world and compiling. */
const PASSES = [2, 5];

const valgrind = findOnPath(["valgrind"]);
if (!valgrind) {
  console.log("Instructions are not counted, because valgrind is not on PATH.");
  process.exit();
}

const scratch = mkdtempSync(join(tmpdir(), "worldbench-"));

async function instructionsOf(...counts: number[]): Promise<number> {
  const tool = [
    "--tool=cachegrind",
    "--cache-sim=no",
    `--cachegrind-out-file=${scratch}/%p`,
    "--smc-check=all-non-file",
  ];
  const node = [process.execPath, "--single-threaded", "--predictable", join(scratch, "passes.mjs")];
  const { stderr } = await promisify(execFile)(valgrind, [...tool, ...node, ...counts.map(String)]);
  return Number(/I +refs: +([\d,]+)/.exec(stderr)[1].replaceAll(",", ""));
}

try {
  const ssr = join(import.meta.dirname, "reducer-passes.ts");
  const rolldownOptions = { output: { entryFileNames: "passes.mjs" } };
  const bundling = { configFile: false, publicDir: false, logLevel: "warn", ssr: { noExternal: true } } as const;
  await build({ ...bundling, build: { ssr, outDir: scratch, emptyOutDir: true, rolldownOptions } });
  const rows = [];
  for (const [facts, busy] of SIZES) {
    const [few, many] = await Promise.all(PASSES.map((passes) => instructionsOf(facts, busy, EVENTS, passes)));
    const instructions = Math.round((many - few) / (PASSES[1] - PASSES[0]) / EVENTS);
    const ratio = Number((instructions / (rows[0]?.instructions ?? instructions)).toFixed(2));
    rows.push({ facts, busy, instructions, "against 1,000 facts": ratio });
  }
  console.log("Reducer: instructions per event");
  console.table(rows);
} finally {
  rmSync(scratch, { recursive: true });
}
