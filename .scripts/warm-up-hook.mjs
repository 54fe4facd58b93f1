// Runs the built hook on a short session, and keeps the code that V8 compiled for it.
// It is run twice. The second run finds the project parsed, so its caches hold only what every hook needs.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [built, state, run] = process.argv.slice(2);
const { ignoreCodeCache, loadHook, saveCodeCache } = await import(pathToFileURL(join(built, "code-cache.js")));
ignoreCodeCache();
const { runHook } = loadHook(join(built, "hook.js"));

const called = (tool_name, tool_input, stdout) =>
  ["PreToolUse", "PostToolUse"].map((name) => ({
    hook_event_name: name,
    tool_name,
    tool_input,
    tool_response: { stdout },
  }));
const EVENTS = [
  ...(run === "first" ? [{ hook_event_name: "SessionStart" }] : []),
  { hook_event_name: "UserPromptSubmit", prompt: "Fix it." },
  ...called("Edit", { file_path: "a.py", old_string: "a", new_string: "b" }, ""),
  ...called("Bash", { command: 'git add -A && git commit -m "a" && git push' }, ""),
  ...called("Bash", { command: "cd a; pytest -q 2>&1 | tail -3 && git push" }, "4 passed in 1s"),
];

const refund = { order_id: "1", sku: "a", amount: 9 };
const EVENTS_ABOUT_RECORDS = [
  ...called("refund_item", refund, ""),
  ...called("get_order", { order_id: "1" }, JSON.stringify({ items: [{ sku: "a", price: 5 }] })),
  ...called("refund_item", refund, ""),
];
const example = (name) => ["--project", join(import.meta.dirname, "../public/examples", name)];

for (const [project, events] of [
  [[], EVENTS],
  [example("coding-agent"), EVENTS],
  [example("customer-service"), EVENTS_ABOUT_RECORDS],
]) {
  for (const event of events) {
    const read = async () => JSON.stringify({ session_id: run, ...event });
    await runHook(["claude-code", "--state", state, ...project], { read, out: () => undefined, err: console.error });
  }
}
saveCodeCache();
