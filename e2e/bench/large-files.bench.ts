// The command on files near the limits, each against a bare program that does the least with the same file.
// WORLDBENCH_SCALE=0.1 makes the files a tenth of the size, and leaves out the one that is over a limit.
import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeKeys, writeLongTable, writeWideTable, writeWorld } from "./large-files";

const scale = Number(process.env.WORLDBENCH_SCALE ?? 1);
const folder = mkdtempSync(join(tmpdir(), "worldbench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const inFolder = (name: string): string => join(folder, name);

const [METER, EMPTY] = [inFolder("meter.cjs"), inFolder("empty")];
writeFileSync(METER, 'process.on("exit", () => require("fs").writeSync(3, JSON.stringify(process.resourceUsage())));');
mkdirSync(EMPTY);
writeFileSync(join(EMPTY, "world.yaml"), "version: 1\n");

/** The processor time of all of a process's threads, and the most memory that it held. */
function measure(args: string[], exitCode = 0): { seconds: number; mb: number } {
  const answer = openSync(inFolder("answer"), "w");
  const { status, output } = spawnSync(process.execPath, ["--max-old-space-size=4096", "-r", METER, ...args], {
    stdio: ["ignore", answer, "pipe", "pipe"],
  });
  closeSync(answer);
  if (status !== exitCode) throw new Error(`${args.join(" ")} exited with ${status}: ${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(String(output[3]));
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, mb: (maxRSS * 1024) / 1e6 };
}

const TEXT = 'require("fs").readFileSync(process.argv[1], "utf8")';
const BARE_YAML = `require("yaml").parse(${TEXT}, { uniqueKeys: false })`;
const BARE_LOG = `const events = ${TEXT}.trimEnd().split("\\n").map((line) => JSON.parse(line));
  console.log(JSON.stringify(Object.fromEntries(events.map((event) => [event.key, event])), null, 2))`;
const BARE_CSV = `require("papaparse").parse(${TEXT}, { delimiter: ",", step() {} })`;

const CASES = [
  { name: "world.yaml", write: writeWorld, command: ["check"], bare: BARE_YAML },
  { name: "keys.jsonl", write: writeKeys, command: ["state", EMPTY], bare: BARE_LOG },
  { name: "long.csv", write: writeLongTable, command: ["audit"], bare: BARE_CSV },
  ...(scale < 1 ? [] : [{ name: "wide.csv", write: writeWideTable, command: ["audit"], bare: BARE_CSV, exitCode: 2 }]),
];

const rounded = (figure: number): number => Number(figure.toPrecision(3));

const rows = CASES.map(({ name, write, command, bare, exitCode }) => {
  const path = inFolder(name);
  write(path, scale);
  const fileMb = statSync(path).size / 1e6;
  const ours = measure(["dist/cli/worldbench.js", ...command, path, "--json"], exitCode);
  const baseline = measure(["--eval", bare, path]);
  rmSync(path);
  return {
    case: `${command[0]} ${name}`,
    "file MB": rounded(fileMb),
    "processor s": rounded(ours.seconds),
    "time / bare": rounded(ours.seconds / baseline.seconds),
    "peak MB": rounded(ours.mb),
    "memory / bare": rounded(ours.mb / baseline.mb),
  };
});
console.table(rows);
