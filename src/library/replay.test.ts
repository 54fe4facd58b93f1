// The guard and the audit are one engine: a guarded session's log gives every verdict again.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { Auditor } from "../analysis/audit/auditor";
import { parseEvent } from "../formats";
import { judgeCall } from "../guard";
import { describeRefusal, manualClock, openSession, readProject } from "../node";
import { Fold } from "../session";
import { objectionsToCall } from "../world";
import { projectOfText } from "../world/shop.testkit";

const RULES = `
version: 2
facts:
  "order:*": { type: record, valid_for: 10s }
  tested: { valid_for: 20s, fusion: latest }
machines:
  shop: { initial: open, states: { open: { after: { 25s: shut } }, shut: { after: { 5s: open } } } }
skills:
  - { name: edit, match: { tool: Bash, runs: ^sed }, postconditions: [NOT tested] }
  - { name: test, match: { tool: Bash, runs: ^pytest }, postconditions: [tested], on_failure: [NOT tested] }
  - { name: push, match: { tool: Bash, runs: ^git push }, preconditions: [tested] }
  - { name: look-up, match: { tool: get }, postconditions: [{ set: "order:{id}", to: output }] }
  - name: refund
    match: { tool: refund }
    idempotent: false
    preconditions: [shop == open, { name: paid, rule: 'args.amount <= fact("order:*", args.id).paid' }]
`;
const project = projectOfText(RULES);
const handle = await readProject({ "world.yaml": RULES });
const folder = mkdtempSync(join(tmpdir(), "worldbench-"));
afterAll(() => rmSync(folder, { recursive: true }));

const id = fc.constantFrom("A", "B");
const command = fc.constantFrom("pytest", "git push", "sed -i s/a/b/ f");
const link = fc.tuple(fc.constantFrom(" && ", " && ", "; ", " || ", " | tail && "), command);
const script = fc.tuple(command, fc.array(link, { maxLength: 2 })).map((parts) => parts.flat(2).join(""));
const action = fc.oneof(
  script.map((text) => ({ tool: "Bash", args: { command: text } })),
  fc.record({ tool: fc.constant("get"), args: fc.record({ id }) }),
  fc.record({ tool: fc.constant("refund"), args: fc.record({ id, amount: fc.constantFrom(10, 10, 90) }) }),
);
const move = fc.oneof(
  { weight: 8, arbitrary: fc.record({ action, fails: fc.constantFrom(false, false, true), lasts: fc.nat(2) }) },
  { weight: 2, arbitrary: fc.record({ wait: fc.constantFrom(1, 5000, 10_000, 20_000) }) },
  { weight: 1, arbitrary: fc.constant({ reopen: true }) },
);

/** Gives what `check` said before each call, and whether `run` then let it through. */
async function play(moves, log, watch) {
  const clock = manualClock(1000);
  const open = async () => openSession(handle, { log, clock, watch });
  let session = await open();
  const given = [];
  let running = [];
  const endThose = async (isDue) => {
    for (const call of running.filter(isDue)) await call.end();
    running = running.filter((call) => !isDue(call));
  };
  for (const [index, { action, fails, lasts, wait, reopen }] of moves.entries()) {
    if (wait) await clock.advance(wait);
    if (reopen) {
      // Calls that are under way never get their results, as after a crash.
      running = [];
      session = await open();
    }
    if (!action) continue;
    // A second refund would wait for the first.
    await endThose((call) => call.until < index || (call.tool === "refund" && action.tool === "refund"));
    const verdict = await session.check(action);
    const hasRun = await new Promise((began) => {
      const perform = () =>
        new Promise((resolve, reject) => {
          const end = () => {
            if (fails) reject(new Error("failed"));
            else resolve({ paid: 50 });
            return ended;
          };
          running.push({ tool: action.tool, until: index + lasts, end });
          began(true);
        });
      const ended = session.run(action, perform).then(
        () => began(false),
        () => undefined,
      );
    });
    expect(hasRun).toBe(verdict.allowed || watch);
    given.push(verdict);
  }
  await endThose(() => true);
  return given;
}

it("a replay gives every call its verdict, and the audit agrees", async () => {
  const seen = new Map();
  const count = (kind) => seen.set(kind, (seen.get(kind) ?? 0) + 1);
  let runs = 0;
  const property = fc.asyncProperty(
    fc.array(move, { minLength: 12, maxLength: 30 }),
    fc.boolean(),
    async (moves, watch) => {
      const log = join(folder, `${++runs}.jsonl`);
      const given = await play([{ action: { tool: "ls" }, lasts: 0 }, ...moves], log, watch);
      const events = readFileSync(log, "utf8")
        .trim()
        .split("\n")
        .map((line) => parseEvent(JSON.parse(line)).value);
      const fold = new Fold(project, new Auditor(project, true), events[0].at);
      const calls = [];
      for (const event of events) {
        if (event.type === "tool_call") {
          const verdict = await judgeCall(project, fold.world, event);
          const objections = objectionsToCall(project, fold.world, event);
          calls.push({
            event,
            seq: fold.position + 1,
            verdict,
            skills: objections.map(({ action }) => action.skill.name),
          });
        }
        fold.read([event]);
      }
      expect(calls.map(({ verdict }) => verdict)).toEqual(given);

      const findings = fold.projection.findings();
      for (const { event, seq, verdict, skills } of calls) {
        const own = events.filter(({ call }) => call === event.call);
        const logged = own.find(({ source }) => source === "guard");
        expect(logged?.output ?? logged?.text ?? "").toBe(describeRefusal(verdict));
        const found = findings.filter((finding) => finding.seq === seq);
        const { command } = event.args;
        const hasSucceeded = own.at(-1).outcome === "succeeded";
        // The audit knows how a script ended. It holds nothing against a push that never happened, or that was lucky, and
        // it may be left in doubt by a script that failed.
        const isSettledByResult =
          command !== undefined && !(hasSucceeded && (command === "git push" || verdict.allowed));
        if (!isSettledByResult)
          expect([...new Set(found.map(({ skill }) => skill))], JSON.stringify(own)).toEqual(skills);
        if (verdict.allowed) expect(found.filter(({ code }) => code !== "precondition-unknown")).toEqual([]);
        count(`${event.tool} ${verdict.allowed} ${isSettledByResult}`);
      }
    },
  );
  await fc.assert(property, { seed: 19, numRuns: 100, endOnFailure: true });
  for (const kind of [
    "refund true false",
    "refund false false",
    "Bash true true",
    "Bash false true",
    "Bash false false",
    "Bash true false",
  ])
    expect(seen.get(kind), kind).toBeGreaterThan(3);
});
