import type { Page } from "@playwright/test";
import { editor, putCursorAfter } from "../editing";
import { button, expect, openExample, test } from "../workbench";

const form = (page: Page) => page.getByRole("region", { name: "Scenario form" });
const box = (page: Page, label: string) => form(page).getByLabel(label, { exact: true });

async function enter(page: Page, label: string, text: string) {
  await box(page, label).fill(text);
  await box(page, label).press("Enter");
}

async function create(page: Page, command: string) {
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type(command);
  await page.keyboard.press("Enter");
  await button(page, "Create").click();
}

test("a new scenario is edited in the form and in the text, with one history", async ({ page }) => {
  await openExample(page, "Home robot");
  await create(page, "New scenario for this project");
  await button(page, "Edit as text").click();
  await expect(editor(page)).toBeFocused();
  await form(page)
    .getByRole("button", { name: /^door-sensor/ })
    .click();
  await enter(page, "Accuracy", "120%");
  await expect(form(page).getByRole("alert")).toContainText("at most 100%");
  await enter(page, "Accuracy", "80%");
  await expect(editor(page)).toContainText("door-sensor: { fact: door, skill: look-at-door, accuracy: 80% }");
  await box(page, "Accuracy").press("ControlOrMeta+z");
  await expect(box(page, "Accuracy")).toHaveValue("95%");

  await putCursorAfter(page, "runs: 100");
  await page.keyboard.type("x");
  await expect(form(page)).toContainText("runs must be a whole number");
  await enter(page, "Runs", "7");
  await expect(form(page)).not.toContainText("Problems");

  await button(page, "Add an expectation").click();
  await page.getByRole("menuitem", { name: "Never true" }).click();
  await enter(page, "Never 1", "battery < 5");
  const added = form(page).getByRole("listitem", { name: "Expectations 2" });
  await expect(added).toContainText("never battery < 5");
  await button(page, "Remove Expectations 2").click();
  await expect(added).toBeHidden();
});

test("a session played by hand is kept as a scenario", async ({ page }) => {
  await openExample(page, "Home robot");
  await button(page, "Run").click();
  await expect(page.getByText(/goal (is )?reached/i).first()).toBeVisible();
  await create(page, "Keep this session as a scenario");
  await expect(page.getByText("replays this session step for step, and passes")).toBeVisible();
  await expect(form(page).getByRole("region", { name: "Expectations" })).toContainText("before deliver");
});
