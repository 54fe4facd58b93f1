// Runs e2e/bench/*.bench.ts, each in its own process. `npm run bench -- reducer` picks by name.
import "./ready.mjs";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./run.mjs";

const wanted = process.argv.slice(2);
for (const file of readdirSync(join(ROOT, "e2e/bench")).filter((name) => name.endsWith(".bench.ts"))) {
  if (wanted.length === 0 || wanted.some((name) => file.includes(name))) {
    run(`node --expose-gc --import tsx e2e/bench/${file}`);
  }
}
