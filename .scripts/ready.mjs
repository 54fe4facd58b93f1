// Leaves the checkout installed and built, doing only what is out of date.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./run.mjs";

function changedAt(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(join(ROOT, path)).map((name) => changedAt(join(path, name))));
}

const INSTALLED = "node_modules/.package-lock.json";
if (changedAt(INSTALLED) < changedAt("package-lock.json")) run("npm ci --include=dev --ignore-scripts");

const sources = ["src", "public", ".scripts", "index.html", "vite.config.ts", "package.json", INSTALLED].map(changedAt);
const outputs = ["dist/web/index.html", "dist/cli/worldbench.js", "dist/library/index.js"].map(changedAt);
if (Math.min(...outputs) < Math.max(...sources)) run("npm run build");
