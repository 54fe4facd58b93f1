import type { Page } from "@playwright/test";
import {
  bundled,
  button,
  drop,
  expect,
  factNode,
  fixture,
  inspector,
  openExample,
  showPanel,
  test,
  workspace,
} from "../workbench";

const TRANSCRIPT = bundled("examples/coding-agent/a-late-edit.jsonl");
const findings = (page: Page) => page.getByRole("list", { name: "Findings" }).getByRole("button");
const chain = (page: Page) => page.getByRole("region", { name: "How it came about" }).getByRole("listitem");

test.use({ timezoneId: "UTC" });

test("a dropped transcript leads to the edit behind a push", async ({ page }) => {
  await openExample(page, "Coding agent");
  await drop(page, TRANSCRIPT);
  await expect(page.getByRole("tab", { name: "Findings 1" })).toHaveAttribute("aria-selected", "true");
  // Simulate has room for the findings and the graph together.
  await workspace(page, "Simulate");
  await showPanel(page, "Findings");
  const untested = factNode(page, "code.untested");
  await findings(page)
    .filter({
      hasText:
        "push at 14:02:00: Run the tests first. The code has not been tested since it was edited (run-tests at 13:53:05, then edit at 13:57:00).",
    })
    .click();
  await expect(chain(page)).toHaveText([/line 10.*pytest -q/, /line 15.*shipping\.py/, /line 19.*git push/]);

  await expect(untested).toContainText("true");

  await chain(page).first().click();
  await expect(untested).toContainText("false");
  await chain(page).nth(1).click();
  await expect(inspector(page)).toContainText("This call counts as edit.");
  await expect(inspector(page)).toContainText("SHIPPING_FEE");
  await expect(untested).toContainText("true");
});

test("a skill made from a call counts its matches, and its contract gives new findings", async ({ page }) => {
  await openExample(page, "Coding agent");
  await drop(page, TRANSCRIPT);
  await chain(page).first().click();
  await button(page, "Make a skill from this call").click();
  const dialog = page.getByRole("dialog", { name: "Make a skill from this call" });
  await expect(dialog.getByRole("status")).toHaveText("Matches 2 of 4 Bash calls in this session.");

  await dialog.getByLabel("Pattern").fill("(git) \\1");
  await expect(dialog.getByRole("alert")).toContainText("cannot be run safely");
  await expect(button(page, "Add the skill")).toBeDisabled();
  await dialog.getByLabel("Pattern").fill("^git push");
  await expect(dialog.getByRole("status")).toHaveText("Matches 1 of 4 Bash calls in this session.");
  await dialog.getByLabel("Name").fill("publish");
  await button(page, "Add the skill").click();

  await expect(inspector(page)).toContainText("Matches 1 of 4 Bash calls");
  await page.getByLabel("Add to preconditions").fill("reviewed");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Preconditions 1")).toHaveValue("reviewed");
  await showPanel(page, "Findings");
  await expect(
    findings(page).filter({ hasText: "publish was called at 14:02:00, but it needs reviewed" }),
  ).toBeVisible();
});

test("with no findings, it says what was checked", async ({ page }) => {
  await drop(page, fixture("clean-run.json"));
  await expect(page.getByRole("button", { name: /^Session: clean-run/ })).toBeVisible();
  await page.getByRole("tab", { name: "Findings" }).click();
  await expect(page.getByRole("list", { name: "What was checked" })).toContainText(
    "push needs tests-pass, code-tested (1 call)",
  );
});
