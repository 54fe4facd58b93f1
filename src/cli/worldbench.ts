#!/usr/bin/env node
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { loadChunk, loadHook } from "./code-cache";

/** A search's inner loops call nothing. Optimising the code around them takes more processor time than it saves. */
const SEARCH_FLAGS = [
  "--no-turbo-inlining",
  "--no-turbo-loop-peeling",
  // Later versions have a quicker compiler for such code, and complain of this flag.
  ...(process.version.startsWith("v20.") ? ["--interrupt-budget=600000"] : []),
].join(" ");

function runProgram(args: string[]): Promise<number> {
  const { runCommand } = loadChunk(join(__dirname, "program.js")) as typeof import("./program");
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // The reader has seen enough, as `head` does.
    if (error.code !== "EPIPE") throw error;
  });
  return runCommand(args, {
    out: (text) => process.stdout.write(text),
    drained: async () => process.stdout.writableNeedDrain && new Promise((done) => process.stdout.write("", done)),
    err: (text) => process.stderr.write(text),
    webRoot: join(__dirname, "../web"),
    // V8 refuses cached code once a flag has changed, so this waits until all is loaded.
    beforeSearch: () => setFlagsFromString(SEARCH_FLAGS),
  });
}

/** A hook runs on each of an agent's calls, so it does without the program, and does not wait for Node to tidy up. */
async function runHook(args: string[]): Promise<void> {
  process.exit(await (loadHook(join(__dirname, "hook.js")) as typeof import("./hook")).runHook(args));
}

const args = process.argv.slice(2);
if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) void runHook(args.slice(1));
else {
  void runProgram(args).then((exitCode) => {
    // Setting the code, rather than exiting, lets a slow pipe drain.
    process.exitCode = exitCode;
  });
}
