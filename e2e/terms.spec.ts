import { button, expect, openExample, test } from "./workbench";

test("a term explains itself to the pointer and the keyboard, and leads to its lesson", async ({ page }) => {
  await openExample(page, "Home robot");
  const card = page.getByRole("tooltip");
  const link = card.getByRole("link", { name: "Take the lesson" });

  await page.locator('[data-fact-row="user.location"] [data-term="unknown"]').hover({ force: true });
  await expect(card).toContainText("neither true nor false");
  await link.hover();
  await expect(link).toHaveAttribute("href", "#lesson=facts-expire");
  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();

  // A row's own button explains the row's word, so the list has no further tab stops.
  const fact = page.locator('[data-fact-row="user.location"]').getByRole("button");
  await fact.focus();
  await expect(fact).toHaveAccessibleDescription(/Unknown/);
  await page.keyboard.press("F1");
  await expect(link).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(fact).toBeFocused();
  await expect(card).toBeHidden();

  await page.getByRole("tab", { name: "Triggers" }).focus();
  await expect(card).toContainText("wakes a module");

  await page.getByRole("button", { name: /^Scenarios/ }).focus();
  await expect(card).toContainText("Scenario.");
  await page.getByRole("radio", { name: "Live" }).focus();
  await expect(card.locator("kbd")).toHaveText(["M", "F1"]);

  await fact.press("Enter");
  await button(page, "Owner").focus();
  await expect(card).toContainText("may write the fact");
  await expect(page.locator("button button")).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(link).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(button(page, "Layer")).toBeFocused();
  await expect(card).toContainText("physical, device");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: /^Project: .*expire/i })).toBeVisible();
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-TW" });

  test("the card and the palette's glossary add the translation", async ({ page }) => {
    await page.getByRole("radio", { name: "Live" }).hover();
    await expect(page.getByRole("tooltip")).toContainText("你在地圖上的位置");

    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("option", { name: "Glossary: what the words mean" }).click();
    await expect(page.getByRole("option", { name: /^Stale 過期/ })).toContainText("does not make it false");
    await page.getByRole("combobox").fill("glossary doorbell");
    await expect(page.getByRole("option")).toHaveText([/^Signal/]);
    await page.getByRole("combobox").fill("閘門");
    await expect(page.getByRole("option")).toHaveText([/^Gate/]);
  });
});
