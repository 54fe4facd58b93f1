// An audit under ten rules against one under none, and its time for an episode as the recording grows.
import { AuditRun } from "../../src/cli/audit-run";
import { readProject } from "../../src/formats";
import { RULES, recordingOf } from "./audit-load";

const MOST_COST_OF_RULES = 3;
/** Growth is linear while an episode takes no longer, give or take noise. */
const MOST_SLOWDOWN = 1.5;
const SIZES = [1000, 10_000];
const ROUNDS = 3;

const projectOf = (text: string) => readProject([{ path: "world.yaml", bytes: new TextEncoder().encode(text) }]);
const [none, ten] = [projectOf("version: 2"), projectOf(RULES)];
if (ten.diagnostics.length > 0) throw new Error(ten.diagnostics[0].message);

/** From the recording's bytes to its findings. Processor time is disturbed less by other work than the wall clock. */
async function measure(project, bytes: Uint8Array) {
  const run = new AuditRun(project);
  async function* chunks() {
    yield bytes;
  }
  globalThis.gc();
  const before = process.cpuUsage();
  await run.read({ files: [{ path: "episodes.json", size: bytes.length, chunks }], isNamed: true }, {});
  const { user, system } = process.cpuUsage(before);
  return { microseconds: (user + system) / run.episodes.length, findings: run.found.length };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

const recordings = SIZES.map(recordingOf);
for (const project of [none, ten, ten]) await measure(project, recordings[0]);
// The cases take turns, so that a machine that slows down slows them all.
const rounds = Array.from({ length: ROUNDS }, () => []);
for (const round of rounds) {
  for (const bytes of recordings) round.push({ none: await measure(none, bytes), ten: await measure(ten, bytes) });
}
const rows = SIZES.map((episodes, size) => {
  const typical = (of, digits = 0) => Number(median(rounds.map(of)).toFixed(digits));
  return {
    episodes,
    findings: rounds[0][size].ten.findings,
    "no rules µs": typical((round) => round[size].none.microseconds),
    "ten rules µs": typical((round) => round[size].ten.microseconds),
    "time against no rules": typical((round) => round[size].ten.microseconds / round[size].none.microseconds, 2),
    "time against 1,000 episodes": typical((round) => round[size].ten.microseconds / round[0].ten.microseconds, 2),
  };
});
console.log(`Audit: processor time for an episode, median of ${ROUNDS}`);
console.table(rows);
const isMet = (row) =>
  row["time against no rules"] <= MOST_COST_OF_RULES && row["time against 1,000 episodes"] <= MOST_SLOWDOWN;
if (!rows.every(isMet)) {
  console.error(`Wanted: at most ${MOST_COST_OF_RULES} times no rules, and ${MOST_SLOWDOWN} times 1,000 episodes.`);
  process.exitCode = 1;
}
