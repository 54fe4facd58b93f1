import type { Page } from "@playwright/test";
import { button, drop, expect, fixture, inspector, skillNode, test, workspace } from "../workbench";

const rows = (page: Page, list: string) => page.getByRole("list", { name: list }).getByRole("listitem");
const suggestion = (page: Page, text: string) => rows(page, "Suggestions").filter({ hasText: text });
const shelf = (page: Page, name: string) => page.getByRole("radio", { name });

async function review(page: Page) {
  await drop(page, fixture("bakery"));
  await button(page, "Review the links").click();
  await expect(rows(page, "Suggestions")).toHaveCount(4);
}

test("plain skills become a plan in three clicks", async ({ page }) => {
  await review(page);
  await expect(suggestion(page, "feed-starter before mix-dough")).toContainText("Run this after feed-starter.");
  await button(page, "Accept all").click();
  await expect(rows(page, "Suggestions")).toHaveText([/shape-loaf related to clean-bench/]);
  await button(page, "Plan to it").click();
  await expect(page.getByRole("region", { name: "Navigator" })).toContainText(
    /bake-loaf needs [\w-]+ to be done first/,
  );

  // The goal, which the project took, and then the links.
  await page.keyboard.press("ControlOrMeta+z");
  await expect(button(page, "Goal: none")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(shelf(page, "Required order (4)")).toBeVisible();
});

test("a suggestion can be reversed, softened, dismissed and brought back", async ({ page }) => {
  await review(page);
  await button(page, "Accept as mix-dough before feed-starter").click();
  await button(page, "Accept as heat-oven related to bake-loaf").click();
  await expect(rows(page, "Suggestions")).toHaveCount(2);
  await skillNode(page, "feed-starter").click();
  await expect(page.getByLabel("Preconditions 1")).toHaveValue("done:mix-dough");

  await suggestion(page, "shape-loaf before bake-loaf").getByRole("button", { name: "Dismiss" }).click();
  await skillNode(page, "heat-oven").click();
  await expect(page.getByLabel("Related skills 1")).toHaveValue("bake-loaf");
  await page.reload();
  await page.getByRole("tab", { name: /^Suggestions/ }).click();
  await expect(rows(page, "Suggestions")).toHaveText([/mix-dough before shape-loaf/]);
  await shelf(page, "Dismissed (1)").click();
  await button(page, "Bring back").click();
  await expect(rows(page, "Suggestions")).toHaveCount(2);
});

test("a problem leads to its line, and its fix removes it", async ({ page }) => {
  await drop(page, fixture("faulty-kitchen"));
  await page.getByRole("tab", { name: /^Problems/ }).click();
  await expect(rows(page, "Problems")).toHaveText([/world.yaml:2/, /world.yaml:7/, /world.yaml:10/]);
  await page.getByRole("button", { name: /boil says kettle == ful/ }).click();
  await expect(page.getByRole("region", { name: "File" })).toContainText("kettle == ful");
  // Each twice, and all before the first has been applied.
  await page.getByRole("button", { name: /^Change to/ }).evaluateAll((fixes) => {
    for (const fix of [...fixes, ...fixes]) fix.click();
  });
  await expect(page.getByText("No problems found.")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the tokenizer is loaded only when a weight is shown", async ({ page }) => {
  const fetched: string[] = [];
  // What the page fetches for its cache is not run.
  page.context().on("request", (request) => request.resourceType() !== "fetch" && fetched.push(request.url()));
  await review(page);
  expect(fetched.filter((url) => url.includes("o200k"))).toEqual([]);
  await skillNode(page, "heat-oven").click();
  await workspace(page, "Simulate");
  await expect(inspector(page)).toContainText(/\d+ tokens/);
  expect(fetched.filter((url) => url.includes("o200k"))).toHaveLength(1);
});
