// Runs the last build, where nothing is loaded beforehand as it is in unit tests.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { CHECKOUT, MANUAL_EXAMPLES, writeManualExamples } from "./library.testkit";

const home = mkdtempSync(join(tmpdir(), "worldbench-library-"));
mkdirSync(join(home, "node_modules"));
symlinkSync(CHECKOUT, join(home, "node_modules/worldbench"), "junction");
const files = writeManualExamples(home, "mjs");
afterAll(() => rmSync(home, { recursive: true }));

const env = { ...process.env, TMPDIR: home, FORCE_COLOR: "0" };
const node = async (...args) => (await promisify(execFile)(process.execPath, args, { cwd: home, env })).stdout;

test.for(MANUAL_EXAMPLES)("the manual's example in $title prints what it says", async (example) => {
  expect(example.prints).not.toBe("");
  expect(await node(files[MANUAL_EXAMPLES.indexOf(example)])).toBe(example.prints);
});

test("every export and every method of a session has an example", async () => {
  const list = `const all = { ...(await import("worldbench")), ...(await import("worldbench/node")) };
    const session = await all.openSession(await all.loadProject("my-agent"));
    console.log(JSON.stringify([...Object.keys(all), ...Object.keys(session)]));`;
  const names = JSON.parse(await node("--input-type=module", "--eval", list));
  expect(names).toEqual(expect.arrayContaining(["readProject", "tell"]));
  for (const name of names) expect(MANUAL_EXAMPLES.map(({ code }) => code).join("")).toContain(`${name}(`);
});

test("one example drives real functions to a goal, and its log is an ordinary one", async () => {
  const printed = await node(join(CHECKOUT, "examples/publish/publish.js"));
  expect(printed).toMatch(
    /^build: success\ncheck-links: success\nupload: failed\ncopy-to-mirror: success\ngoal_reached/,
  );
  const folder = /are in (.*)/.exec(printed)[1];
  expect(readdirSync(join(folder, "mirror"))).toEqual(["about.html", "index.html"]);
  const args = ["state", join(CHECKOUT, "examples/publish"), join(folder, "run.jsonl"), "--json"];
  expect(JSON.parse(await node(join(CHECKOUT, "dist/cli/worldbench.js"), ...args))).toMatchObject({
    facts: { "site.published": { value: true } },
    blocked_by: ["upload"],
    diagnostics: [],
  });
});

test("the other gates the tools of an AI SDK loop", async () => {
  const parts = (await node(join(CHECKOUT, "examples/refunds/refunds.js"))).split("\n\n");
  expect(parts).toEqual([
    expect.stringContaining('call getOrder with {"id":"A1"}'),
    expect.stringContaining('"paid":40'),
    expect.stringContaining("A refund of 60 is more than was paid for order A1."),
    expect.stringContaining('"number":1'),
    'Refunded: [{"id":"A1","amount":40}]\n',
  ]);
});

test("`worldbench` runs with nothing of Node or of a page, and loads its parts itself", async () => {
  const world = `
version: 2
goal: [lamp == off, pushed]
machines:
  lamp: { initial: "on", states: { "on": { after: { 10ms: "off" } }, "off": {} } }
skills:
  - { name: test, match: { tool: Bash, runs: ^pytest }, postconditions: [tested] }
  - { name: push, match: { tool: Bash, runs: ^git push }, preconditions: [tested], postconditions: [pushed] }`;
  const host = `
    import { readFileSync } from "node:fs";
    import vm from "node:vm";
    const web = { TextEncoder, TextDecoder, structuredClone, queueMicrotask, setTimeout, clearTimeout, performance };
    const globals = { ...web, AbortController, AbortSignal, atob };
    const context = vm.createContext(globals, { codeGeneration: { strings: false } });
    const modules = new Map();
    function load(name, { identifier }) {
      if (!name.startsWith(".")) throw new Error("It imports " + name);
      const url = new URL(name, identifier);
      const options = { identifier: url.href, context, importModuleDynamically: run };
      if (!modules.has(url.href)) modules.set(url.href, new vm.SourceTextModule(readFileSync(url, "utf8"), options));
      return modules.get(url.href);
    }
    async function run(name, parent) {
      const module = load(name, parent);
      if (module.status === "unlinked") await module.link(load);
      await module.evaluate();
      return module;
    }
    const { readProject, openSession } = (await run("./index.js", { identifier: import.meta.resolve("worldbench") })).namespace;
    const session = await openSession(await readProject({ "world.yaml": ${JSON.stringify(world)} }));
    const { steps } = await session.check({ tool: "Bash", args: { command: "pytest; git push" } });
    const { ending } = await session.runToGoal({ test() {}, push() {} });
    console.log(steps[0].skill, ending, (await session.view()).tokens > 0);`;
  writeFileSync(join(home, "bare.mjs"), host);
  expect(await node("--experimental-vm-modules", "--no-warnings", "bare.mjs")).toBe("test goal_reached true\n");
});
