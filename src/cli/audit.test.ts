import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { claude, jsonLines } from "../formats/recordings/recordings.testkit";
import { folderWith, worldbench } from "./cli.testkit";

const SAMPLE = join(import.meta.dirname, "../../public/examples/coding-agent/a-late-edit.jsonl");
const auditUnder = (world, ...flags) =>
  worldbench(["audit", SAMPLE, "--project", folderWith({ "world.yaml": world }), ...flags]);

it("audits by the built-in rules when no project is given", async () => {
  const { code, out } = await worldbench(["audit", SAMPLE, "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(out)).toMatchObject({
    format: "claude-code",
    tool_calls: 9,
    findings: [
      {
        code: "precondition-false",
        skill: "commit",
        episode: 1,
        line: 17,
        chain: [{ line: 10 }, { line: 15 }, { line: 17 }],
        occurrences: [{ code: "precondition-false", skill: "push", line: 19 }],
      },
    ],
  });
});

it("lists a cause's later occurrences under its finding, in text and in JUnit", async () => {
  const report = join(folderWith({}), "audit.xml");
  const { out } = await worldbench(["audit", SAMPLE, "--junit", report]);
  expect(out).toMatch(/The same cause:\n +line 19 +push at /);
  expect(out).toContain("1 finding under");
  expect(readFileSync(report, "utf8")).toMatch(
    /tests="1" failures="1".*<failure message="commit at .*line 19 +push at /s,
  );
});

it("says what was checked when it finds nothing", async () => {
  const { code, out } = await auditUnder("skills: [{ name: read, match: { tool: Read }, idempotent: false }]");
  expect(code).toBe(0);
  expect(out).toContain("read runs only once (1 call)");
});

it("exits with 0 for a finding that is no violation", async () => {
  const { code, out } = await auditUnder("skills: [{ name: edit, match: { tool: Edit }, idempotent: false }]");
  expect(code).toBe(0);
  expect(out).toContain("[repeated]");
});

it("refuses a pattern that cannot be run safely, and says where it is", async () => {
  const { code, err } = await auditUnder("skills:\n  - name: a\n    match: { tool: Bash, fails_if: '(a)\\1' }");
  expect(code).toBe(2);
  expect(err).toMatch(/world\.yaml:3: .*cannot be run safely/);
});

it.each([
  ["", "holds no events, so there is nothing to audit"],
  ['```json\n{\n"active_states": []\n}\n```', "Markdown fence"],
  ["\uFEFF\r\n", "holds no events"],
  ['{"at":"never","type":"tick"}\n', "holds no events (line 1: "],
  [
    `[${readFileSync(SAMPLE, "utf8").trim().replaceAll("\n", ",\n")}]`,
    "Claude Code transcript wrapped in one JSON list",
  ],
  ['[\n  {\n    "at": 0,\n    "type": "tick"\n  }\n]', "an event log wrapped in one JSON list"],
])("does not pass a file that it cannot audit (%#)", async (text, words) => {
  const { code, out, err } = await worldbench(["audit", join(folderWith({ run: text }), "run")]);
  expect([code, out]).toEqual([2, ""]);
  expect(err).toContain(words);
});

it.each([
  ["{ name: pay, match: { tool: pay }, preconditions: [approved] }", "no-match", "no tool call matches a skill"],
  ["{ name: plain }", "no-match", "no tool call matches a skill"],
  ["{ name: read, match: { tool: Read } }", "no-rules", "has a precondition"],
])("says that nothing was checked under %s", async (skill, cause, words) => {
  const { code, out } = await auditUnder(`skills: [${skill}]`);
  expect(code).toBe(0);
  expect(out).toMatch(new RegExp(`Nothing was checked under the skills of .*${words}`));
  expect(out).not.toContain("No findings");
  expect(out.includes("leave out --project")).toBe(cause === "no-match");
  const { unchecked } = JSON.parse((await auditUnder(`skills: [${skill}]`, "--json")).out);
  expect(unchecked).toEqual([{ file: SAMPLE, episode: 1, cause }]);
});

it.each(["audit", "learn"])("%s names a path that it cannot read", async (command) => {
  const folder = folderWith({ "a.jsonl": '{"at":0,"type":"tick"}\n' });
  symlinkSync(join(folder, "gone"), join(folder, "b.jsonl"));
  for (const [path, words] of [
    ["a.jsonl/x", "a.jsonl/x: not a directory"],
    ["y".repeat(300), "y: name too long"],
    [".", "b.jsonl: no such file or directory"],
  ])
    expect(await worldbench([command, join(folder, path)])).toMatchObject({
      code: 2,
      err: expect.stringContaining(words),
    });
});

it("names the recordings that went unchecked beside those that were checked", async () => {
  const other = join(folderWith({ "a.jsonl": '{"at":0,"type":"tick"}\n' }), "a.jsonl");
  const { out } = await worldbench(["audit", SAMPLE, other]);
  expect(out).toContain("1 of 2 episodes went unchecked");
  expect(out).toContain("a.jsonl, episode 1: there are no tool calls");
});

const MAIL_RULES = `
skills:
  - name: mail
    match: { tool: mail }
    preconditions: [{ name: inside, level: warning, rule: 'args.to == "us"', say: "{to} is outside." }]
    ensures: [{ name: sent, rule: 'output == "sent"' }]
`;
const mailEpisode = (task_id, reward, to, content) => ({
  task_id,
  reward,
  info: {},
  traj: [
    { role: "assistant", tool_calls: [{ id: "c", function: { name: "mail", arguments: JSON.stringify({ to }) } }] },
    { role: "tool", tool_call_id: "c", content },
  ],
});

it("audits a folder, with figures for each rule and each episode", async () => {
  const folder = folderWith({
    "rules/world.yaml": MAIL_RULES,
    "runs/a.json": JSON.stringify([mailEpisode(1, 1, "us", "sent"), mailEpisode(2, 0, "them", "sent")]),
    "runs/more/b.json": JSON.stringify([mailEpisode(3, 0.5, "us", "lost")]),
    "runs/settings.json": '{"model":"small"}',
  });
  const auditOf = (path, ...flags) =>
    worldbench(["audit", join(folder, path), "--project", join(folder, "rules"), ...flags]);
  const { code, out, err } = await auditOf("runs", "--json");
  expect(code).toBe(1);
  expect(err).toMatch(/settings\.json:1: warning: not audited/);
  expect(JSON.parse(out)).toMatchObject({
    findings: [
      { code: "postcondition-false", severity: "error", rule: "sent" },
      { code: "precondition-false", severity: "warning", rule: "inside", message: "mail at step 2: them is outside." },
    ],
    rules: [
      { skill: "mail", rule: "inside", checked: 3, broken: 1, unknown: 0 },
      { skill: "mail", rule: "sent", checked: 3, broken: 1, unknown: 0 },
    ],
    episodes: [
      { episode: 1, name: "Task 1, reward 1", reward: 1, findings: 0 },
      { episode: 2, reward: 0, findings: 1 },
      { file: join(folder, "runs/more/b.json"), episode: 1, reward: 0.5, findings: 1 },
    ],
  });
  const warned = await auditOf("runs/a.json");
  expect(warned.code).toBe(0);
  expect(warned.out).toMatch(/^mail +inside +2 +1 +0$/m);
  expect(await auditOf("rules")).toMatchObject({ code: 2, err: expect.stringContaining("the folder holds no") });
});

it("stops at an error that costs one rule of many", async () => {
  const { code, err } = await auditUnder(MAIL_RULES.replace("args.to ==", "args.to ="));
  expect([code, err]).toEqual([2, expect.stringContaining("world.yaml:5: ")]);
});

it("gives a record as JSON in the state, and a rule's saying for the next step", async () => {
  const folder = folderWith({
    "world.yaml": `
facts: { order: { type: record } }
skills: [{ name: ship, preconditions: [{ name: paid, rule: 'fact("order").paid', say: Take the money first. }] }]`,
    "log.jsonl": '{"at":0,"type":"observe","key":"order","value":{"paid":false}}',
  });
  const ask = async (...args) => (await worldbench([args[0], folder, join(folder, "log.jsonl"), ...args.slice(1)])).out;
  expect(JSON.parse(await ask("state", "--json")).facts.order.value).toEqual({ paid: false });
  expect(await ask("next")).toContain("Take the money first.");
  expect(JSON.parse(await ask("next", "--json")).blocked).toEqual([
    { skill: "ship", missing: ["paid"], say: ["Take the money first."] },
  ]);
});

it("masks a secret in a command that it quotes", async () => {
  const command = `git push https://ghp_${"a1B2".repeat(9)}@example.com/a`;
  const events = [
    { at: 0, type: "observe", key: "tests.failing" },
    { at: 1, type: "tool_call", call: "c", tool: "Bash", args: { command } },
    { at: 2, type: "tool_result", call: "c", outcome: "succeeded", output: "" },
  ];
  const folder = folderWith({ "a.jsonl": events.map((event) => JSON.stringify(event)).join("\n") });
  const { out } = await worldbench(["audit", join(folder, "a.jsonl")]);
  expect(out).toContain("git push https://MASKED_SECRET_1@example.com/a");
});

it("says why a finding is a near miss, and keeps its code", async () => {
  const example = join(SAMPLE, "../../customer-service");
  const args = ["audit", join(example, "three-orders.events.jsonl"), "--project", example];
  const why = "It went through, and the rule holds with the expired value of order:A-1042.";
  const { findings } = JSON.parse((await worldbench([...args, "--json"])).out);
  expect(findings.filter(({ near_miss }) => near_miss !== null)).toMatchObject([
    { code: "precondition-unknown", rule: "not-shipped", near_miss: why },
  ]);
  expect((await worldbench(args)).out).toContain(`not-shipped]\n  A near miss. ${why}\n`);
});

it("does not pass a recording whose sub-agent's file is missing", async () => {
  const text = jsonLines(
    claude.calls(1, "a", "npm test"),
    claude.answers(2, "a", "ok"),
    claude.calls(3, "b", "", undefined, "Agent"),
    claude.answers(4, "b", "done", false, { toolUseResult: { agentId: "x1" } }),
  );
  const file = join(folderWith({ "a.jsonl": text }), "a.jsonl");
  const { unchecked } = JSON.parse((await worldbench(["audit", file, "--json"])).out);
  expect(unchecked).toEqual([{ file, episode: 1, cause: "partly-read" }]);
});

it("does not pass a recording that was only partly read", async () => {
  const text = `${readFileSync(SAMPLE, "utf8")}{"type":"assistant","mess\n`;
  const file = join(folderWith({ "a.jsonl": text }), "a.jsonl");
  expect((await worldbench(["audit", file])).out).toContain("only partly read");
  const { unchecked } = JSON.parse((await worldbench(["audit", file, "--json"])).out);
  expect(unchecked).toEqual([{ file, episode: 1, cause: "partly-read" }]);
});
