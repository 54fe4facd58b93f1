import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

const KEY = `sk-ant-api03-${"aB3dE6gH9".repeat(10)}xyzAA`;

function chat(...calls: [tool: string, args: object][]): string {
  const messages = calls.flatMap(([name, args], index) => [
    { role: "assistant", tool_calls: [{ id: `c${index}`, function: { name, arguments: JSON.stringify(args) } }] },
    { role: "tool", tool_call_id: `c${index}`, content: "ok" },
  ]);
  return JSON.stringify([{ role: "user", content: "Cancel it." }, ...messages]);
}

const kept = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, id) => [
      `kept/${id}.json`,
      chat(["get_order", { id }], ["cancel_order", { id }]),
    ]),
  );
const episodes = () =>
  folderWith({
    ...kept(9),
    "rash.json": chat(["cancel_order", { id: 77, key: KEY }]),
    "package.json": '{"name": "x"}',
  });

test("a folder gives each rule with its exceptions, as text and as JSON, without secrets", async () => {
  const folder = episodes();
  const { code, out, err } = await worldbench(["learn", folder]);
  expect(code).toBe(0);
  expect(out).toContain("1. cancel_order follows get_order of the same id: 9 of 10 times");
  expect(out).toContain(`${join(folder, "rash.json")}:1: episode 1: no earlier get_order of this id`);
  expect(err).toContain("package.json:1: warning: not learned from");
  const json = (await worldbench(["learn", folder, "--json"])).out;
  expect(JSON.parse(json)).toMatchObject({
    episodes: 10,
    skills: [
      { name: "cancel-order", calls: 10 },
      { name: "get-order", calls: 9 },
    ],
    rules: [{ before: "get_order", after: "cancel_order", argument: "id", held: 9, broken: 1 }],
  });
  expect(out + json).not.toContain(KEY);
});

test("--yaml prints a project under which the audit finds the same", async () => {
  const [folder, project] = [episodes(), folderWith({})];
  writeFileSync(join(project, "world.yaml"), (await worldbench(["learn", folder, "--yaml"])).out);
  expect((await worldbench(["check", project])).code).toBe(0);
  const { rules } = JSON.parse((await worldbench(["audit", folder, "--project", project, "--json"])).out);
  expect(rules).toEqual([{ skill: "cancel-order", rule: "after-get-order", checked: 10, broken: 1, unknown: 0 }]);
});

test("too little evidence is said, and what is no recording is an error", async () => {
  expect(await worldbench(["learn", folderWith(kept(2))])).toMatchObject({
    code: 0,
    out: expect.stringContaining("Too little evidence"),
  });
  const other = folderWith({ "package.json": '{"name": "x"}' });
  expect(await worldbench(["learn", other])).toMatchObject({
    code: 2,
    err: expect.stringContaining("no file there is a recording"),
  });
});
