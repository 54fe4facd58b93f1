import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "../accessible";
import { RULES, recordingOf } from "../bench/audit-load";
import { COMMAND, serve } from "../browser";
import { bundled, button, drop, expect, test } from "../workbench";

const overview = (page: Page) => page.getByRole("region", { name: "Overview" });
const sessionRows = (page: Page) => page.getByRole("list", { name: "Audited sessions" }).getByRole("listitem");
const ruleRow = (page: Page, rule: string) =>
  overview(page)
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name: rule, exact: true }) });
const worldbench = (...args: string[]) => spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8" });

function write(path: string, content: string | Uint8Array): string {
  const location = test.info().outputPath(path);
  mkdirSync(dirname(location), { recursive: true });
  writeFileSync(location, content);
  return location;
}

async function expectFiguresOfCommand(page: Page, folder: string) {
  const { rules } = JSON.parse(worldbench("audit", folder, "--project", folder, "--json").stdout);
  expect(rules).toHaveLength(10);
  for (const { rule, skill, checked, broken, unknown } of rules) {
    const texts = [skill, checked, broken, unknown].map(String);
    await expect
      .poll(async () => (await ruleRow(page, rule).getByRole("cell").allTextContents()).slice(0, 4))
      .toEqual(texts);
  }
}

test("from a folder of episodes to a finding, a kept test, and the edit that fails it", async ({ page }) => {
  const folder = dirname(write("rentals/world.yaml", RULES));
  write("rentals/runs/march/all.json", recordingOf(24));
  const server = await serve(folder);
  try {
    await page.goto(server.url);
    await expect(overview(page)).toContainText("24 sessions");
    await expectFiguresOfCommand(page, folder);
    await expect(ruleRow(page, "agreed")).toContainText("0.50 (2)");
    await expectAccessible(page, '[aria-label="Overview"]');

    await button(page, "Sort by session").click();
    await expect(sessionRows(page).first()).toContainText("1. Task 1,");
    await ruleRow(page, "agreed")
      .getByRole("button", { name: /^2 sessions/ })
      .click();
    await expect(sessionRows(page)).toHaveText([/^11\. Task 11,/, /^22\. Task 22,/]);
    await button(page, "Show all").click();
    const strip = ruleRow(page, "agreed").getByRole("img");
    const { width } = await strip.boundingBox();
    await strip.click({ position: { x: (width * 10.5) / 24, y: 8 } });
    await expect(page.getByRole("button", { name: /^Session: 11\. / })).toBeVisible();
    await expect(
      page.getByRole("list", { name: "Conversation" }).getByText("Ask before changing a rental"),
    ).toBeInViewport();

    await button(page, "Keep as a test").click();
    await expect(page.getByRole("dialog")).toContainText("rule: agreed");
    await page.getByRole("dialog").getByLabel("Name").fill("no-yes");
    await button(page, "Keep the test").click();
    await button(page, "Show the tests").click();
    const tests = page.getByRole("list", { name: "Kept tests" });
    await expect(tests).toContainText("1 finding, as expected");
    await page.keyboard.press("ControlOrMeta+s");
    await expect
      .poll(() => existsSync(`${folder}/tests/no-yes.findings.yaml`) && worldbench("test", folder).status)
      .toBe(0);

    write("rentals/world.yaml", RULES.replace("(?i)go ahead", "(?i)go ahead|how much"));
    await expect(tests).toContainText(/went\s*event \d+\s*agreed, extend/);
    expect(worldbench("test", folder)).toMatchObject({ status: 1, stdout: expect.stringContaining("1 finding went") });
    await button(page, "Accept these findings").click();
    await expect(tests).toContainText("no findings, as expected");
    await overview(page).getByRole("radio", { name: "Sessions" }).click();
    await expectFiguresOfCommand(page, folder);
    await expect(ruleRow(page, "agreed").getByRole("cell").nth(2)).toHaveText("0");

    write("rentals/runs/march/all.json", recordingOf(26));
    await page.goto(server.url);
    await expect(page.getByText("was brought up to date")).toBeVisible();
    await expect(overview(page)).toContainText("26 sessions");
  } finally {
    server.stop();
  }
});

test("transcripts stay with the user's skills, under the built-in rules, and are imported once", async ({ page }) => {
  write("skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidies up.\n---\n");
  await drop(page, test.info().outputPath("skills"));
  await expect(button(page, "Project: skills")).toBeVisible();
  const folder = dirname(write("logs/a.jsonl", readFileSync(bundled("examples/coding-agent/a-late-edit.jsonl"))));
  write("logs/more/chat.json", JSON.stringify({ messages: [{ role: "user", content: "Hello" }] }));
  await drop(page, folder);
  await expect(sessionRows(page)).toHaveText([/1 finding/, /not checked/]);
  await expect(button(page, "Project: skills")).toBeVisible();
  await expect(page.getByRole("list", { name: "Sessions", exact: true })).toContainText("1 finding");

  await page.reload();
  await expect(sessionRows(page)).toHaveCount(2);
  await drop(page, folder);
  await expect(page.getByText("2 recordings were here already, so nothing was added.")).toBeVisible();
  await sessionRows(page).first().getByRole("button").first().click();
  await expect(page.getByRole("list", { name: "Facts that it changed" }).first()).toBeAttached();
  await page.getByRole("tab", { name: "Graph" }).click();
  await expect(page.locator('.graph-canvas[aria-busy="false"]')).toBeVisible();
  await expect.poll(async () => (await page.locator(".graph-canvas").boundingBox()).width).toBeGreaterThan(600);
  await page.getByRole("button", { name: /^Overview/ }).click();
  await page.getByRole("radio", { name: "Own rules" }).click();
  await expect(overview(page)).toContainText("No skill's rule applied");
  await expect(sessionRows(page)).toHaveText([/not checked/, /not checked/]);
});
