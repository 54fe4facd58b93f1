import type { Locator, Page } from "@playwright/test";
import { sidebar } from "../editing";
import { action, card, expectDone, expectStep } from "../learn/lesson-driver";
import { button, command, expect, inspector, skillNode, test } from "../workbench";

const focused = (page: Page) => page.locator(":focus");
const isFocused = (control: Locator) => control.evaluate((element) => element === document.activeElement);

/** Gets to a control as a user would, by F6 to its panel and then by Tab. */
async function reach(page: Page, control: Locator) {
  await expect(control).toBeVisible();
  const isInItsPanel = () =>
    control.evaluate((element) =>
      element.closest(".split-part, .lesson-column, .scrubber, .learn").matches(":focus-within"),
    );
  for (let presses = 0; presses < 8 && !(await isInItsPanel()); presses++) await page.keyboard.press("F6");
  for (let presses = 0; presses < 40 && !(await isFocused(control)); presses++) await page.keyboard.press("Tab");
  await expect(control).toBeFocused();
}

async function reachAndPress(page: Page, control: Locator) {
  await reach(page, control);
  await expect(control).toHaveCSS("outline-style", "solid");
  await page.keyboard.press("Enter");
}

test("the main walks need no pointer, and the focus outlives what closes", async ({ page }) => {
  const navigator = page.getByRole("region", { name: "Navigator" });
  const step = button(page, "Step");
  await expect(skillNode(page, "read-resume")).toHaveAttribute("data-status", "next");
  await reachAndPress(page, step);
  await expect(skillNode(page, "read-resume")).toHaveAttribute("data-status", "done");
  await page.keyboard.press("r");
  await expect(navigator).toContainText("Goal reached");
  await expect(step).toBeFocused();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Go to the next panel");
  await page.keyboard.press("Escape");
  await expect(step).toBeFocused();

  await page.keyboard.press(",");
  await expect(page.getByText("In the past")).toBeVisible();
  await page.keyboard.press("End");
  await expect(page.getByText("In the past")).toBeHidden();
  await page.keyboard.press("i");
  const form = page.getByRole("dialog", { name: "Inject an event" });
  await form.dispatchEvent("keydown", { key: "Escape", isComposing: true });
  await expect(form).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(step).toBeFocused();
  await reach(page, page.getByRole("combobox", { name: "Inject an event" }));
  await page.keyboard.type("rested = true");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("switch", { name: "rested" })).toBeChecked();

  await reachAndPress(page, button(page, "Scenarios"));
  const scenario = sidebar(page).getByRole("button", { name: "flaky-steps" });
  await reachAndPress(page, scenario);
  await reach(page, page.getByLabel("Runs", { exact: true }).and(page.locator("input")));
  await page.keyboard.type("20");
  await reachAndPress(page, button(page, "Start the runs"));
  await expect(page.getByRole("region", { name: "Success rate" })).toContainText("of 20 runs passed");
  await reachAndPress(page, page.getByRole("button", { name: /^Seed/ }).first());
  await expect(page.getByRole("heading", { name: /^Event \d+$/ })).toBeVisible();
  await expect(focused(page)).toBeVisible();

  await command(page, "Open the example: Coding agent");
  await expect(button(page, "Project: Coding agent")).toBeVisible();
  await expect(button(page, "a-late-edit.jsonl")).toBeVisible();
  for (const name of ["commit", "run-tests"]) await expect(skillNode(page, name)).toBeInViewport({ ratio: 0.99 });
  await reachAndPress(page, button(page, "a-late-edit.jsonl"));
  await reachAndPress(page, page.getByRole("list", { name: "Findings" }).getByRole("button", { name: /push at/ }));
  await reachAndPress(
    page,
    page.getByRole("region", { name: "How it came about" }).getByRole("button", { name: /line 15/ }),
  );
  await expect(inspector(page)).toContainText("This call counts as edit.");

  const policy = () => page.evaluate(() => JSON.parse(localStorage["worldbench.navigator"]).state.policy);
  await command(page, "Follow the shortest");
  await command(page, "Take the lessons");
  await reachAndPress(page, page.getByRole("button", { name: "History is not state" }));
  await expectStep(page, 1);
  expect(await policy()).toBe("cost");
  await reachAndPress(page, card(page).locator("[data-choice]").nth(1));
  await expectDone(page);
  await page.keyboard.press("l");
  await expect(action(page, "continue")).toBeFocused();
  await page.keyboard.press("Enter");
  await expectStep(page, 2);
  await page.keyboard.press("F6");
  await reachAndPress(page, action(page, "leave"));
  await expect(button(page, "Project: Coding agent")).toBeVisible();
  await expect(focused(page)).toBeVisible();
  expect(await policy()).toBe("steps");
});
