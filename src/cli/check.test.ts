import { expect, test } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

test("a broken layout is a warning, with its line", async () => {
  const folder = folderWith({ ".worldbench/layout.json": '{\n  "version": 1,\n<<<<<<< HEAD\n}' });
  const { code, out } = await worldbench(["check", folder]);
  expect(code).toBe(0);
  expect(out).toContain(".worldbench/layout.json:3: warning: this is not valid JSON [bad-layout]");
});
