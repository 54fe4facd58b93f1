import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { describe, expect, test } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

const big5 = createMultibyteEncoder("big5");
const jsonOf = async (...args) => JSON.parse((await worldbench([...args, "--json"])).out);

describe("--encoding", () => {
  const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\n`;
  const report = '{"at":0,"type":"observe","key":"門","value":true}\n';
  const folder = () =>
    folderWith({
      "a/SKILL.md": big5(skill("a", "開門")),
      "b/SKILL.md": skill("b", "關門"),
      "old.jsonl": big5(report),
      "new.jsonl": report,
    });

  test("is for the files of a project that are not UTF-8", async () => {
    const { code, out } = await worldbench(["check", folder()]);
    expect([code, out]).toEqual([
      1,
      expect.stringMatching(/a\/SKILL.md:3: error: the file is not UTF-8.*\n.*--encoding/),
    ]);
    const { skills } = await jsonOf("check", folder(), "--encoding", "Big5");
    expect(skills.map(({ description }) => description)).toEqual(["開門", "關門"]);
  });

  test("is for a session too", async () => {
    const root = folder();
    const { code, err } = await worldbench(["state", root, join(root, "old.jsonl")]);
    expect([code, err]).toEqual([2, expect.stringMatching(/old.jsonl: line 1: the file is not UTF-8.*--encoding/)]);
    for (const log of ["old.jsonl", "new.jsonl"])
      expect((await jsonOf("state", root, join(root, log), "--encoding", "big5")).active_states).toEqual(["門"]);
  });

  test("is for an audit's rules and its recordings", async () => {
    const root = folderWith({
      "rules/world.yaml": big5("skills: [{ name: 付款, match: { tool: 付 }, preconditions: [核准] }]\n"),
      "run.jsonl": big5('{"at":0,"type":"tool_call","call":"1","tool":"付","args":{}}\n'),
    });
    const audit = ["audit", join(root, "run.jsonl"), "--project", join(root, "rules")];
    expect(await worldbench(audit)).toMatchObject({ code: 2, err: expect.stringMatching(/not UTF-8/) });
    expect((await jsonOf(...audit, "--encoding", "big5")).findings).toMatchObject([
      { skill: "付款", message: expect.stringContaining("核准") },
    ]);
  });

  test("is for scenarios", async () => {
    const root = folderWith({
      "world.yaml": big5("goal: [開]\nskills: [{ name: 開門, postconditions: [開] }]\n"),
      "door.scenario.yaml": big5("name: 早上\n"),
    });
    const { code, out, err } = await worldbench(["test", root]);
    expect([code === 0, out + err]).toEqual([false, expect.stringMatching(/not UTF-8/)]);
    expect(await jsonOf("test", root, "--encoding", "big5")).toMatchObject({
      passed: 1,
      scenarios: [{ name: "早上" }],
    });
  });

  test("refuses a name that it does not know", async () => {
    const { code, err } = await worldbench(["check", folder(), "--encoding", "klingon"]);
    expect([code, err]).toEqual([2, expect.stringContaining("klingon is not an encoding")]);
  });
});

describe("--episode", () => {
  const episode = (tool) => ({
    messages: [
      { role: "user", content: "Go" },
      { role: "assistant", tool_calls: [{ id: "1", type: "function", function: { name: tool, arguments: "{}" } }] },
      { role: "tool", tool_call_id: "1", content: "ok" },
    ],
  });
  function paths() {
    const root = folderWith({
      "world.yaml": "goal: [ran.b]\nskills:\n  - { name: b, match: { tool: b }, postconditions: [ran.b] }\n",
      "runs.jsonl": `${JSON.stringify(episode("a"))}\n${JSON.stringify(episode("b"))}\n`,
    });
    return [root, join(root, "runs.jsonl")];
  }

  test.each(["state", "next", "plan", "context"])("%s says which it used", async (command) => {
    const { out, err } = await worldbench([command, ...paths()]);
    expect(out + err).toMatch(/2 episodes, and only the first was used.*\n.*--episode/);
    expect(await jsonOf(command, ...paths())).toMatchObject({ episode: 1, episodes: 2 });
    expect(await jsonOf(command, ...paths(), "--episode", "2")).toMatchObject({ episode: 2, episodes: 2 });
  });

  test("chooses one, of those that there are", async () => {
    expect((await jsonOf("state", ...paths())).active_states).toEqual([]);
    expect((await jsonOf("state", ...paths(), "--episode", "2")).active_states).toEqual(["ran.b"]);
    const { code, err } = await worldbench(["state", ...paths(), "--episode", "3"]);
    expect([code, err]).toEqual([2, expect.stringContaining("has 2 episodes")]);
  });
});

test("any number of dangling links is one finding", async () => {
  const root = folderWith({});
  for (let index = 0; index < 213; index++) {
    mkdirSync(join(root, `s${index}`));
    symlinkSync("../gone.md", join(root, `s${index}/SKILL.md`));
  }
  expect((await jsonOf("check", root)).diagnostics).toMatchObject([
    { severity: "error", file: "s0/SKILL.md", message: expect.stringMatching(/link leads to nothing.* \d+ more$/) },
  ]);
});
