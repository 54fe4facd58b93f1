import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";

const ROOT = join(import.meta.dirname, "../..");

// With a TypeScript that it does not support, dependency-cruiser reads no file and passes.
it("the import rules can fail", () => {
  const folder = mkdtempSync(join(tmpdir(), "worldbench-rules-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = {
    "src/model/a.ts": 'import type { B } from "../world/b"; export type A = B[];',
    "src/world/b.ts": 'import "node:fs"; import type { A } from "../model/a"; export interface B { a: A }',
    "src/cli/c.ts": 'import "../store/d";',
    "src/store/d.ts": "export {};",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const args = [join(ROOT, "node_modules/.bin/depcruise"), "src", "--config", join(ROOT, ".dependency-cruiser.cjs")];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  expect(status).not.toBe(0);
  for (const rule of ["upward-import", "cycle", "node-outside-command", "browser-code-in-command"])
    expect(stdout).toContain(rule);
});
