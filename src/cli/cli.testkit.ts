import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { runCommand } from "./program";

/** A real folder that lasts for one test. */
export function folderWith(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(tmpdir(), "worldbench-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** A server that it starts is stopped when the test ends. */
export async function worldbench(args: string[], webRoot = ""): Promise<{ code: number; out: string; err: string }> {
  const stopper = new AbortController();
  onTestFinished(() => stopper.abort());
  const [out, err]: [string[], string[]] = [[], []];
  const code = await runCommand(args, {
    out: (text) => out.push(text),
    err: (text) => err.push(text),
    webRoot,
    signal: stopper.signal,
  });
  return { code, out: out.join(""), err: err.join("") };
}
