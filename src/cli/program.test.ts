import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

const WORLD = `goal: [delivered]
facts:
  door: { values: [open, closed], valid_for: 30s }
skills:
  - { name: look, observes: [door], cost: low }
  - { name: deliver, preconditions: [door == open], postconditions: [delivered] }
triggers:
  - { name: lost, when: [STALE door], wake: camera }
`;
const LOG = `{"at":1000,"type":"observe","key":"door","value":"open","confidence":0.9}
{"at":2000,"type":"observe","key":"door","value":"ajar"}
{"at":60000,"type":"observe","key":"lit"}
`;

/** `.` and `./x` in the command line stand for a fresh project folder. */
async function run(commandLine: string, files: Record<string, string> = {}) {
  const folder = folderWith({ "world.yaml": WORLD, "log.jsonl": LOG, ...files });
  const result = await worldbench(
    commandLine.split(" ").map((word) => (word.startsWith(".") ? join(folder, word) : word)),
  );
  return { ...result, json: commandLine.includes("--json") && result.out ? JSON.parse(result.out) : undefined };
}

describe("check", () => {
  test("lists the sound skills beside the errors", async () => {
    const { code, json } = await run("check . --json", { "a/SKILL.md": "---\nname: a\n" });
    expect(code).toBe(1);
    expect(json.skills[1]).toEqual({
      name: "deliver",
      description: "",
      tokens: 1,
      path: "world.yaml",
      preconditions: ["door == open"],
      postconditions: ["delivered"],
      cost: "medium",
      idempotent: false,
    });
    expect(json.diagnostics).toMatchObject([{ file: "a/SKILL.md", line: 1, code: "unclosed-header" }]);
  });

  test("takes one file, and keeps escapes out of the terminal", async () => {
    const { code, out } = await run("check ./SKILL.md", { "SKILL.md": '---\nname: "a\\e[2J\\nb"\n---\n' });
    expect(code).toBe(0);
    expect(out).toContain("a\\u001b[2J\\u000ab");
    expect(out).toContain("1 skill (1 with no contract yet)");
  });

  test("follows links once, and survives loops", async () => {
    const folder = folderWith({ "own/a/SKILL.md": "---\nname: a\n---\n", "node_modules/c/SKILL.md": "" });
    symlinkSync(folderWith({ "SKILL.md": "---\nname: b\n---\n" }), join(folder, "shared"));
    for (const [name, target] of Object.entries({ alias: "own", "own/loop": "..", up: "..", self: "self" })) {
      symlinkSync(target, join(folder, name));
    }
    const { code, out } = await worldbench(["check", folder, "--json"]);
    expect(code).toBe(0);
    expect(JSON.parse(out).skills).toMatchObject([{ path: "own/a/SKILL.md" }, { path: "shared/SKILL.md" }]);
  });
});

describe("state", () => {
  test("reports beliefs, refusals and firings", async () => {
    expect((await run("state . ./log.jsonl --json")).json).toMatchObject({
      facts: { door: { status: "stale" }, delivered: { value: false }, lit: { value: true } },
      active_states: ["lit"],
      rejected: [{ seq: 2, reason: "bad-value" }],
      fired: [{ trigger: "lost", at: 31_000 }],
    });
  });

  test.each([
    ["--seq 0", "unknown"],
    ["--seq 1", "known"],
    ["--at 999", "unknown"],
    ["--at 30999", "known"],
    ["--seq 1 --at 1970-01-01T00:00:31Z", "stale"],
  ])("with %s the door is %s", async (flags, status) => {
    expect((await run(`state . ./log.jsonl --json ${flags}`)).json.facts.door.status).toBe(status);
  });

  test("stops and numbers correctly in a log of many chunks", async () => {
    const lines = Array.from({ length: 6000 }, (_, at) => ({
      at,
      type: "observe",
      key: at === 3000 ? "door" : "n",
      value: at,
    }));
    const files = { "log.jsonl": lines.map((line) => JSON.stringify(line)).join("\n") };
    for (const flag of ["--seq 4001", "--at 4000"]) {
      const { json } = await run(`state . ./log.jsonl --json ${flag}`, files);
      expect(json).toMatchObject({ facts: { n: { value: 4000 } }, rejected: [{ seq: 3001 }] });
    }
  });

  test("is a table for people", async () => {
    expect((await run("state . ./log.jsonl --seq 1")).out).toMatch(/^door +open +known +90% +100% +closed 10%$/m);
  });
});

test("next says why a skill must wait", async () => {
  const { json } = await run("next . --json");
  expect(json).toEqual({
    recommended: "look",
    args: {},
    wait_ms: 0,
    candidates: ["look"],
    actions: [{ skill: "look", args: {} }],
    blocked: [{ skill: "deliver", missing: ["door == open"], say: [] }],
  });
  expect((await run("next . ./log.jsonl")).out).toContain("needs door == open, but door is stale");
  expect((await run("next . ./log.jsonl --goal lit")).out).toContain("the goal holds");
});

test("plan gives the steps, or what is missing", async () => {
  expect(await run("plan . --json")).toMatchObject({
    code: 0,
    json: { status: "solved", cost: 3, steps: [{ skill: "look", assumes: ["door == open"] }, { skill: "deliver" }] },
  });
  expect(await run("plan . --goal delivered --goal paid")).toMatchObject({
    code: 1,
    out: expect.stringContaining("Missing:\n  paid"),
  });
  const ruled = `version: 2\ngoal: [{ rule: 'fact("paid") == 1' }]\nskills: [{ name: idle }]`;
  expect((await run("plan .", { "world.yaml": ruled })).out).toContain('Missing:\n  fact("paid") == 1');
});

test("errors in the input go to standard error when the answer has no place for them", async () => {
  const { code, json, err } = await run("next . --json", { "a/SKILL.md": "---\n" });
  expect([code, json.recommended]).toEqual([0, "look"]);
  expect(err).toContain("a/SKILL.md:1: error");
});

test.each([
  ["chek .", "Did you mean check?"],
  ["./nowhere", "is neither a command nor a folder"],
  ["--follow", "needs a recording"],
  [". .", "one folder"],
  ["check", "missing required argument"],
  ["check . .", "too many arguments"],
  ["check ./nowhere --json", "no such file"],
  ["check ./log.jsonl", "is not a project"],
  ["state . ./nowhere", "no such file"],
  ["state . ./world.yaml", "not an event log"],
  ["state . ./log.jsonl --seq 4", "has 3 events"],
  ["state . ./log.jsonl --at noon", "not a time"],
  ["plan . --goal a,b", 'holds ","'],
  ["plan . --budget 5", "not a duration"],
  ["plan ./empty", "no goal"],
  ["next ./newer", "version 3"],
  ["--port 70000", "65535"],
])("%s exits with 2", async (commandLine, words) => {
  const result = await run(commandLine, { "empty/world.yaml": "", "newer/world.yaml": "version: 3" });
  expect(result).toMatchObject({ code: 2, out: "", err: expect.stringContaining(words) });
});
