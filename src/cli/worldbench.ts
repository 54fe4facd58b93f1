#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runCommand } from "./program";

// A search's inner loops call nothing. Inlining the code around them takes more processor time than it saves.
if (process.argv[2] === "plan") setFlagsFromString("--no-turbo-inlining --no-turbo-loop-peeling");

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The reader has seen enough, as `head` does.
  if (error.code !== "EPIPE") throw error;
});

// Setting the code, rather than exiting, lets a slow pipe drain.
process.exitCode = await runCommand(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  webRoot: fileURLToPath(new URL(/* @vite-ignore */ "../web", import.meta.url)),
});
