import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

const CHECKOUT = join(import.meta.dirname, "../..");
const INSTALL_TIMEOUT_MS = 600_000;
const SKILL_COUNT = 2000;
/** The settings of the surrounding test run would make the builds below development builds. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|VITEST|GIT_)/.test(name)));

let scratch: string;

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;
}

/** The files that a commit of the working tree would hold, so that no build touches the checkout's own dist. */
async function copyOfSource(name: string): Promise<string> {
  const listing = await run(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const path of listing.split("\0").filter((each) => each !== "" && existsSync(join(CHECKOUT, each)))) {
    cpSync(join(CHECKOUT, path), join(scratch, name, path));
  }
  return join(scratch, name);
}

async function expectWorkingInstall(specifier: string): Promise<void> {
  const home = mkdtempSync(join(scratch, "user-"));
  writeFileSync(join(home, "package.json"), "{}");
  await run(home, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", specifier);
  const command = join(home, "node_modules/.bin/worldbench");

  const skills = Array.from({ length: SKILL_COUNT }, (_, index) => ({
    name: `s${index}`,
    postconditions: [`k${index}`],
  }));
  mkdirSync(join(home, "agent"));
  writeFileSync(join(home, "agent/world.json"), JSON.stringify({ goal: ["k7"], skills }));
  expect(JSON.parse(await run(home, command, "plan", "agent", "--json")).steps).toMatchObject([{ skill: "s7" }]);
  // Far more than a pipe holds at once.
  expect(JSON.parse(await run(home, command, "check", "agent", "--json")).skills).toHaveLength(SKILL_COUNT);

  const server = spawn(command, ["--port", "0", "--no-open"], { cwd: home, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void server.kill());
  const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const url = new URL(/http:\S+/.exec(String(greeting))?.[0] ?? "");
  const page = await (await fetch(url)).text();
  const assets = [...page.matchAll(/(?:src|href)="(\.\/[^"]+)"/g)].map(([, path = ""]) => path);
  expect(assets.some((path) => path.endsWith(".js"))).toBe(true);
  for (const path of [...assets, "schemas/world.schema.json"]) {
    expect((await fetch(new URL(path, url))).status, path).toBe(200);
  }
}

beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), "worldbench-install-"));
});
afterAll(() => rmSync(scratch, { recursive: true }), INSTALL_TIMEOUT_MS);

test("works when installed from npm pack", { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const source = await copyOfSource("packed");
  symlinkSync(join(CHECKOUT, "node_modules"), join(source, "node_modules"));
  const output = await run(source, "npm", "pack", "--pack-destination", scratch);
  // With the source and its libraries gone, the package has only itself to rely on.
  rmSync(source, { recursive: true });
  await expectWorkingInstall(join(scratch, output.trim().split("\n").at(-1) ?? ""));
});

test("works when installed from a git URL", { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const source = await copyOfSource("repository");
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  await run(source, "git", "init", "--quiet");
  await run(source, "git", "add", ".");
  await run(source, "git", ...author, "commit", "--quiet", "--message", "Snapshot");
  await expectWorkingInstall(`git+${pathToFileURL(source)}`);
});
