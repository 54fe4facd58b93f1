import "fake-indexeddb/auto";
import codingAgent from "virtual:example/coding-agent";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Auditor, whyUnchecked } from "../../analysis";
import { readProject, readSharedLog, writeEventLog } from "../../formats";
import { Fold } from "../../session";
import { openDatabase } from "../../store";
import { withSecretsMasked } from "../../world/redaction/masked-log";
import { withoutText } from "../../world/redaction/without-text";
import { ExportHost } from "./export-host";
import { LibraryHost } from "./library-host";
import { SessionHost } from "./session-host";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const filesOf = (texts) => texts.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
const WORLD = `
audit: [hidden-failure, repeated-failure]
facts:
  "seen:*.env": { owners: [nobody] }
  "seen:README.md": { initial: true }
  version: { type: text }
skills:
  - { name: read, match: { tool: Read }, postconditions: ["seen:{path}"] }
  - { name: write, match: { tool: Write }, preconditions: ["seen:{path}"] }
  - { name: test, match: { tool: Bash, runs: "^make test", fails_if: "FAIL" } }
  - { name: leak, match: { tool: Bash, args: { command: "ghp_" } }, preconditions: [version >= 2] }
  - { name: login, match: { tool: Bash, args: { command: "${TOKEN}" } }, preconditions: [allowed] }
`;
const files = filesOf([["world.yaml", WORLD]]);
const project = readProject(files);

const ran = (tool, args, output = "", outcome = "succeeded") => [
  { type: "tool_call", call: "c", tool, args },
  { type: "tool_result", call: "c", output, outcome },
];
const timed = (steps) => steps.flat().map((event, at) => ({ at, ...event }));
const reread = (log) => readSharedLog(new TextEncoder().encode(log)).value;

function audited(project, events) {
  const auditor = new Auditor(project, false);
  new Fold(project, auditor).read(events);
  return auditor;
}
const findingsOf = (project, events) =>
  audited(project, events)
    .findings()
    .map(({ code, severity, skill, seq, chain }) => [code, severity, skill, seq, chain.map(({ seq }) => seq)]);

test("findings are the same without text, and with secrets masked", () => {
  const path = fc.constantFrom("/home/a.go", "README.md", "a.env", `${"x/".repeat(55)}${TOKEN}`);
  const command = fc.constantFrom(
    "make test | tail",
    "grep a b",
    `ls ${"a".repeat(300)}; grep a b`,
    `curl ${TOKEN}`,
    "ls",
  );
  const output = fc.constantFrom("", `FAIL ${"x ".repeat(70)}${TOKEN}`, "FAIL 2", "command timed out");
  const step = fc.oneof(
    fc.tuple(fc.constantFrom("Read", "Write"), path).map(([tool, path]) => ran(tool, { path })),
    fc
      .tuple(command, output, fc.constantFrom("succeeded", "failed", "refused"), fc.constantFrom(1, 3))
      .map(([command, output, outcome, times]) =>
        Array(times)
          .fill(ran("Bash", { command }, output, outcome))
          .flat(),
      ),
    fc.constantFrom(
      { type: "observe", key: "seen:/home/a.go" },
      { type: "observe", key: "seen:a.env" },
      { type: "observe", key: "version", value: "2.10" },
    ),
  );
  const codes = new Set();
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 8 }).map(timed), (events) => {
    const findings = findingsOf(project, events);
    for (const [code] of findings) codes.add(code);
    const bare = reread(writeEventLog(events.map(withoutText(project))));
    const masked = writeEventLog(withSecretsMasked(project, events).events);
    expect(findingsOf(project, bare)).toEqual(findings);
    expect(findingsOf(project, bare.map(withoutText(project)))).toEqual(findings);
    expect(findingsOf(project, reread(masked))).toEqual(findings);
    expect(masked).not.toContain("ghp_");
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
  expect([...codes].sort()).toEqual([
    "hidden-failure",
    "precondition-false",
    "precondition-unknown",
    "repeated-failure",
  ]);
});

test("under other rules, a call without its text is unchecked and gives no finding", () => {
  const failing = ran("Bash", { command: "go test" }, "FAIL", "failed");
  const bare = timed([failing, failing, failing, ran("Write", { path: "a.go" })]).map(withoutText(project));
  const auditor = audited(readProject(filesOf(codingAgent)), bare);
  expect([auditor.findings(), auditor.coverage.textlessCalls]).toEqual([[], 4]);
  expect(audited(project, bare).coverage.textlessCalls).toBe(0);
});

test("a log whose outputs were emptied, with no digests, is not called checked", () => {
  const said = { type: "message", role: "user", text: "" };
  const causeOf = (events) => whyUnchecked(project, audited(project, events).coverage);
  const emptied = timed([said, ran("Bash", { command: "make test | tail" })]);
  expect([causeOf(emptied), causeOf(emptied.map(withoutText(project)))]).toEqual(["no-outputs", "no-outputs"]);
  const whole = timed([{ ...said, text: "Go" }, ran("Bash", { command: "make test | tail" })]);
  expect([causeOf(whole), causeOf(whole.map(withoutText(project)))]).toEqual([undefined, undefined]);
});

test("an export without text that is already in someone's hands keeps its findings", () => {
  const log = [
    '{"at":0,"type":"tool_call","call":"call-1","tool":"Bash","args":{},"call_digest":{"rules":"4ykgs04lt5ny","matches":[{"skill":"test","step":0,"exit":"piped"}],"print":"print-1","textless":true}}',
    '{"at":1,"type":"tool_result","call":"call-1","output":"","outcome":"succeeded","call_digest":{"rules":"4ykgs04lt5ny","print":"print-2","failures":[{"skill":"test","line":"(text left out)"}]}}',
  ];
  expect(findingsOf(project, reread(log.join("\n")))).toMatchObject([
    ["hidden-failure", "warning", "test", 1, expect.anything()],
  ]);
});

async function exporterOf(name, events) {
  const database = openDatabase(name);
  const library = new LibraryHost(database);
  const { id } = await library.addProject("p", { kind: "copy" }, files);
  const sessions = new SessionHost(database);
  await sessions.open((await library.addSession(id, "s", events)).id, false);
  return new ExportHost(sessions);
}

test("a secret is masked in the files, the names and the log alike, unless the user leaves it in", async ({ task }) => {
  const events = timed([
    ran("Bash", { command: `curl ${TOKEN}` }),
    ran("Bash", { command: "A_PASSWORD=hunter2024 x" }),
  ]);
  const exporter = await exporterOf(task.id, events);
  for (const session of ["whole", "without-text"]) {
    const written = await exporter.write({ session, files, texts: { name: `use ${TOKEN}` } });
    const log = await written.log.text();
    expect(written.secrets[0]).toMatchObject({ kind: "GitHub token", place: { path: "world.yaml", line: 12 } });
    expect(new TextDecoder().decode(written.files[0].bytes)).toBe(WORLD.replace(TOKEN, "MASKED_SECRET_1"));
    expect(written.texts).toEqual({ name: "use MASKED_SECRET_1" });
    expect(log).not.toMatch(/ghp_|hunter/);
    expect(findingsOf(readProject(written.files), reread(log))).toEqual(findingsOf(project, events));
  }
  const chosen = await (await exporter.write({ session: "whole", unmasked: ["hunter2024"] })).log.text();
  expect([chosen.includes("hunter2024"), chosen.includes(TOKEN)]).toEqual([true, false]);
});

test("a log with no secret is exported as it is", async ({ task }) => {
  const events = timed([ran("Bash", { command: "make test" }, "FAIL")]);
  const { log, secrets } = await (await exporterOf(task.id, events)).write({ session: "whole" });
  expect([await log.text(), secrets]).toEqual([writeEventLog(events), []]);
});
