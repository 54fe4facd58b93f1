import "fake-indexeddb/auto";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeEventLog } from "../formats";
import { openDatabase } from "../store";
import { AuditHost } from "../workers/session/audit-host";
import { LibraryHost } from "../workers/session/library-host";
import { SessionHost } from "../workers/session/session-host";
import { reduce } from "../world";
import { SHOP_RULES, said, shopLogs } from "../world/shop.testkit";
import { folderWith, worldbench } from "./cli.testkit";

/** Long enough to end a chunk, so that seeks start from snapshots and read from the store. */
const FILLER = Array.from({ length: 1000 }, () => ({ ...said("system", "…"), at: 0 }));

async function openInPage(log: string, name: string) {
  const database = openDatabase(name);
  const [library, host] = [new LibraryHost(database), new SessionHost(database)];
  const files = [{ path: "world.yaml", bytes: new TextEncoder().encode(SHOP_RULES) }];
  const { id: projectId } = await library.addProject("p", { kind: "copy" }, files);
  const request = { projectId, files: [{ path: "log.jsonl", blob: new Blob([log]) }] };
  const { sessions } = await (await library.importer()).add(request, {
    onProgress: () => undefined,
    projectFor: async () => projectId,
  });
  await host.open(sessions[0].id, false);
  return { report: await new AuditHost(database, host).report(), session: host.opened.session };
}

/** Seeks to just before each event, last first, and judges that one event in the world that it finds. */
async function verdictsBySeeking(session, events) {
  const verdicts = [];
  for (let position = events.length - 1; position >= 0; position--) {
    if (events[position].role === "system") continue;
    const world = await session.worldAt({ position, time: session.index.clockAt(position) });
    const note = ({ kind, callSeq, skill, rule = null, code }) =>
      kind === "call-check" && verdicts.push(`${callSeq} ${skill} ${rule} ${code}`);
    reduce(session.project, world, [await session.eventAt(position + 1)], { note });
  }
  return verdicts.sort();
}

test("the page, the command and a seek give the same verdicts", { timeout: 120_000 }, async () => {
  let [runs, compared] = [0, 0];
  const property = fc.asyncProperty(shopLogs, fc.nat(40), async (steps, cut) => {
    const events = runs % 5 === 0 ? steps.toSpliced(cut, 0, ...FILLER) : steps;
    const log = writeEventLog(events);
    const folder = folderWith({ "rules/world.yaml": SHOP_RULES, "log.jsonl": log });
    const { out } = await worldbench([
      "audit",
      join(folder, "log.jsonl"),
      "--project",
      join(folder, "rules"),
      "--json",
    ]);
    const command = JSON.parse(out);
    const { report, session } = await openInPage(log, `same-verdicts-${runs++}`);

    const told = ({ code, severity, skill = null, rule = null, message }) => [code, severity, skill, rule, message];
    // The page audits no log that is only observations and goals.
    if (report.unchecked !== "no-calls") expect(report.findings.map(told)).toEqual(command.findings.map(told));
    expect(report.rules.map((row) => ({ ...row, rule: row.rule ?? null }))).toEqual(command.rules);
    expect(report.unchecked).toBe(command.unchecked[0]?.cause);

    const verdicts = command.findings
      .filter(({ code }) => code !== "goal-unmet" && code !== "repeated-failure")
      .map(({ line, skill, rule, code }) => `${line} ${skill} ${rule} ${code}`);
    expect(await verdictsBySeeking(session, events)).toEqual(verdicts.sort());
    compared += verdicts.length;
  });
  await fc.assert(property, { seed: 8, numRuns: 20 });
  expect(compared).toBeGreaterThan(60);
});
