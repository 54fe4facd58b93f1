import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify, stripVTControlCharacters } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { CHECKOUT, MANUAL_EXAMPLES, writeManualExamples } from "./library.testkit";

const INSTALL_TIMEOUT_MS = 600_000;
const SKILL_COUNT = 2000;
const MORNING = "home-robot/a-morning.events.jsonl";
/** The settings of the surrounding test run would make the build below a development build. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|VITEST|GIT_)/.test(name)));

let scratch: string;
let home: string;
let command: string;

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;
}

const answer = async (...args: string[]) => JSON.parse(await run(home, command, ...args, "--json"));

/** A repository of the files that a commit of the working tree would hold. */
async function snapshot(folder: string): Promise<void> {
  const listing = await run(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const path of listing.split("\0").filter((each) => each !== "" && existsSync(join(CHECKOUT, each)))) {
    cpSync(join(CHECKOUT, path), join(folder, path));
  }
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  await run(folder, "git", "init", "--quiet");
  await run(folder, "git", "add", ".");
  await run(folder, "git", ...author, "commit", "--quiet", "--message", "Snapshot");
}

/** Gives a `fetch` that asks the command as its page would. */
async function serve(...args: string[]): Promise<(path: string) => Promise<Response>> {
  const server = spawn(command, [...args, "--port", "0", "--no-open"], {
    cwd: home,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void server.kill());
  const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const url = new URL(/http:\S+/.exec(String(greeting))?.[0] ?? "");
  return (path) => fetch(new URL(path, url), { headers: { Authorization: `Bearer ${url.hash.split("=")[1]}` } });
}

// From a git URL npm builds and packs the package, and installs what it has packed.
beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), "worldbench-install-"));
  home = join(scratch, "user");
  command = join(home, "node_modules/.bin/worldbench");
  const source = join(scratch, "repository");
  await snapshot(source);
  cpSync(join(CHECKOUT, "public/examples"), home, { recursive: true });
  writeFileSync(join(home, "package.json"), "{}");
  await run(home, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `git+${pathToFileURL(source)}`);
  rmSync(source, { recursive: true });
}, INSTALL_TIMEOUT_MS);
afterAll(() => rmSync(scratch, { recursive: true }), INSTALL_TIMEOUT_MS);

test("an installed copy has no dependencies", () => {
  expect(readdirSync(join(home, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["worldbench"]);
});

/** Compiles the manual's examples as a strict consumer would, with no types of Node, and runs them. */
async function useLibrary(folder: string): Promise<void> {
  const files = writeManualExamples(folder, "mts");
  const misuse = `import { openSession, type Project } from "worldbench";
    declare const project: Project;
    // @ts-expect-error Only worldbench/node takes a path.
    const session = await openSession(project, { log: "run.jsonl" });
    const ran = await session.run({ skill: "a" }, async () => 1);
    // @ts-expect-error There is no output until it is known to be allowed.
    ran.output.toFixed();
    if (ran.allowed) ran.output.toFixed();`;
  writeFileSync(join(folder, "misuse.mts"), misuse);
  const strict = ["--strict", "--exactOptionalPropertyTypes", "--module", "nodenext", "--target", "es2022"];
  await run(
    folder,
    process.execPath,
    join(CHECKOUT, "node_modules/typescript/bin/tsc"),
    ...strict,
    ...files,
    "misuse.mts",
  );
  for (const [index, { prints }] of MANUAL_EXAMPLES.entries())
    expect(stripVTControlCharacters(await run(folder, process.execPath, `example-${index}.mjs`))).toBe(prints);
}

test("the library works, with its types", () => useLibrary(home));

test("so does a tarball", async () => {
  const other = join(scratch, "other");
  cpSync(join(home, "node_modules/worldbench"), join(scratch, "built"), { recursive: true });
  mkdirSync(other);
  writeFileSync(join(other, "package.json"), "{}");
  // It is built already, and some versions of npm run `prepare` whatever they are told.
  await run(join(scratch, "built"), "npm", "pkg", "delete", "scripts.prepare");
  const tarball = await run(other, "npm", "pack", "--silent", join(scratch, "built"));
  await run(other, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball.trim()}`);
  await useLibrary(other);
});

test("the command comes with bytecode that this Node accepts, and runs without it", async () => {
  const spy = `const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      runInThisContext() {
        console.error(String(this.cachedDataRejected));
        return super.runInThisContext();
      }
    };`;
  writeFileSync(join(home, "spy.cjs"), spy);
  const rejections = async (flags: string) => {
    const options = { cwd: home, env: { ...env, NODE_OPTIONS: `--require ./spy.cjs ${flags}` } };
    const { stdout, stderr } = await promisify(execFile)(command, ["plan", "resume"], options);
    expect(stdout).toContain("cost 6");
    return [...new Set(stderr.trim().split("\n"))];
  };
  expect(await rejections("")).toEqual(["false"]);
  expect(await rejections("--max-old-space-size=999")).toEqual(["true"]);
});

test("check prints far more than a pipe holds at once", async () => {
  const skills = Array.from({ length: SKILL_COUNT }, (_, index) => ({
    name: `s${index}`,
    postconditions: [`k${index}`],
  }));
  mkdirSync(join(home, "agent"));
  writeFileSync(join(home, "agent/world.json"), JSON.stringify({ goal: ["k7"], skills }));
  expect((await answer("check", "agent")).skills).toHaveLength(SKILL_COUNT);
});

test.concurrent.for([
  [["state", "home-robot", MORNING], { facts: { battery: { value: 98 } } }],
  [["next", "resume"], { recommended: "read-resume" }],
  [["plan", "resume"], { status: "solved", cost: 6 }],
  [["test", "resume", "--only", "smooth", "--runs", "2"], { passed: 1, failed: 0 }],
  [["context", "home-robot", MORNING], { text: expect.stringContaining("Goal: parcel.delivered") }],
])("%j answers", async ([args, expected], { expect }) => {
  expect(await answer(...args)).toMatchObject(expected);
});

test("audit has its built-in rules, and exits with 1 on a finding", async () => {
  const { code, stdout } = await answer("audit", "coding-agent/a-late-edit.jsonl").catch((failure) => failure);
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings[0]).toMatchObject({ code: "precondition-false", skill: "commit" });
});

test("serves the whole page, and a folder", async () => {
  const get = await serve("resume");
  const page = await get("./");
  expect(page.headers.get("Content-Security-Policy")).toMatch(/script-src 'self';.*frame-ancestors 'none'/);
  const linked = [...(await page.text()).matchAll(/(?:src|href)="(\.\/[^"]+)"/g)].map(([, path]) => path);
  expect(linked.some((path) => path.endsWith(".js"))).toBe(true);
  for (const path of [...linked, ...(await (await get("assets.json")).json()), "schemas/world.schema.json"]) {
    const response = await get(path);
    await response.arrayBuffer();
    expect(response.status, path).toBe(200);
  }
  expect((await (await get("folder")).json()).files).toContainEqual(expect.objectContaining({ path: "world.yaml" }));
});

test("serves a recording", async () => {
  const get = await serve(MORNING);
  const size = readFileSync(join(home, MORNING)).length;
  expect((await (await get("recording")).json()).files).toMatchObject([{ path: "a-morning.events.jsonl", size }]);
});
