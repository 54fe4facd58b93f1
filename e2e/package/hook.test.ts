// The built command, as the clients run it: a process for each event.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { folderWith } from "../../src/cli/cli.testkit";
import { listGuardedSessions } from "../../src/node/state-folder";

const BUILT = join(import.meta.dirname, "../../dist/cli");
const COMMAND = join(BUILT, "worldbench.js");
const RULES = `version: 2
skills:
  - { name: count, match: { tool: count }, postconditions: [done += 1] }
  - { name: finish, match: { tool: finish }, preconditions: [done < 0] }
`;

function session() {
  const project = folderWith({ "world.yaml": RULES });
  const state = folderWith({});
  function start(hook_event_name, tool_name, tool_use_id, tool_response?) {
    const child = spawn(process.execPath, [COMMAND, "hook", "claude-code", "--project", project, "--state", state]);
    const event = { session_id: "s", hook_event_name, tool_name, tool_input: {}, tool_use_id, tool_response };
    child.stdin.on("error", () => undefined).end(JSON.stringify(event));
    const ended = Promise.all([text(child.stdout), once(child, "exit")]).then(([out, [code]]) => ({ out, code }));
    return { child, ended };
  }
  const path = () => listGuardedSessions({ state, project })[0]?.path ?? join(state, "none");
  const results = () =>
    readFileSync(path(), "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line))
      .flatMap(({ outcome, call }) => (outcome === "succeeded" ? call : []));
  /** What the guard itself believes, from its refusal. */
  const counted = async () => Number(/done is (\d+)/.exec((await start("PreToolUse", "finish", "f").ended).out)?.[1]);
  return { start, path, results, counted };
}

test("fifty hooks at once lose nothing", async () => {
  const { start, results, counted } = session();
  const ids = Array.from({ length: 50 }, (_, index) => `t${index}`);
  const ends = await Promise.all(ids.map((id) => start("PostToolUse", "count", id, "x".repeat(20_000)).ended));
  expect(ends).toEqual(ids.map(() => ({ out: "", code: 0 })));
  expect(results().sort()).toEqual(ids.sort());
  expect(await counted()).toBe(50);
});

test("hooks that are killed around the lock tear nothing, and block nobody", async () => {
  const { start, path, results, counted } = session();
  const finished = ["first"];
  await start("PostToolUse", "count", "first", "").ended;
  const lock = `${path()}.lock`;
  let abandoned = 0;
  for (let round = 0; round < 12 || (abandoned === 0 && round < 100); round++) {
    const [victim, other] = ["v", "o"].map((id) => start("PostToolUse", "count", id + round, "x".repeat(500_000)));
    while (!existsSync(lock) && victim.child.exitCode === null) await delay(1);
    await delay((round * 7) % 24);
    victim.child.kill("SIGKILL");
    if (round % 2 === 0) other.child.kill("SIGKILL");
    const [one, two] = await Promise.all([victim.ended, other.ended]);
    if (round % 2 === 1) expect(two).toEqual({ out: "", code: 0 });
    finished.push(...(one.code === 0 ? [`v${round}`] : []), ...(two.code === 0 ? [`o${round}`] : []));
    if (existsSync(lock)) abandoned++;
    expect(await counted()).toBe(results().length);
    expect(existsSync(lock)).toBe(false);
  }
  expect(abandoned).toBeGreaterThan(0);
  expect(results()).toEqual(expect.arrayContaining(finished));
});

test("a script's result is followed from the script that its call left parsed", () => {
  const root = folderWith({});
  cpSync(BUILT, root, { recursive: true });
  const args = [join(root, "worldbench.js"), "hook", "claude-code", "--state", join(root, "state")];
  const send = (hook_event_name, command, stdout?) => {
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: command };
    const input = JSON.stringify({ session_id: "s", hook_event_name, ...call, tool_response: stdout && { stdout } });
    return spawnSync(process.execPath, args, { input, encoding: "utf8" }).stdout;
  };
  const tests = "cd shop && pytest -q | tail -1";
  expect([send("PreToolUse", tests), send("PreToolUse", "git push")]).toEqual(["", ""]);
  const chunks = join(root, "hook-assets");
  const parser = readdirSync(chunks).find((name) => /^read-script-.*\.js$/.test(name));
  rmSync(join(chunks, parser));
  expect(send("PostToolUse", tests, "1 failed in 0.2s")).toBe("");
  cpSync(join(BUILT, "hook-assets", parser), join(chunks, parser));
  expect(send("PreToolUse", "git push origin")).toContain("Make any failing tests pass");
});

test("what connect writes outlives npx's cache, and refuses once the command is gone", () => {
  const root = folderWith({ "my shop/it's $HOME/world.yaml": RULES });
  const [cache, cwd, state] = [join(root, "_npx/1/cli"), join(root, "my shop"), join(root, "a state/worldbench")];
  cpSync(BUILT, cache, { recursive: true });
  const env = { HOME: root, XDG_STATE_HOME: join(root, "a state") };
  const args = [join(cache, "worldbench.js"), "connect", "codex", "--project", "it's $HOME"];
  expect(spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" }).stdout).toContain(
    "Created .codex/hooks.json",
  );
  rmSync(cache, { recursive: true });
  const { command } = JSON.parse(readFileSync(join(cwd, ".codex/hooks.json"), "utf8")).hooks.PreToolUse[0].hooks[0];
  const input = JSON.stringify({ session_id: "s", hook_event_name: "PreToolUse", tool_name: "finish", tool_input: {} });
  const hook = () => spawnSync(command, { shell: true, cwd: root, env, input, encoding: "utf8" });
  expect(hook().stdout).toContain("finish needs done < 0");
  rmSync(state, { recursive: true });
  expect(hook().status).toBe(2);
});
