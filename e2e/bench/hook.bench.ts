// A whole `worldbench hook`, against a Node that does nothing, after ten events and after 10,000.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { WorldEvent } from "../../src/model";
import { openGuardedLog } from "../../src/node/state-folder";

const ROUNDS = 25;
const EDITED_LINES = 30;
const [MOST_AGAINST_NODE, MOST_GROWTH] = [2, 1.2];
const COMMAND = join(import.meta.dirname, "../../dist/cli/worldbench.js");
const PROJECT = join(import.meta.dirname, "../../public/examples/coding-agent");
const state = mkdtempSync(join(tmpdir(), "worldbench-"));
// The first turns off the command's code cache, and the second slows every start of Node.
const env = { ...process.env, NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined };

/** Real code, since the built-in rules measure each changed line. */
const CODE = readFileSync(import.meta.filename, "utf8").split("\n");
const [old_string, new_string] = [0, EDITED_LINES / 2].map((from) => CODE.slice(from, from + EDITED_LINES).join("\n"));
const EDIT = { tool_name: "Edit", tool_input: { file_path: "/shop/till.ts", old_string, new_string } };
const bash = (command: string): object => ({ tool_name: "Bash", tool_input: { command } });
const TESTS = bash("cd shop && pytest -q 2>&1 | tail -3");
const BUILD = bash("npm run build 2>&1 | tail -30");
/** In this order, they leave the session as they found it. */
const HOOKS: [name: string, event: string, fields: object][] = [
  ["an edit", "PreToolUse", EDIT],
  ["its result", "PostToolUse", { ...EDIT, tool_response: {} }],
  ["a build", "PreToolUse", BUILD],
  ["what it printed", "PostToolUse", { ...BUILD, tool_response: { stdout: old_string } }],
  ["a refused push", "PreToolUse", bash("git push")],
  ["a test run", "PreToolUse", TESTS],
  ["its output", "PostToolUse", { ...TESTS, tool_response: { stdout: "tests/test_till.py ....\n\n4 passed in 0.2s" } }],
];

function timed(args: string[], input = "", prints = /^$/): number {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, input, encoding: "utf8" });
  if (status !== 0 || !prints.test(stdout)) throw new Error(`${input}: ${stdout}${stderr}`);
  return performance.now() - start;
}

const history = (count: number): WorldEvent[] =>
  Array.from({ length: count }, (_, index): WorldEvent => {
    const [at, call] = [Date.now() - count + index, `old${index >> 1}`];
    if (index % 2 === 1) return { at, type: "tool_result", call, outcome: "succeeded", output: "4 passed in 0.2s" };
    return { at, type: "tool_call", call, tool: "Bash", args: { command: `pytest -q test_${index}.py` } };
  });

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] as number;
const rounded = (figure: number): number => Number(figure.toFixed(2));
/** Within each round, since the machine's speed may change between rounds. */
const medianRatio = (times: number[], others: number[]): number =>
  rounded(median(times.map((time, round) => time / (others[round] as number))));

try {
  for (const project of [undefined, PROJECT]) {
    const args = [COMMAND, "hook", "claude-code", "--state", state, ...(project ? ["--project", project] : [])];
    const hook = (id: string, hook_event_name: string, fields: object, prints?: RegExp): number =>
      timed(args, JSON.stringify({ session_id: id, hook_event_name, ...fields }), prints);
    const start = async (id: string, events: number): Promise<void> => {
      await openGuardedLog({ state, project }, { client: "claude-code", id }).append(0, history(events));
      hook(id, "Stop", {});
    };
    await start("long", 10_000);
    const times = HOOKS.map(() => ({ bare: [] as number[], short: [] as number[], long: [] as number[] }));
    for (let round = 0; round < ROUNDS; round++) {
      await start(`short${round}`, 10);
      for (const [index, [name, event, fields]] of HOOKS.entries()) {
        const prints = name.includes("refused") ? /not been tested/ : undefined;
        const call = { ...fields, tool_use_id: `${round}.${event === "PostToolUse" ? index - 1 : index}` };
        times[index].bare.push(timed(["-e", "0"]));
        times[index].short.push(hook(`short${round}`, event, call, prints));
        times[index].long.push(hook("long", event, call, prints));
      }
    }
    const rows = times.map(({ bare, short, long }, index) => ({
      hook: `${project ? "--project" : "built-in"}: ${HOOKS[index][0]}`,
      "node -e 0, ms": rounded(median(bare)),
      "hook, ms": rounded(median(short)),
      "against node": medianRatio(short, bare),
      "10,000 events against ten": medianRatio(long, short),
    }));
    console.log(`Hook: medians of ${ROUNDS}. Targets: ${MOST_AGAINST_NODE} and ${MOST_GROWTH}`);
    console.table(rows);
    if (rows.some((row) => row["against node"] > MOST_AGAINST_NODE || row["10,000 events against ten"] > MOST_GROWTH))
      process.exitCode = 1;
  }
} finally {
  rmSync(state, { recursive: true });
}
