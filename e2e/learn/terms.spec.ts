import type { Locator, Page } from "@playwright/test";
import { showList, sidebar } from "../editing";
import { bundled, button, command, drop, expect, openExample, skillNode, test, workspace } from "../workbench";
import { card as lessonCard } from "./lesson-driver";

const termCard = (page: Page) => page.locator(".term-card");

/** A card comes only for a focus that the user has moved. */
async function tabTo(control: Locator) {
  await control.press("Shift+Tab");
  await control.page().keyboard.press("Tab");
  await expect(control).toBeFocused();
}

/**
 * Focuses each control of a part, and fails for a visible term that no card explained, or only that of a control far
 * from it. F1 brings the card that resting would, without the wait. The graph's nodes are reached by arrow keys instead.
 */
async function expectTermsInReach(page: Page, selector: string, text: string | RegExp) {
  const part = page.locator(selector).last();
  await expect(part).toContainText(text);
  const { count, missed } = await part.evaluate(async (root) => {
    const shown = (selector: string) =>
      [...root.querySelectorAll<HTMLElement>(selector)].filter(
        (each) => each.checkVisibility() && !each.closest("[inert], .react-flow"),
      );
    const missed = new Set(shown("[data-term]"));
    const count = missed.size;
    const isTab = (control: HTMLElement) => control.role === "tab";
    // Focusing a tab changes the panel, so tabs come last, and the chosen ones after the rest.
    const turn = (control: HTMLElement) => (isTab(control) ? 1 + Number(control.ariaSelected === "true") : 0);
    const controls = shown("*").filter((each) => each.tabIndex >= 0 || isTab(each) || each.role === "radio");
    for (const control of controls.sort((a, b) => turn(a) - turn(b))) {
      control.focus({ preventScroll: true });
      if (document.activeElement !== control) continue;
      await Promise.resolve();
      const f1 = new KeyboardEvent("keydown", { key: "F1", bubbles: true, cancelable: true });
      if (control.dispatchEvent(f1)) continue;
      while (!document.querySelector("[data-explained]")) await new Promise(requestAnimationFrame);
      for (const word of root.querySelectorAll<HTMLElement>("[data-explained]")) {
        const [a, b] = [word.getBoundingClientRect(), control.getBoundingClientRect()];
        if (Math.max(a.top - b.bottom, b.top - a.bottom) < 60) missed.delete(word);
      }
      control.dispatchEvent(new KeyboardEvent("keydown", { key: "Control", bubbles: true }));
    }
    return { count, missed: [...missed].map((word) => word.parentElement?.outerHTML.slice(0, 300)) };
  });
  expect(count).toBeGreaterThan(0);
  expect.soft(missed, `${selector} showing ${text}`).toEqual([]);
}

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
  await tabTo(fact);
  await expect(fact).toHaveAccessibleDescription(/Unknown/);
  await page.keyboard.press("F1");
  await expect(link).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(fact).toBeFocused();
  await expect(card).toBeHidden();

  await page.getByRole("tab", { name: "Events" }).press("ArrowRight");
  await expect(card).toContainText("wakes a module");

  await tabTo(page.getByRole("button", { name: /^Scenarios/ }));
  await expect(card).toContainText("Scenario.");
  await tabTo(page.getByRole("radio", { name: "Live" }));
  await expect(card.locator("kbd")).toHaveText(["M", "F1"]);

  await expectTermsInReach(page, "body", "Why the others wait");

  await fact.press("Enter");
  await tabTo(button(page, "Owner"));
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

test("a card keeps out of the way of someone who fills in a form", async ({ page }) => {
  await openExample(page, "Home robot");
  await command(page, "Inject an event");
  const [dialog, card] = [page.getByRole("dialog"), termCard(page)];
  const source = dialog.getByLabel("Source");
  async function expectCardClearOf(field: Locator, text: string) {
    await expect(card).toContainText(text);
    await expect(card).toBeInViewport();
    const [a, b] = [await card.boundingBox(), await field.boundingBox()];
    expect(a.y + a.height <= b.y || a.y >= b.y + b.height).toBe(true);
  }
  await tabTo(source);
  expect(await card.count()).toBe(0);
  await expectCardClearOf(source, "Whoever made a report");
  await page.keyboard.press("x");
  expect(await card.count()).toBe(0);
  await dialog.getByText("Confidence", { exact: true }).hover();
  await expectCardClearOf(source, "How sure");
  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();

  // A card does not let the focus out of the dialog.
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Shift+Tab");
  await expect(card).toContainText("Observation.");
  await page.keyboard.press("Shift+Tab");
  await expect(dialog.locator(":focus")).toHaveCount(1);
  await button(page, "Cancel").click();

  await command(page, "charge");
  await workspace(page, "Design");
  await page.getByLabel("Add to preconditions").click();
  await page.getByText("Preconditions", { exact: true }).hover();
  await expectCardClearOf(page.getByRole("listbox", { name: "Completions" }), "before a skill may run");
});

test("the keyboard reaches every term in the panels, the graph and the timeline", async ({ page }) => {
  test.slow();
  await openExample(page, "Home robot");
  await page.getByRole("switch", { name: "parcel.loaded" }).click();
  await button(page, "+1m").click();
  await page.getByRole("region", { name: "Plan", exact: true }).getByRole("button").click();
  await expectTermsInReach(page, "main", "but door is stale");
  for (const [name, text] of Object.entries({ Events: "fired", Triggers: "battery", Machines: "idle" })) {
    await page.getByRole("tab", { name }).click();
    await expectTermsInReach(page, "#session [role=tabpanel]:not([hidden])", text);
  }
  await page.getByRole("tab", { name: "Timeline" }).click();
  const [lane, canvas] = [page.locator('[data-lane="fact:door"]'), page.locator(".timeline canvas")];
  await page.getByLabel("Filter lanes").fill("door");
  const [row, area] = [await lane.boundingBox(), await canvas.boundingBox()];
  await page.mouse.move(area.x + area.width * 0.75, row.y + row.height / 2);
  await expect(page.locator(".timeline-hover")).toContainText("does not make it false");
  await button(page, "Legend").press("Enter");
  await expectTermsInReach(page, "[role=dialog]", "hatched");
  await page.keyboard.press("Escape");

  await command(page, "parcel.delivered");
  await page.getByRole("application", { name: "Canvas" }).press("ArrowLeft");
  await expect(skillNode(page, "deliver")).toHaveAttribute("aria-pressed", "true");
  await expect(termCard(page)).toContainText("cannot run yet");

  await command(page, "Inject an event");
  await expectTermsInReach(page, "[role=dialog]", "Source");
  await button(page, "Cancel").click();
  for (const [name, text] of Object.entries({ battery: "Lifetime", deliver: "Needs" })) {
    await command(page, name);
    await expectTermsInReach(page, "[data-panel=inspector]", text);
    await workspace(page, "Design");
    await expectTermsInReach(page, "[data-panel=inspector]", "Description");
    await workspace(page, "Simulate");
  }

  await showList(page, "Scenarios");
  await sidebar(page).getByRole("button", { name: "facts-never-expire" }).click();
  await page.getByLabel("Runs", { exact: true }).and(page.locator("input")).fill("20");
  await button(page, "Start the runs").click();
  await expectTermsInReach(page, "#stage", "of 20 runs passed");
  await page.getByRole("tab", { name: "Set up" }).click();
  await expectTermsInReach(page, "#stage", "Settings");
  await page.getByRole("tab", { name: "Runs" }).click();
  await page
    .getByRole("button", { name: /^Seed \d/ })
    .first()
    .click();
  await expectTermsInReach(page, "main", "Next wrong belief");

  await openExample(page, "Bug fixing");
  await command(page, "Step the model one cycle");
  await expectTermsInReach(page, "main", "The cycle is over");
  await command(page, "Compare the gate on and off");
  await expectTermsInReach(page, "[role=dialog]", "Calls refused");
  await button(page, "Close").click();
  await drop(page, bundled("examples/coding-agent/a-late-edit.jsonl"));
  await expectTermsInReach(page, "main", "How it came about");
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

    await page.keyboard.press("Enter");
    await lessonCard(page).locator("[data-term=skill]").filter({ hasText: "技能" }).press("Enter");
    await expect(termCard(page)).toContainText("代理能做的一件事");
  });
});
