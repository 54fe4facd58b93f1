import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

const SAMPLE = join(import.meta.dirname, "../../public/examples/coding-agent/a-late-edit.jsonl");
const auditUnder = (world, ...flags) =>
  worldbench(["audit", SAMPLE, "--project", folderWith({ "world.yaml": world }), ...flags]);

it("audits by the built-in rules, unless the project has a match", async () => {
  const { code, out } = await auditUnder("skills: [{ name: plain }]", "--json");
  expect(code).toBe(1);
  expect(JSON.parse(out)).toMatchObject({
    format: "claude-code",
    tool_calls: 9,
    findings: [
      { code: "precondition-false", skill: "commit", line: 17 },
      {
        code: "precondition-false",
        skill: "push",
        episode: 1,
        line: 19,
        chain: [{ line: 10 }, { line: 15 }, { line: 19 }],
      },
      { code: "hidden-failure", skill: "run-tests", line: 6 },
    ],
  });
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

it("names the recordings that went unchecked beside those that were checked", async () => {
  const other = join(folderWith({ "a.jsonl": '{"at":0,"type":"tick"}\n' }), "a.jsonl");
  const { out } = await worldbench(["audit", SAMPLE, other]);
  expect(out).toContain("1 of 2 episodes went unchecked");
  expect(out).toContain("a.jsonl, episode 1: there are no tool calls");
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
