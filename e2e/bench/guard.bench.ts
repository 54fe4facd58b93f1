// The built library's `check`, against a `JSON.parse` of the call that it judges.
import { loadProject, openSession, readProject } from "../../dist/library/node.js";

const MOST_AGAINST_PARSE = 100;
/** Processor time takes in V8's compiler, which needs about a second for the code that reads a script. */
const WARM_UP_ROUNDS = 10;
const ROUNDS = 7;
const ROUND_MS = 150;

const DESK = `
version: 2
facts:
  "order:*": { type: record, valid_for: 1h }
skills:
  - { name: look-up, match: { tool: get_order }, postconditions: [{ set: "order:{id}", to: output }] }
  - name: refund
    match: { tool: refund }
    preconditions: [{ rule: 'args.amount <= fact("order:*", args.id).paid', say: "{amount} is more than was paid." }]
  - { name: upload, match: { tool: upload }, postconditions: [uploaded] }
  - { name: analyse, match: { tool: analyse }, preconditions: [uploaded], postconditions: [parsed] }
  - { name: report, match: { tool: report }, preconditions: [parsed] }
`;
const desk = await openSession(await readProject({ "world.yaml": DESK }));
await desk.run({ tool: "get_order", args: { id: "A1" } }, () => ({ paid: 40 }));
const coding = await openSession(await loadProject("public/examples/coding-agent"));
await coding.run({ tool: "Edit", args: { file_path: "/app/till.py", old_string: "a", new_string: "b" } }, () => "");

const refund = (id: string, amount: number) => () => ({ tool: "refund", args: { id, amount } });
const on = (tool: string) => () => ({ tool, args: { file: "resume.pdf" } });
/** A script is remembered once it has been parsed, so each of these is one that has not been seen. */
const bash = (script: string) => (count: number) => ({
  tool: "Bash",
  args: { command: script.replace("N", `${count}`) },
});

const CASES = [
  ["tool, no rule", true, desk, on("read")],
  ["tool, allowed", true, desk, refund("A1", 20)],
  ["tool, refused by a rule", false, desk, refund("A1", 60)],
  ["tool, refused: look it up", false, desk, refund("B2", 20)],
  ["tool, refused: one step", false, desk, on("analyse")],
  ["tool, refused: a plan", false, desk, on("report")],
  ["script, no rule", true, coding, bash("ls -la src/N")],
  ["script, allowed", true, coding, bash("pytest -q tests/N && git push")],
  ["script, refused", false, coding, bash("git push origin fix-N")],
  ["script, refused in a list", false, coding, bash("pytest -q tests/N; git push")],
] as const;

/** Processor time for one, which other work disturbs less than the wall clock. */
async function microseconds(count: number, batch: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  for (let batches = 1; ; batches++) {
    await batch();
    const { user, system } = process.cpuUsage(before);
    if (user + system >= ROUND_MS * 1000) return (user + system) / batches / count;
  }
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

const rows = [];
for (const [call, allowed, session, make] of CASES) {
  const calls = Array.from({ length: 500 }, (_, count) => make(count));
  const texts = calls.map((each) => JSON.stringify(each));
  const checkAll = async () => {
    for (const each of calls)
      if ((await session.check(each)).allowed !== allowed) throw new Error(`${call}: wrong verdict`);
  };
  const parseAll = () => {
    for (const text of texts) JSON.parse(text);
  };
  const rounds = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const times = {
      check: await microseconds(calls.length, checkAll),
      parse: await microseconds(texts.length, parseAll),
    };
    if (round >= 0) rounds.push(times);
  }
  const typical = (of, digits: number) => Number(median(rounds.map(of)).toFixed(digits));
  rows.push({
    call,
    "check µs": typical(({ check }) => check, 1),
    "parse µs": typical(({ parse }) => parse, 2),
    "time against parse": typical(({ check, parse }) => check / parse, 0),
  });
}
console.log(`Guard: processor time for a verdict, median of ${ROUNDS}`);
console.table(rows);
const over = rows.filter((row) => row["time against parse"] > MOST_AGAINST_PARSE);
if (over.length > 0) {
  console.error(
    `Wanted: at most ${MOST_AGAINST_PARSE} times JSON.parse. Over it: ${over.map(({ call }) => call).join("; ")}.`,
  );
  process.exitCode = 1;
}
