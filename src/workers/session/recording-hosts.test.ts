import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { claude, jsonLines } from "../../formats/recordings/recordings.testkit";
import { eventsOf } from "../../session/session.testkit";
import { type Database, openDatabase } from "../../store";
import { AuditHost } from "./audit-host";
import { ComparisonHost } from "./comparison-host";
import { LibraryHost } from "./library-host";
import { SessionHost } from "./session-host";
import { TimelineHost } from "./timeline-host";

const CODING_RULES = readFileSync(
  join(import.meta.dirname, "../../../public/examples/coding-agent/world.yaml"),
  "utf8",
);
const SHOP_RULES = "skills: [{ name: pay, match: { tool: pay }, preconditions: [approved] }]";
const OUTPUT = `2 passed in 0.1s\n${"tests/test_shop.py::test_total PASSED\n".repeat(200)}`;
const TRANSCRIPT = jsonLines(
  claude.calls(1, "a", "pytest -q | tail"),
  claude.answers(2, "a", OUTPUT),
  claude.calls(3, "b", "git push"),
  claude.answers(4, "b", "done"),
);

let database: Database;
let library: LibraryHost;
let host: SessionHost;
beforeEach(({ task }) => {
  database = openDatabase(task.id);
  [library, host] = [new LibraryHost(database), new SessionHost(database)];
});

const projectWith = async (rules: string) =>
  (await library.addProject("p", { kind: "copy" }, [{ path: "world.yaml", bytes: new TextEncoder().encode(rules) }]))
    .id;

async function openUnder(rules: string) {
  const projectId = await projectWith(rules);
  const request = { projectId, files: [{ path: "run.jsonl", blob: new Blob([TRANSCRIPT]) }] };
  const listener = { onProgress: () => undefined, projectFor: async () => projectId };
  const [session] = (await (await library.importer()).add(request, listener)).sessions;
  await host.open(session.id, false);
  return session;
}

const seqOf = async (type: string) =>
  (await eventsOf(host.opened.session)).findIndex((event) => event.type === type) + 1;
const report = () => new AuditHost(database, host).report();

async function compareWithLineAdded(line: string) {
  const { id } = await openUnder(CODING_RULES);
  const seq = await seqOf("tool_result");
  await host.forkWith(seq - 1, [{ ...(await host.storedEvent(seq)), output: OUTPUT + line }], seq);
  return new ComparisonHost(host).against(id);
}

it("shows a line that was added at the end of a long output", async () => {
  const { divergence, differences } = await compareWithLineAdded("one more line");
  expect(differences).toEqual([]);
  expect(divergence.sides).toMatchObject([
    {
      seq: await seqOf("tool_result"),
      detail: { field: "output", shared: expect.stringMatching(/PASSED\n$/), own: "" },
    },
    { seq: await seqOf("tool_result"), detail: { field: "output", own: "one more line" } },
  ]);
});

it("compares the findings that the audit lists, hidden failures included", async () => {
  const { differences } = await compareWithLineAdded("FAILED tests/test_shop.py::test_tax\n1 failed in 0.1s");
  const codes = (await report()).findings.map(({ code }) => code);
  expect(codes).toEqual(["precondition-false", "hidden-failure"]);
  expect(differences.filter(({ kind }) => kind === "finding").map(({ subject, sides }) => [subject, ...sides])).toEqual(
    [
      ["push, tests-pass: broke a rule", "never", "once"],
      ["run-tests: hidden failure", "never", "once"],
    ],
  );
});

it("labels the timeline's calls from their stored events", async () => {
  await openUnder(CODING_RULES);
  const timeline = new TimelineHost(database, host);
  await timeline.readOn();
  const window = { axis: { unit: "steps", folds: [] }, from: 0, to: 20, bucket: 0.01 };
  const pieces = await timeline.pieces({ ...window, laneIds: ["calls"] });
  expect(pieces.get("calls").at(-1).value).toMatch(/^git push/);
});

it("gives a call the changes of its result", async () => {
  await openUnder(CODING_RULES);
  const effect = await host.effectOf(await seqOf("tool_call"));
  expect(effect).toEqual(await host.effectOf(await seqOf("tool_result")));
  expect(effect.changes.map(({ key }) => key)).toContain("done:run-tests");
});

it("says that unrelated rules checked nothing, and can audit under other rules without moving the recording", async () => {
  const { id } = await openUnder(SHOP_RULES);
  const audit = new AuditHost(database, host);
  expect(await audit.report()).toMatchObject({ callCount: 2, matchedCallCount: 0, unchecked: "no-match" });
  const other = [{ path: "world.yaml", bytes: new TextEncoder().encode(CODING_RULES) }];
  await host.open(id, false, undefined, false, async () => other);
  expect(await audit.report()).toMatchObject({ findingCount: 0, matchedCallCount: 2, unchecked: undefined });
  await host.open(id, false);
  expect(await audit.report()).toMatchObject({ unchecked: "no-match" });
});
