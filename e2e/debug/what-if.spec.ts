import type { Page } from "@playwright/test";
import { bundled, button, drop, expect, test } from "../workbench";

const TRANSCRIPT = bundled("examples/coding-agent/a-late-edit.jsonl");
const row = (page: Page, name: string) => page.getByRole("table", { name: "Comparison" }).getByRole("row", { name });

async function chooseTheLateEdit(page: Page) {
  await page.getByRole("tab", { name: /^Findings/ }).click();
  await page
    .getByRole("list", { name: "Findings" })
    .getByRole("button", { name: /push at/ })
    .click();
  await page.getByRole("region", { name: "How it came about" }).getByRole("listitem").nth(1).click();
}

test("a what-if replays the later events, and the comparison leads to where the two part", async ({ page }) => {
  await drop(page, TRANSCRIPT);
  await chooseTheLateEdit(page);
  await button(page, "Drop it").click();
  await expect(page.getByRole("dialog")).toContainText("does not re-run the LLM");
  await button(page, "Fork and compare").click();
  await expect(row(page, "push, code-tested: broke a rule").getByRole("cell")).toHaveText(["once", "never"]);

  await row(page, "First divergence").getByRole("button").first().click();
  await expect(button(page, "Session: a-late-edit.jsonl")).toBeVisible();
  await button(page, "Change it").click();
  await page.getByRole("dialog").getByLabel("args").fill("{");
  await button(page, "Fork and compare").click();
  await expect(page.getByRole("alert")).toContainText("Nothing was forked: args is not valid JSON");

  await page.getByRole("radio", { name: "Add one before it" }).click();
  await page.getByLabel("The new event").fill("reviewed");
  await page.keyboard.press("Enter");
  await expect(row(page, "reviewed false").getByRole("cell")).toHaveText(["false", "true"]);
  await expect(row(page, "push, code-tested: broke a rule")).toHaveCount(0);
});
