import type { Page } from "@playwright/test";
import { sidebar } from "../editing";
import { answer, card, expectDone, expectFinished, goOn } from "../learn/lesson-driver";
import { button, expect, factNode, inspector, skillNode } from "../workbench";
import { test } from "./tutorial";

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const factRow = (page: Page, key: string) => page.locator(`[data-fact-row="${key}"]`);
const workspace = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Workspaces" }).getByRole("button", { name });

test.describe.configure({ timeout: 180_000 });

test("design: plain skills become a graph with a plan, which is saved to their files", async ({ page, tutorial }) => {
  const skill = (name: string) => skillNode(page, tutorial.named(name));
  await tutorial.serve();
  await expect(workspace(page, tutorial.named("Design"))).toHaveAttribute("aria-current", "page");
  await tutorial.sees(page.locator("body"));

  await tutorial.press("Review the links");
  await expect(page.getByRole("radio", { name: tutorial.named("Required order") })).toBeChecked();
  await tutorial.press("Accept all");
  await expect(page.getByRole("radio", { name: tutorial.named("Files") })).toBeChecked();
  await tutorial.press("Accept all");
  await tutorial.sees(skill("send-issue"));
  await tutorial.press("Plan to it");
  await tutorial.sees(page.locator("body"));

  for (const [from, to] of [
    ["draft-issue", "get-approval"],
    ["get-approval", "send-issue"],
  ]) {
    await skill(from).locator("..").locator(".port.source").hover();
    await page.mouse.down();
    const box = await skill(to).boundingBox();
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 8 });
    await page.mouse.up();
    await expect(skill(to)).toContainText(`after ${from}`);
  }
  await tutorial.press("Tidy up");
  await tutorial.sees(page.locator("body"));
  await tutorial.picture();

  await tutorial.press("Save");
  await expect(button(page, tutorial.named("Saved"))).toBeVisible();
  tutorial.run();
  tutorial.run();
});

test("simulate: a wrong belief is found in a failed run, and a sweep finds a better lifetime", async ({
  page,
  tutorial,
}) => {
  const row = (name: string) => page.getByRole("row").filter({ has: button(page, name) });
  await tutorial.serve();
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("menuitem", { name: tutorial.named("Home robot") }).click();
  await expect(skillNode(page, tutorial.named("deliver"))).toBeVisible();
  await tutorial.sees(region(page, tutorial.named("Navigator")));
  await tutorial.picture();
  await tutorial.press("Run");
  await tutorial.sees(region(page, "Navigator"));
  await tutorial.press("+1m");
  await expect(page.getByText(tutorial.named("World"), { exact: true }).first()).toBeVisible();
  await expect(factRow(page, tutorial.named("door"))).toHaveAttribute("data-look", "stale");

  const openScenario = async (name: string) => {
    await tutorial.press("Scenarios");
    await sidebar(page)
      .getByRole("button", { name: tutorial.named(name) })
      .click();
  };
  await openScenario("facts-never-expire");
  await page.getByRole("spinbutton", { name: tutorial.named("Runs") }).fill(tutorial.named("100"));
  await tutorial.press("Start the runs");
  await tutorial.sees(region(page, "Success rate"), page.getByRole("list", { name: "Failures" }));
  await page.getByRole("list", { name: "Failures" }).getByRole("button", { name: /^Seed/ }).first().click();
  await tutorial.sees(factNode(page, "door"), factNode(page, "door"));
  await tutorial.picture();

  await openScenario("facts-expire");
  await page.getByRole("tab", { name: tutorial.named("Sweep") }).click();
  await page.getByLabel(tutorial.named("Vary")).selectOption(tutorial.named("lifetime of door"));
  await page.getByLabel(tutorial.named("Values")).fill(tutorial.named("30s, 2m"));
  await page.getByLabel(tutorial.named("Runs of each")).fill("100");
  await tutorial.press("Sweep");
  await tutorial.sees(row("30s"), row("2m"));
  tutorial.run();
});

test("learn: a lesson is taken, and another is written and taken", async ({ page, tutorial }) => {
  await tutorial.serve();
  await workspace(page, tutorial.named("Learn")).click();
  await page.getByRole("button", { name: tutorial.named("Facts expire") }).click();
  await answer(page, tutorial.named("It no longer knows"));
  await tutorial.press("Continue");
  for (const left of ["20s left", "10s left", "stale"]) {
    await tutorial.press("+10s");
    await expect(factRow(page, tutorial.named("road.clear"))).toContainText(left);
  }
  await tutorial.sees(card(page));

  tutorial.write();
  tutorial.write();
  tutorial.run();
  await tutorial.serve();
  await tutorial.press("Start the lesson");
  await answer(page, tutorial.named("No"));
  await goOn(page);
  await tutorial.press("Step");
  await expectDone(page);
  await goOn(page);
  await tutorial.press("+1m");
  await tutorial.sees(card(page));
  await tutorial.picture();
  await goOn(page);
  await expectFinished(page);
  await tutorial.press("Export");
  await page.getByRole("menuitem", { name: tutorial.named("Share as a link") }).click();
  await expect(page.getByRole("dialog", { name: "Share" })).toBeVisible();
});

test("debug: a finding leads to its cause, and a fork confirms it", async ({ page, tutorial }) => {
  await tutorial.serve();
  await workspace(page, tutorial.named("Debug")).click();
  await tutorial.press("A sample transcript");
  await tutorial.sees(page.getByRole("list", { name: "Conversation" }));

  await page.getByRole("tab", { name: tutorial.named("Findings") }).click();
  const finding = page.getByRole("list", { name: "Findings" }).getByRole("button", { name: /commit at/ });
  await tutorial.sees(finding);
  await finding.click();
  const chain = region(page, tutorial.named("How it came about")).getByRole("listitem");
  await expect(chain).toHaveText([/pytest -q/, /shipping\.py/, /git commit/]);
  await tutorial.picture();
  await chain.nth(1).click();
  await tutorial.sees(inspector(page), page.locator(".entry[aria-current=true]"));

  await tutorial.press("Drop it");
  await tutorial.press("Fork and compare");
  const row = page.getByRole("table", { name: "Comparison" }).getByRole("row", { name: /^push/ });
  await tutorial.sees(row.first(), ...[0, 1].map((index) => row.first().getByRole("cell").nth(index)));
  tutorial.run(1);
});

test("guard: an untested push is refused, and passes after the tests", async ({ page, tutorial }) => {
  tutorial.run();
  expect(tutorial.run()).toBe("");
  tutorial.run();
  expect(tutorial.run()).toBe("");

  await tutorial.serve();
  await workspace(page, tutorial.named("Debug")).click();
  await region(page, tutorial.named("Guarded")).getByRole("listitem").click();
  await tutorial.sees(page.getByRole("list", { name: "Conversation" }));
  await tutorial.picture();
  tutorial.run();
});
