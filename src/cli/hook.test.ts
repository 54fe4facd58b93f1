import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { listGuardedSessions } from "../node/state-folder";
import { folderWith } from "./cli.testkit";
import { runHook } from "./hook";

const RULES = `version: 2
goal: [shipped]
facts: { tested: { fusion: latest, initial: false } }
skills:
  - { name: hear, match: { message: user }, postconditions: [{ set: agreed, to: 'text.matches("^yes")' }] }
  - { name: verify, match: { tool: [Bash, run_shell_command, exec], runs: ^verify }, postconditions: [tested], on_failure: [NOT tested] }
  - { name: ship, match: { tool: ship }, preconditions: [tested], postconditions: [shipped] }
  - { name: wipe, match: { tool: wipe }, preconditions: [agreed] }
`;
const EVENTS = { gemini: ["BeforeTool", "AfterTool"], openclaw: ["before_tool_call", "after_tool_call"] };

function session(client, { rules = RULES, flags = [], state = folderWith({}), common = {} } = {}) {
  const project = folderWith({ "world.yaml": rules });
  const [before, after] = EVENTS[client] ?? ["PreToolUse", "PostToolUse"];
  async function send(event) {
    let [out, err] = ["", ""];
    const code = await runHook([client, "--project", project, "--state", state, ...flags], {
      read: async () => (typeof event === "string" ? event : JSON.stringify({ session_id: "s", ...common, ...event })),
      out: (text) => (out += text),
      err: (text) => (err += text),
    });
    const { hookSpecificOutput: own, reason, systemMessage } = JSON.parse(out || "{}");
    return {
      code,
      out,
      err,
      refusal: reason ?? own?.permissionDecisionReason,
      context: own?.additionalContext,
      systemMessage,
    };
  }
  const ask = (tool_name) => send({ hook_event_name: before, tool_name, tool_input: {} });
  const tool_name = { gemini: "run_shell_command", openclaw: "exec" }[client] ?? "Bash";
  const call = {
    tool_name,
    tool_input: { command: "verify" },
    tool_use_id: client === "gemini" ? undefined : "v",
  };
  const begin = () => send({ hook_event_name: before, ...call });
  const end = (result) => send({ hook_event_name: after, ...call, ...result });
  const verify = (result) => begin().then(() => end(result));
  const mayShip = async () => (await ask("ship")).refusal === undefined;
  const log = () => listGuardedSessions({ state, project })[0].path;
  return {
    send,
    ask,
    begin,
    end,
    verify,
    mayShip,
    log,
    write: (text) => writeFileSync(join(project, "world.yaml"), text),
  };
}

const PASSED = { tool_response: { stdout: "" } };

test.each([
  ["claude-code", PASSED, true],
  ["claude-code", { hook_event_name: "PostToolUseFailure", error: "Exit code 1" }, false],
  ["claude-code", { tool_response: { stdout: "", interrupted: true } }, false],
  ["claude-code", { tool_response: { stdout: "", backgroundTaskId: "b" } }, false],
  ["claude-code", { tool_response: { stdout: "", returnCodeInterpretation: "No matches found" } }, false],
  ["gemini", { tool_response: { llmContent: "<untrusted_context>\nOutput: (empty)\n</untrusted_context>" } }, true],
  [
    "gemini",
    { tool_response: { llmContent: "<untrusted_context>\nOutput: a\nExit Code: 1\n</untrusted_context>" } },
    false,
  ],
  ["gemini", { tool_response: { llmContent: "Command was cancelled by user before it could complete." } }, false],
  ["gemini", { tool_response: { llmContent: "Command moved to background (PID: 1)." } }, false],
  ["openclaw", { tool_response: { details: { status: "completed", exitCode: 0 } } }, true],
  ["openclaw", { tool_response: { details: { status: "completed", exitCode: 1 } } }, false],
  ["openclaw", { tool_response: { details: { status: "running", sessionId: "b" } } }, false],
])("%s: after %j, the command counts as passed: %s", async (client, result, isPassed) => {
  const { verify, mayShip } = session(client);
  expect((await verify(result)).out).toBe("");
  expect(await mayShip()).toBe(isPassed);
});

test("Claude Code's background command counts once it is reported, and the report is not the user's word", async () => {
  const { send, ask, verify, mayShip } = session("claude-code");
  await send({ hook_event_name: "UserPromptSubmit", prompt: "yes" });
  await verify({ tool_response: { stdout: "", backgroundTaskId: "b" } });
  const prompt = "<task-notification><task-id>b</task-id><status>completed</status></task-notification>";
  await send({ hook_event_name: "UserPromptSubmit", prompt });
  expect([await mayShip(), (await ask("wipe")).out]).toEqual([true, ""]);
});

test.each([0, 1])("Codex's exit code %i is taken from its rollout, early or late, and once", async (exit_code) => {
  const item = { type: "CommandExecution", id: "v", exit_code };
  for (const order of ["written result", "result written", "written ask result"]) {
    const transcript_path = join(folderWith({ rollout: "" }), "rollout");
    const { begin, end, mayShip, log } = session("codex", { common: { transcript_path } });
    const written = () =>
      appendFileSync(transcript_path, `${JSON.stringify({ payload: { type: "item_completed", item } })}\n`);
    await begin();
    for (const step of order.split(" "))
      await { written, ask: mayShip, result: () => end({ tool_response: "" }) }[step]();
    expect(await mayShip()).toBe(exit_code === 0);
    expect(readFileSync(log(), "utf8").match(/"exit_code"/g)).toHaveLength(1);
  }
});

test("Gemini is given the state with each later prompt, which is heard without it", async () => {
  const { send, ask } = session("gemini");
  const prompt = { hook_event_name: "BeforeAgent", prompt: "<hook_context>State</hook_context>\n\nyes" };
  expect([(await send(prompt)).out, (await ask("wipe")).out]).toEqual(["", ""]);
  expect((await send(prompt)).context).toMatch(/Goal: shipped\nNext step: verify\nThen: ship\n.*agreed = true/s);
});

test("an edit holds from the next call, and one that does not load leaves the last in force", async () => {
  const { ask, verify, mayShip, write } = session("claude-code");
  await verify(PASSED);
  expect(await mayShip()).toBe(true);
  write(RULES.replace("^verify", "^vorify"));
  expect(await mayShip()).toBe(false);
  for (const broken of ["", "skills:\n  - name: [\n", `${RULES}version: 2\n`]) {
    write(broken);
    const { refusal, systemMessage } = await ask("ship");
    expect([refusal, systemMessage]).toEqual([
      expect.stringContaining("needs tested"),
      expect.stringContaining("stays in force"),
    ]);
  }
  write(RULES);
  expect((await ask("ship")).out).toBe("");
});

test("the log is the truth, whatever becomes of the caches", async () => {
  const { verify, mayShip, log } = session("claude-code");
  await verify(PASSED);
  for (const name of readdirSync(dirname(log())))
    if (/\.(cache|bin)$/.test(name)) writeFileSync(join(dirname(log()), name), "damaged");
  appendFileSync(log(), '{"at":1,"ty');
  expect(await mayShip()).toBe(true);
  rmSync(log());
  expect(await mayShip()).toBe(false);
});

test("a log that cannot be written or read refuses every call, unless it is only watched", async () => {
  const state = join(folderWith({ file: "" }), "file");
  expect((await session("codex", { state }).ask("other")).refusal).toMatch(/cannot write .*file.*: not a directory/);
  expect(await session("codex", { state, flags: ["--watch"] }).ask("ship")).toMatchObject({
    code: 0,
    refusal: undefined,
    systemMessage: expect.stringContaining("not a directory"),
  });
  const { ask, log } = session("codex");
  await ask("other");
  appendFileSync(log(), "{}\n");
  expect((await ask("other")).refusal).toContain(`${log()}:2:`);
});

test.each([
  ["", "it is empty"],
  ['{"a":', "not valid JSON"],
  ["[1]", "it is [1]"],
  ["{}", "no hook_event_name"],
  [{ hook_event_name: "BeforeTool" }, "Is codex the right client?"],
  [{ hook_event_name: "PreToolUse", tool_name: "a", tool_input: {}, session_id: null }, "no session_id"],
  [{ hook_event_name: "PreToolUse", tool_input: {} }, "no tool_name"],
  [{ hook_event_name: "PreToolUse", tool_name: "Bash" }, "no tool_input"],
])("%j is refused with its cause", async (input, cause) => {
  const { code, err, refusal } = await session("codex").send(input);
  expect(code === 2 ? err : refusal).toContain(cause);
});

test.each([
  [["--wacth"], "there is no option --wacth"],
  [["--state"], "--state needs a folder"],
  [["--project="], "--project needs a folder"],
  [["codex"], "give one client"],
])("refuses the call when it is run with %s", async (flags, problem) => {
  expect(await session("claude-code", { flags }).ask("ls")).toMatchObject({
    code: 2,
    err: expect.stringContaining(problem),
  });
});

test("replays the log when the snapshot was cut short", async () => {
  const { verify, mayShip, log } = session("claude-code");
  await verify({ tool_response: { stdout: "" } });
  const snapshot = log().replace(".events.jsonl", ".snapshot.cache");
  for (const lost of [1, 100, Number.POSITIVE_INFINITY]) {
    writeFileSync(snapshot, readFileSync(snapshot).subarray(0, -lost));
    expect(await mayShip()).toBe(true);
  }
});
