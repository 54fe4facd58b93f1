// Runs the built command on examples, and keeps the code that V8 compiled for it.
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
saveCodeCache();
