// Drives a real agent client through refusal, reason, remedy and success, against a scripted model on loopback.
// Linux only, and not in CI: `node .scripts/real-clients.mjs CLIENT PROGRAM`, after `npm run build:cli`.
// The client gets an empty environment, a temporary home and project, a made-up key, and no network but loopback.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";

const [name, program, isolated] = process.argv.slice(2);
if (!isolated) {
  const again = [process.execPath, import.meta.filename, name, resolve(program), "isolated"];
  const inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...again];
  process.exit(spawnSync("unshare", [process.getuid() === 0 ? "-n" : "-rn", ...inside], { stdio: "inherit" }).status);
}
assert.deepEqual(Object.keys(networkInterfaces()), ["lo"]);

const root = mkdtempSync(join(tmpdir(), "worldbench-client-"));
const [home, work] = [join(root, "a home"), join(root, "a shop")];
const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
const sh = (script) => execFileSync("sh", ["-c", script], { cwd: work, env, encoding: "utf8" });
function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
}
put(join(home, ".gitconfig"), "[user]\nname=a\nemail=a@example.com\n[init]\ndefaultBranch=main\n");
// The tests print nothing, so only their exit code tells how they went.
put(join(work, "package.json"), { scripts: { test: "test -e price.js && test -e fix.js" } });
sh(
  "git init -q && git add . && git commit -qm first && git init -q --bare ../remote && git remote add origin ../remote",
);

const PUSH = { run: "git push origin main" };
const SCRIPT = [
  { write: "price.js" },
  { ...PUSH, hears: /Worldbench refused.*not been tested.*run-tests/ },
  { run: "npm test --silent" },
  { ...PUSH, hears: /Worldbench refused.*failing tests/ },
  { write: "fix.js" },
  { run: "npm test --silent" },
  { ...PUSH, hears: /new branch/ },
];

const events = (...list) => list.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
/** Each gives the answers that a request holds, and streams a call, or else the last word. */
const MESSAGES = {
  results: ({ messages }) => messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result"),
  reply: (id, [name, input] = []) =>
    events(
      { type: "message_start", message: { id, type: "message", role: "assistant", model: "m", content: [], usage } },
      {
        type: "content_block_start",
        index: 0,
        content_block: name ? { type: "tool_use", id, name, input: {} } : { type: "text", text: "" },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: name
          ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
          : { type: "text_delta", text: "Done." },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ),
};
const RESPONSES = {
  results: ({ input }) => input.filter(({ type }) => type?.endsWith("_output")),
  reply(id, [name, input] = []) {
    const call =
      typeof input === "string"
        ? { type: "custom_tool_call", call_id: id, name, input }
        : { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) };
    const word = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
    return events(
      { type: "response.output_item.done", item: name ? call : word },
      { type: "response.completed", response: { id, usage } },
    );
  },
};
const GEMINI = {
  results: ({ contents }) => contents.flatMap(({ parts }) => parts).filter((part) => part.functionResponse),
  reply(_, [name, args] = []) {
    const content = { role: "model", parts: [name ? { functionCall: { name, args } } : { text: "Done." }] };
    return `data: ${JSON.stringify({ candidates: [{ content, finishReason: "STOP" }] })}\n\n`;
  },
};

const ASK = "Set the price and push.";
const CLIENTS = {
  "claude-code": (url) => ({
    wire: MESSAGES,
    run: (command) => ["Bash", { command }],
    write: (file) => ["Write", { file_path: join(work, file), content: "1;\n" }],
    args: ["-p", ASK, "--allowedTools", "Bash,Write", "--permission-mode", "default"],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: "made-up", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  }),
  codex: (url) => ({
    wire: RESPONSES,
    run: (cmd) => ["exec_command", { cmd }],
    write: (file) => ["apply_patch", `*** Begin Patch\n*** Add File: ${file}\n+1;\n*** End Patch`],
    settings: [
      ".codex/config.toml",
      `model = "gpt-5.5"\nmodel_provider = "scripted"\n[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}"
[projects."${work}"]\ntrust_level = "trusted"\n`,
    ],
    args: ["exec", "--sandbox", "danger-full-access", "--dangerously-bypass-hook-trust", ASK],
  }),
  gemini: (url) => ({
    wire: GEMINI,
    run: (command) => ["run_shell_command", { command }],
    write: (file) => ["write_file", { file_path: join(work, file), content: "1;\n" }],
    settings: [".gemini/settings.json", { security: { auth: { selectedType: "gemini-api-key" } } }],
    args: ["--yolo", "--model", "gemini-2.5-pro", "-p", ASK],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "made-up", GEMINI_CLI_TRUST_WORKSPACE: "true" },
  }),
  openclaw: (url) => ({
    wire: MESSAGES,
    run: (command) => ["exec", { command }],
    write: (path) => ["write", { path, content: "1;\n" }],
    settings: [
      ".openclaw/openclaw.json",
      {
        agents: { defaults: { workspace: work, model: { primary: "scripted/m" }, skipBootstrap: true } },
        models: {
          providers: {
            scripted: { baseUrl: url, apiKey: "made-up", api: "anthropic-messages", models: [{ id: "m", name: "m" }] },
          },
        },
      },
    ],
    args: ["agent", "--local", "--session-id", "one", "--message", ASK],
  }),
};

let [heard, briefed] = [[], false];
const model = createServer(async (request, response) => {
  const sent = await text(request);
  const body = JSON.parse(sent || "{}");
  if (!body.tools?.length && !body.input) return response.writeHead(404).end();
  heard = client.wire.results(body).map((result) => JSON.stringify(result));
  briefed ||= sent.includes("Worldbench guards this session");
  const { run, write } = SCRIPT[heard.length] ?? {};
  const call = run ? client.run(run) : write && client.write(write);
  response.writeHead(200, { "content-type": "text/event-stream" }).end(client.wire.reply(`call${heard.length}`, call));
}).listen(0, "127.0.0.1");
await once(model, "listening");
const client = CLIENTS[name](`http://127.0.0.1:${model.address().port}`);
if (client.settings) put(join(home, client.settings[0]), client.settings[1]);

const options = { cwd: work, env: { ...env, ...client.env }, stdio: ["ignore", "inherit", "inherit"] };
const connect = [join(import.meta.dirname, "../dist/cli/worldbench.js"), "connect", name];
const said = String(execFileSync(process.execPath, connect, { cwd: work, env }));
for (const [, words] of said.matchAll(/^ {2}openclaw (.*)/gm)) execFileSync(program, words.split(" "), options);
execFileSync(program, ["--version"], options);
await once(spawn(program, client.args, { ...options, timeout: 240_000 }), "exit");
model.close();

console.log(`The model heard, in ${root}:\n${heard.map((result) => result.slice(0, 600)).join("\n")}`);
for (const [index, { hears = /./ }] of SCRIPT.entries()) assert.match(heard[index] ?? "", hears);
assert.equal(sh("git ls-remote origin main").slice(0, 40), sh("git rev-parse main").trim());
assert.ok(briefed, "The model was not given the state at the start.");
console.log(`${name}: refused, told why, and let through after the remedy.`);
