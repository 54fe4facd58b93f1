#!/usr/bin/env node
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { loadChunk } from "./code-cache";

/** A search's inner loops call nothing. Optimising the code around them takes more processor time than it saves. */
const SEARCH_FLAGS = [
  "--no-turbo-inlining",
  "--no-turbo-loop-peeling",
  // Later versions have a quicker compiler for such code, and complain of this flag.
  ...(process.version.startsWith("v20.") ? ["--interrupt-budget=600000"] : []),
].join(" ");

const { runCommand } = loadChunk(join(__dirname, "program.js")) as typeof import("./program");

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The reader has seen enough, as `head` does.
  if (error.code !== "EPIPE") throw error;
});

void runCommand(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  webRoot: join(__dirname, "../web"),
  // V8 refuses cached code once a flag has changed, so this waits until all is loaded.
  beforeSearch: () => setFlagsFromString(SEARCH_FLAGS),
}).then((exitCode) => {
  // Setting the code, rather than exiting, lets a slow pipe drain.
  process.exitCode = exitCode;
});
