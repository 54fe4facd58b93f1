import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "../accessible";
import { button, command, drop, expect, test } from "../workbench";

const sheet = (page: Page) => page.getByRole("region", { name: "Learned rules" });
const rules = (page: Page) => page.getByRole("list", { name: "Learned rules" }).getByRole("listitem");

function chat(request: string, ...calls: [tool: string, id?: string][]): string {
  const messages = calls.flatMap(([name, id], index) => [
    { role: "assistant", tool_calls: [{ id: `c${index}`, function: { name, arguments: JSON.stringify({ id }) } }] },
    { role: "tool", tool_call_id: `c${index}`, content: "ok" },
  ]);
  return JSON.stringify([{ role: "user", content: request }, ...messages]);
}

test("a folder of episodes leads to a learned rule, and to the conversation that breaks it", async ({ page }, info) => {
  const folder = info.outputPath("episodes");
  mkdirSync(folder, { recursive: true });
  for (let number = 1; number <= 20; number++) {
    const [id, action] = [`A${number}`, number <= 12 ? "cancel_order" : "ship_order"];
    writeFileSync(
      join(folder, `chat-${number}.json`),
      chat(`About ${id}.`, ["greet"], ["get_order", id], [action, id]),
    );
  }
  const mixUp = chat("Cancel B7, quickly.", ["greet"], ["get_order", "B1"], ["cancel_order", "B7"]);
  writeFileSync(join(folder, "mix-up.json"), mixUp);
  await command(page, "Learn rules from the recordings");
  await expect(sheet(page)).toContainText("this project has none");

  await drop(page, folder);
  await expect(button(page, "Project: episodes")).toBeVisible();
  await button(page, "Learn from these sessions").click();
  await expect(page).toHaveURL(/sheet=learned-rules/);
  await page.reload();
  await expect(rules(page)).toHaveText([
    /cancel_order follows get_order of the same id12 of 13 times1 exception/,
    /ship_order follows get_order of the same id8 of 8 times/,
  ]);
  await sheet(page).locator(".learned-edge", { hasText: "8/8" }).locator("rect").click({ force: true });
  await expect(sheet(page)).toContainText("None: every call kept it.");
  await rules(page).first().getByRole("button").first().click();
  await expectAccessible(page, ".learned-sheet");

  await page
    .getByRole("list", { name: "Exceptions" })
    .getByRole("button", { name: /mix-up.*not with this id/ })
    .click();
  const current = page.locator(".entry[aria-current=true]");
  await expect(current).toContainText("cancel_order");
  await expect(current).toBeInViewport();
  await expect(page.locator(".conversation-view")).toContainText("Cancel B7, quickly.");

  await button(page, "Back to the rule").click();
  await page.getByRole("button", { name: /^Accept: cancel_order/ }).click();
  await expect(rules(page).first()).toContainText("In the project");
  await expect(sheet(page)).toContainText("The skill cancel-order asks for this, in after-get-order.");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(sheet(page)).toContainText("The project gains the skills get-order and cancel-order.");
  await button(page, "Accept all 2").click();
  await expect(rules(page).filter({ hasText: "In the project" })).toHaveCount(2);

  await page.getByRole("radio", { name: /^Left out/ }).click();
  await expect(sheet(page).getByRole("listitem").filter({ hasText: "cancel_order follows greet" })).toContainText(
    "nearly every call follows greet",
  );
  await page.getByRole("radio", { name: /^Skills/ }).click();
  await button(page, "Add greet").click();
  await expect(button(page, "greet")).toBeVisible();

  await page.getByRole("radio", { name: /^Rules/ }).click();
  await page.getByRole("list", { name: "Exceptions" }).getByRole("button").click();
  await expect(current).toContainText("Call get_order for id B7 before cancel_order.");
});

test("the sample gives a first visitor rules to accept", async ({ page }) => {
  await command(page, "Learn rules from sample episodes");
  await expect(rules(page).filter({ hasText: "issue_refund follows cancel_booking" })).toContainText("11 of 12 times");
  await expect(sheet(page).locator(".learned-edge")).toHaveCount(6);
  await button(page, "Accept all 6").click();
  await expect(rules(page).filter({ hasText: "In the project" })).toHaveCount(6);
});
