import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { HOSTILE_FILES, HOSTILE_LOG, HOSTILE_TEXTS } from "../formats/hostile.testkit";
import { folderWith, worldbench } from "./cli.testkit";

vi.setConfig({ testTimeout: 60_000 });
const hostileFolder = () => folderWith({ ...HOSTILE_FILES, "log.jsonl": HOSTILE_LOG });

test.each([
  ["check PROJECT", 0],
  ["state PROJECT LOG", 0],
  ["next PROJECT LOG", 0],
  ["plan PROJECT", 0],
  ["audit LOG --project PROJECT", 1],
  ["context PROJECT LOG", 0],
  ["test PROJECT", 1],
])("%s sends the terminal no control character", async (line, exit) => {
  const folder = hostileFolder();
  const args = line.split(" ").map((word) => ({ PROJECT: folder, LOG: join(folder, "log.jsonl") })[word] ?? word);
  const [text, json] = [await worldbench(args), await worldbench([...args, "--json"])];
  expect([text.code, text.err]).toEqual([exit, ""]);
  expect(JSON.stringify(JSON.parse(json.out))).toMatch(/exe\.txt|long/);
  expect((text.out + json.out).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202E]/u);
});

test("JSON gives every name back, and __proto__ is counted like any other", async () => {
  const folder = hostileFolder();
  const log = join(folder, "log.jsonl");
  const ask = async (...args) => JSON.parse((await worldbench([...args, "--json"])).out);
  expect((await ask("plan", folder)).steps.map(({ skill }) => skill)).toEqual(HOSTILE_TEXTS);
  expect(Object.keys((await ask("audit", log)).calls_by_tool).sort()).toEqual(HOSTILE_TEXTS.toSorted());
  expect(Object.keys((await ask("state", folder, log)).facts)).toContain("__proto__");
});

test("a JUnit report has only its own tags", async () => {
  const folder = hostileFolder();
  await worldbench(["test", folder, "--junit", join(folder, "report.xml")]);
  const report = readFileSync(join(folder, "report.xml"), "utf8");
  expect(report).toContain("&lt;script&gt;");
  expect(report.match(/<\w+/g)).toEqual(["<testsuites", "<testsuite", "<testcase", "<failure"]);
  expect(report.replaceAll("\n", "")).not.toMatch(/\p{Cc}|\]\]>/u);
});
