import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "../accessible";
import { COMMAND } from "../browser";
import { editor, openFile } from "../editing";
import { button, expect, expectWorkspace, test, workspace } from "../workbench";

const RULES = `version: 2
facts:
  checked: { valid_for: 12s }
  reviewed: { initial: false }
skills:
  - { name: check, match: { tool: Bash, runs: ^make check }, postconditions: [checked] }
  - { name: review, match: { tool: Bash, runs: ^make review }, postconditions: [reviewed] }
  - name: deploy
    match: { tool: Bash, runs: ^make deploy }
    preconditions: [checked]
  - name: clean
    match: { tool: Bash, runs: ^make clean }
`;
const EDITED = `${RULES.replace("    preconditions: [checked]\n", "")}    preconditions: [reviewed]\n`;

const guarded = (page: Page) => page.getByRole("region", { name: "Guarded" });
const rows = (page: Page) => guarded(page).getByRole("listitem");
const entries = (page: Page) => page.getByRole("list", { name: "Conversation" }).locator(".entry");
const following = (page: Page) => page.getByRole("region", { name: "Following" });
const edits = (page: Page) => page.getByRole("region", { name: "Edited rules" });
const fact = (page: Page, key: string) => page.locator(`[data-fact-row="${key}"]`);
const sessionIn = (page: Page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("session");

test.slow();

function projectFolder(): string {
  const folder = test.info().outputPath("rules");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "world.yaml"), RULES);
  return folder;
}

/** One session of Claude Code, as its hooks see it. */
function agent(session_id: string, ...options: string[]) {
  let count = 0;
  const hook = (hook_event_name: string, fields: object): string => {
    const input = JSON.stringify({ session_id, hook_event_name, cwd: "/home/ada/shop", ...fields });
    const run = spawnSync(process.execPath, [COMMAND, "hook", "claude-code", ...options], { input, encoding: "utf8" });
    expect([run.status, run.stderr]).toEqual([0, ""]);
    return run.stdout;
  };
  return {
    hear: (prompt: string) => hook("UserPromptSubmit", { prompt }),
    run(command: string): "ran" | "refused" {
      const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: `c${++count}` };
      if (hook("PreToolUse", call).includes('"deny"')) return "refused";
      hook("PostToolUse", { ...call, tool_response: { stdout: "done" } });
      return "ran";
    },
  };
}

test("a guarded agent is watched, and obeys an edit that was first tried on its past", async ({ page, worldbench }) => {
  const [project, state] = [projectFolder(), test.info().outputPath("state")];
  const server = await worldbench(project, "--state", state);
  await page.goto(server.url);
  await expect(button(page, "Project: rules")).toBeVisible();
  await workspace(page, "Debug");

  // The command on screen is all that it takes.
  const connect = guarded(page).locator("code");
  await expect(connect).toContainText(`connect claude-code --project ${project} --state ${state}`);
  expect(existsSync(state)).toBe(false);
  const cwd = test.info().outputPath("shop");
  mkdirSync(cwd);
  expect(spawnSync(await connect.textContent(), { cwd, shell: true }).status).toBe(0);
  expect(readFileSync(join(cwd, ".claude/settings.local.json"), "utf8")).toContain(`--project ${project}`);

  const options = ["--project", project, "--state", state];
  const first = agent("first", ...options);
  first.hear("Ship the new checkout.");
  await expect(entries(page)).toContainText(["Ship the new checkout."]);
  await expect(rows(page)).toHaveText([/Ship the new checkout.*Live, Claude Code/]);
  expect(first.run("make deploy")).toBe("refused");
  await expect(entries(page).last()).toContainText(/Refused by the guard.*deploy needs checked/s);
  await expect(page.locator("[data-lane=refused]")).toBeVisible();
  expect([first.run("make check"), first.run("make deploy"), first.run("make clean")]).toEqual(["ran", "ran", "ran"]);
  await expect(fact(page, "checked")).toHaveAttribute("data-look", "true");
  await expect(fact(page, "checked")).toHaveAttribute("data-look", "stale");
  await expectAccessible(page, ".sessions-column");

  // A killed hook's half line, a reload, a second tab and a new server lose nothing, and make no second session.
  const id = sessionIn(page);
  const folder = join(state, readdirSync(state)[0]);
  const log = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".events.jsonl")),
  );
  appendFileSync(log, '{"at":1,"type":"tool_ca');
  await page.reload();
  await expect(following(page)).toContainText("Following a guarded session");
  first.hear("Once more.");
  await expect(entries(page).last()).toContainText("Once more.");
  server.stop();
  await expect(following(page)).toContainText("The worldbench command has stopped");
  first.hear("Unwatched.");
  const other = await page.context().newPage();
  await other.goto((await worldbench(project, "--state", state, "--port", new URL(server.url).port)).url);
  await expect(entries(other).last()).toContainText("Unwatched.");
  first.hear("In both.");
  for (const tab of [other, page]) {
    await expect(entries(tab).last()).toContainText("In both.");
    await expect(following(tab)).toContainText("Following a guarded session");
    expect(sessionIn(tab)).toBe(id);
  }
  await other.close();
  const logged = readFileSync(log, "utf8");
  await expect(page.getByRole("slider").last()).toHaveAttribute("max", String(logged.trim().split("\n").length));

  // Acting forks.
  await fact(page, "reviewed").getByRole("switch").click();
  await expect.poll(() => sessionIn(page)).not.toBe(id);
  expect(readFileSync(log, "utf8")).toBe(logged);

  // Another agent does not take the screen from someone who is designing.
  await openFile(page, "world.yaml");
  const watched = agent("watched", ...options, "--watch");
  watched.hear("Tidy up.");
  expect([watched.run("make deploy"), watched.run("make clean")]).toEqual(["ran", "ran"]);
  await expect(button(page, "2 agents live")).toBeVisible();
  await expectWorkspace(page, "Design");

  await editor(page).fill(`${RULES}    preconditions: [reviewed\n`);
  await expect(edits(page)).toContainText("These rules do not load");
  await editor(page).fill(EDITED);
  await expect(edits(page)).toContainText(
    "Not in force until saved. In 2 past sessions, these edits would refuse 2 more calls, and no longer refuse 2 calls.",
  );
  expect(first.run("make deploy")).toBe("refused");
  await button(page, "Show the calls").click();
  const changed = (name: string) => page.getByRole("region", { name }).getByRole("listitem");
  await expect(changed("Would no longer be refused")).toHaveCount(3);
  await expect(changed("Would now be refused")).toHaveText([/make clean.*Ship.*needs reviewed/, /make clean.*Tidy up/]);
  await expectAccessible(page, ".dialog");
  await changed("Would no longer be refused").filter({ hasText: "Tidy up" }).click();
  await expectWorkspace(page, "Debug");
  await expect(page.locator(".entry[data-selected=true]")).toContainText(/make deploy.*would have refused this/s);

  await button(page, "Show the calls").click();
  await button(page, "Save the edits").click();
  await expect(button(page, "Saved")).toBeVisible();
  await expect(edits(page)).toBeHidden();
  expect([first.run("make deploy"), first.run("make clean")]).toEqual(["ran", "refused"]);
  await rows(page).filter({ hasText: "Ship" }).click();
  await expect(entries(page).last()).toContainText(/make clean.*Refused by the guard.*needs reviewed/s);
  expect(sessionIn(page)).toBe(id);
  await expect(rows(page)).toHaveCount(2);
  await expect(page.getByRole("list", { name: "Sessions" }).getByRole("listitem")).toHaveCount(2);
});

test("the built-in rules list their own sessions, and a log or a pipe is followed under a project", async ({
  page,
  worldbench,
}) => {
  const [project, state] = [projectFolder(), test.info().outputPath("state")];
  agent("other", "--project", project, "--state", state).hear("Of another project.");
  const plain = agent("plain", "--state", state);
  plain.hear("Commit it.");
  expect(plain.run("git status")).toBe("ran");
  await page.goto((await worldbench("--state", state)).url);
  await button(page, "1 agent live").click();
  await expect(button(page, "Project: Coding agent")).toBeVisible();
  await expect(rows(page)).toHaveText([/Commit it/]);
  await openFile(page, "world.yaml");
  await editor(page).fill(`version: 2\nskills:\n  - { name: any, match: { tool: Bash }, preconditions: [asked] }\n`);
  await expect(edits(page)).toContainText(/No hook reads this browser's copy.*refuse 1 more call/);
  await button(page, "Show the calls").click();
  await expect(page.getByRole("dialog")).toContainText("worldbench connect claude-code --project FOLDER");

  const line = (key: string) => `${JSON.stringify({ at: Date.now(), type: "observe", key, value: true })}\n`;
  const file = test.info().outputPath("run.jsonl");
  writeFileSync(file, "");
  for (const source of [file, "-"]) {
    const { url, input } = await worldbench(project, "--follow", source);
    const write = (text: string) => (source === "-" ? input.write(text) : appendFileSync(file, text));
    await page.goto(url);
    await expect(following(page)).toContainText("Waiting for its first record");
    write(line("reviewed"));
    await expect(fact(page, "reviewed")).toHaveAttribute("data-look", "true");
    await expect(button(page, "Project: rules")).toBeVisible();
    await page.reload();
    write(line("checked"));
    await expect(fact(page, "checked")).toHaveAttribute("data-look", /true|stale/);
    await expect(guarded(page)).toBeHidden();
  }
});
