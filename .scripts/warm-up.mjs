// Runs the built command on examples, and keeps the code that V8 compiled for it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [built] = process.argv.slice(2);
const { loadChunk, saveCodeCache } = await import(pathToFileURL(join(built, "code-cache.js")));
const { runCommand } = loadChunk(join(built, "program.js"));
const example = (name) => join(import.meta.dirname, "../public/examples", name);

const CALLS = [
  ["plan", example("whole-home"), "--json"],
  ["plan", example("bug-fixing")],
  ["next", example("bug-fixing")],
  ["state", example("home-robot"), example("home-robot/a-morning.events.jsonl")],
];

for (const call of CALLS) {
  let errors = "";
  const exitCode = await runCommand(call, { out: () => undefined, err: (text) => (errors += text) });
  if (exitCode === 2) throw new Error(`worldbench ${call.join(" ")} failed: ${errors}`);
}

const { runHook } = loadChunk(join(built, "hook.js"));
const state = mkdtempSync(join(tmpdir(), "worldbench-"));
const called = (tool_name, tool_input, stdout) =>
  ["PreToolUse", "PostToolUse"].map((hook_event_name) => ({
    hook_event_name,
    tool_name,
    tool_input,
    tool_response: { stdout },
  }));
const HOOKS = [
  { hook_event_name: "SessionStart" },
  { hook_event_name: "UserPromptSubmit", prompt: "Fix it." },
  ...called("Edit", { file_path: "a.py", old_string: "a", new_string: "b" }, ""),
  ...called("Bash", { command: 'git add -A && git commit -m "a" && git push' }, ""),
  ...called("Bash", { command: "cd a; pytest -q 2>&1 | tail -3 && git push" }, "4 passed in 1s"),
];
for (const event of HOOKS) {
  const read = async () => JSON.stringify({ session_id: "s", ...event });
  await runHook(["claude-code", "--state", state], { read, out: () => undefined, err: console.error });
}
rmSync(state, { recursive: true });
saveCodeCache();
