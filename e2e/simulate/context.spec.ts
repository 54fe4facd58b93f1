import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { COMMAND } from "../browser";
import { bundled, button, drop, expect, exported, inspector, openExample, showPanel, test } from "../workbench";

const example = (path: string) => bundled("examples", path);
const sheet = (page: Page) => page.getByRole("region", { name: "Context", exact: true });
const slot = (page: Page, name: string) => sheet(page).locator(`[data-slot=${name}]`);
const prompt = (page: Page) => page.getByRole("document", { name: "Prompt" });
const worldbench = (...args: string[]) =>
  JSON.parse(spawnSync(process.execPath, [COMMAND, ...args, "--json"], { encoding: "utf8" }).stdout);

async function open(page: Page, name: string) {
  await showPanel(page, "Context");
  await button(page, name).click();
}

async function savedLog(page: Page) {
  const path = test.info().outputPath("events.jsonl");
  writeFileSync(path, await exported(page, "events.jsonl"));
  return path;
}

test("a long output enters R_Working, leaves a note and vanishes, and all of it scrubs", async ({ page }) => {
  await openExample(page, "Bug fixing");
  await open(page, "Open the registers");
  for (const phase of ["fetch", "decode", "execute"]) {
    await button(page, "Next phase").click();
    await expect(button(page, `${phase}: done`)).toBeVisible();
  }
  await expect(slot(page, "R_Working")).toContainText(/10,000 lines came in, \d\d kept/);
  const { text } = worldbench("context", example("bug-fixing"), await savedLog(page));
  expect(await prompt(page).textContent()).toBe(text);

  await button(page, "Next phase").click();
  await expect(prompt(page).locator("mark").last()).toContainText(/scratch\..*test_discount/);
  await expect(prompt(page)).not.toContainText("PASSED");
  await page.getByRole("radio", { name: "Last sent" }).click();
  expect(await prompt(page).textContent()).toBe(text);
  await page.getByRole("radio", { name: "Now" }).click();

  await button(page, "Push sub-goal").click();
  await page.getByRole("dialog").getByRole("textbox").fill("bug.area == moon");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("bug.area takes one of");
  await page.getByRole("dialog").getByRole("textbox").fill("cause.found");
  await button(page, "Push").click();
  await expect(prompt(page)).toContainText(/Goal: cause.found.*Return to: fix.committed, after reproduce/s);
  await button(page, "Pop").click();
  await expect(prompt(page)).toContainText("Goal: fix.committed");
  await expect(slot(page, "R_CallStack")).toContainText("Empty");
  await page.keyboard.press(",");
  await expect(slot(page, "R_CallStack")).toContainText("1 goal waiting");
  await page.keyboard.press("Home");
  await expect(button(page, "fetch: to come")).toBeVisible();
});

test("views match the command, follow the clock, and are copied and edited", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openExample(page, "Home robot");
  await open(page, "Views");
  const view = (name: string) => page.getByRole("region", { name: `View ${name}` });
  await expect(view("safety")).toContainText("door = closed");
  await button(page, "+1m").click();
  await expect(view("safety")).toContainText("door = unknown (last heard 1m");
  const log = await savedLog(page);
  for (const name of ["language-model", "navigation", "safety"]) {
    const { text, tokens, budget } = worldbench("context", example("home-robot"), log, "--view", name);
    await expect(view(name)).toContainText(`${tokens} of ${budget} tokens`);
    await button(page, `Copy the view ${name}`).click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  }
  await button(page, "Edit the view safety").click();
  const budget = inspector(page).getByLabel(/budget/i);
  await budget.fill("25");
  await budget.press("Enter");
  await open(page, "Views");
  await expect(view("safety")).toContainText("of 25 tokens · 2 facts left out");
});

test("a recording's chart has the audit's figures, and moves the playhead", async ({ page }) => {
  const transcript = example("coding-agent/a-late-edit.jsonl");
  const { model_calls, peak_context } = worldbench("audit", transcript);
  await openExample(page, "Coding agent");
  await drop(page, transcript);
  await expect(page.getByRole("tab", { name: "Findings 1" })).toBeVisible();
  await open(page, "Token chart");
  const figures = page.getByRole("table", { name: "Tokens read" });
  const history = figures.getByRole("row", { name: "Appended history (recorded)" });
  await expect(figures).toContainText(`in ${model_calls} calls`);
  await expect(history.getByRole("cell")).toHaveText([peak_context.toLocaleString("en"), /\d/, "never"]);
  await page.getByLabel("Window").fill("100");
  await expect(history).toContainText("at call 1");
  await expect(sheet(page)).toContainText("holds only what this project models");

  await sheet(page)
    .locator(".u-over")
    .click({ position: { x: 2, y: 40 } });
  await expect(button(page, "Go to the previous call")).toBeDisabled();
  await button(page, "Go to the next call").click();
  await expect(button(page, "Go to the previous call")).toBeEnabled();
  await page.getByRole("radio", { name: "Registers" }).click();
  await expect(slot(page, "R_Working")).toContainText("Empty");
  await page.keyboard.press(",");
  await expect(slot(page, "R_Working")).toContainText("came in");
});
