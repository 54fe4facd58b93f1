import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../cli.testkit";
import { connect, disconnect } from "./connect";

const SCRIPT = "/opt/my tools/worldbench.js";
const FILE = ".gemini/settings.json";
const THEIRS = '{ "hooks": [{ "type": "command", "command": "lint" }] }';
const connectIn = (folder, client, options = {}) =>
  connect(client, folder, SCRIPT, { state: folderWith({}), ...options });

test.each([
  "{}",
  '{"a":1.50,"b":"\\u00e9 é"}',
  '\uFEFF{\r\n\t"a": 1 // why\r\n}\r\n',
  '// top\n{\n    "a": [1,],\n    /* last */\n}',
  '{\n  "hooks": {},\n  "a": 1\n}\n',
  "{ // nothing yet\n}\n",
  `{\n  "hooks": {\n    "BeforeTool": [\n      ${THEIRS} // mine\n    ],\n    "AfterTool": [],\n    "Other": [${THEIRS}]\n  }\n}\n`,
])("%j is connected once, and given back byte for byte", async (before) => {
  const folder = folderWith({ [FILE]: before });
  const state = folderWith({});
  const read = () => readFileSync(join(folder, FILE), "utf8");
  await connectIn(folder, "gemini", { state, watch: true });
  expect((await connectIn(folder, "gemini", { state })).join("\n")).toMatch(/^-.*--watch.*\n\+.*\|\| exit 2/m);
  const connected = read();
  const errors = [];
  const { hooks } = parse(connected.trim(), errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  expect(hooks.BeforeTool.at(-1).hooks[0].command).toContain(`'${SCRIPT}' hook gemini`);
  expect(connected.match(/hook gemini/g)).toHaveLength(5);
  expect(/[^\r]\n/.test(connected)).toBe(!before.includes("\r"));
  expect((await connectIn(folder, "gemini", { state }))[0]).toContain("already connected");
  expect(read()).toBe(connected);
  disconnect("gemini", folder);
  expect(disconnect("gemini", folder)).toEqual(["Gemini CLI is not connected in this folder."]);
  expect(read()).toBe(before);
});

test.each(["claude-code", "codex", "gemini", "openclaw"])(
  "%s leaves nothing behind in an empty folder",
  async (client) => {
    const folder = folderWith({});
    await connectIn(folder, client);
    expect(readdirSync(folder)).toHaveLength(1);
    disconnect(client, folder);
    expect(readdirSync(folder)).toEqual([]);
  },
);

test("Claude Code is told to stop a call whose hook fails, unless it only watches", async () => {
  const [folder, state] = [folderWith({}), folderWith({})];
  const read = () => readFileSync(join(folder, ".claude/settings.local.json"), "utf8");
  const blocking = () =>
    Object.entries(JSON.parse(read()).hooks).flatMap(([event, [{ hooks }]]) =>
      hooks[0].onFailure === "block" ? event : [],
    );
  await connectIn(folder, "claude-code", { state });
  const guarding = read();
  expect(blocking()).toEqual(["PreToolUse"]);
  await connectIn(folder, "claude-code", { state, watch: true });
  expect(blocking()).toEqual([]);
  await connectIn(folder, "claude-code", { state });
  expect(read()).toBe(guarding);
});

test.each([
  ["codex", ".codex/hooks.json", ["PreToolUse"]],
  ["gemini", FILE, ["BeforeTool"]],
  ["claude-code", ".claude/settings.local.json", []],
])("on Windows, %s stops a call whose hook fails in a way that its shell can read", async (client, file, events) => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const folder = folderWith({});
  await connectIn(folder, client);
  const text = readFileSync(join(folder, file), "utf8");
  const inPowerShell = Object.entries(JSON.parse(text).hooks).flatMap(([event, [{ hooks }]]) =>
    hooks[0].command.endsWith("; if (-not $?) { exit 2 }") ? event : [],
  );
  expect(inPowerShell).toEqual(events);
  expect(text).not.toContain("||");
  disconnect(client, folder);
  expect(readdirSync(folder)).toEqual([]);
});

test("a hook that shares a group with ours stays", () => {
  const text = (ours) => `{"hooks":{"BeforeTool":[{"hooks":[${ours}{"command":"lint"}]}]}}`;
  const folder = folderWith({ [FILE]: text('{"command":"npx worldbench hook gemini"},') });
  disconnect("gemini", folder);
  expect(readFileSync(join(folder, FILE), "utf8")).toBe(text(""));
});

test.each([
  ['{\n"a": }', {}, `${FILE}:2: not valid JSON: value expected`],
  ['{"hooks": []}', {}, "hooks must be an object"],
  ["{}", { project: "none" }, "cannot read the project"],
])("%j with %j is left alone, with the cause", async (before, options, cause) => {
  const folder = folderWith({ [FILE]: before });
  await expect(connectIn(folder, "gemini", options)).rejects.toThrow(cause);
  expect(readFileSync(join(folder, FILE), "utf8")).toBe(before);
});
