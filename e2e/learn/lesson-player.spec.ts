import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "../accessible";
import { serve } from "../browser";
import { openFile, putCursorAfter } from "../editing";
import { button, expect, factNode, skillNode, test } from "../workbench";
import {
  action,
  answer,
  card,
  expectDone,
  expectFinished,
  expectHint,
  expectNotDone,
  expectStep,
  expectWrongAnswer,
  goOn,
  startOver,
  tryAgain,
} from "./lesson-driver";

/** The example in the manual, so that it is known to work. */
function manualsFile(name: string) {
  const manual = readFileSync(join(import.meta.dirname, "../../docs/lessons.md"), "utf8");
  return manual.split(`# ${name}\n`)[1]?.split("```")[0] ?? "";
}

test("a teacher's lesson is offered, checks the world, follows its file and leaves it alone", async ({
  page,
}, info) => {
  const folder = info.outputPath("door");
  const lesson = manualsFile("lesson.yaml");
  const write = (text: string) => writeFileSync(join(folder, "lesson.yaml"), text);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "world.yaml"), manualsFile("world.yaml"));
  write(lesson.replace("point: fact door.open", "point: fact door.opn"));
  const { url, stop } = await serve(folder);
  try {
    await page.goto(url);
    await expect(page.getByRole("alert").filter({ hasText: "mistake" })).toContainText(/lesson.yaml:10.*door.opn/);
    await button(page, "lesson.yaml:10").first().click();
    await expect(page.getByLabel("Text of lesson.yaml")).toBeVisible();
    // A page that is taller than its window lets the editor scroll the top bar out of sight.
    expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
    write(lesson);
    await button(page, "Start the lesson").click();
    await expectStep(page, 1);
    await expect(page.getByRole("tab")).toHaveCount(0);
    await answer(page, 1);
    await expectWrongAnswer(page, "A look lasts ten seconds.");
    await answer(page, 2);
    await goOn(page);

    const row = page.locator('[data-fact-row="door.open"]');
    const door = row.getByRole("switch");
    await expect(row).toHaveCSS("outline-width", "3px");
    await door.click();
    await expect(door).toBeChecked();
    await door.click();
    await expectHint(page, "That switched it off.");
    await tryAgain(page);
    await expect(row).toContainText("unknown");
    await expect(card(page).getByRole("status")).toBeEmpty();

    const edited = lesson.replace("and let", "<b>then</b> let");
    write(edited);
    await expect(card(page)).toContainText("<b>then</b> let");
    await door.click();
    await expect(door).toBeChecked();
    await expectNotDone(page);
    await page.getByLabel("Clock speed").selectOption("60");
    await button(page, "Start the clock").click();
    await expectDone(page, "neither true nor false");
    await expect(button(page, "Start the clock")).toBeVisible();
    await door.click();
    await expect(door).toBeChecked();
    await page.reload();
    await expectStep(page, 2);
    await expectDone(page);
    await expectAccessible(page, ".lesson-card");

    await page.keyboard.press("l");
    await page.keyboard.press("Enter");
    await expectStep(page, 3);
    await expect(card(page).locator(":focus")).toContainText("Deliver the parcel.");
    await button(page, "Step").click();
    await expectDone(page);
    await goOn(page);
    await expectFinished(page);
    await startOver(page);
    await expectStep(page, 1);
    await expect(card(page).locator("[data-verdict]")).toHaveCount(0);
    await action(page, "leave").click();
    await expect(button(page, "Resume the lesson")).toBeVisible();
    await expect(page.getByRole("tab", { name: "Timeline" })).toBeVisible();
    expect(readFileSync(join(folder, "lesson.yaml"), "utf8")).toBe(edited);
  } finally {
    stop();
  }
});

test("a built-in lesson puts its files back, and leaves the user's projects and layout as they were", async ({
  page,
}) => {
  const world = page.getByRole("region", { name: "World" });
  await page.getByRole("separator", { name: "Resize the state panel" }).press("ArrowLeft");
  const layout = await world.boundingBox();
  await button(page, "Take the lessons").click();
  await page.getByRole("button", { name: "Facts expire" }).click();
  await expectStep(page, 1);
  await action(page, "show-all").click();
  await openFile(page, "world.yaml");
  await putCursorAfter(page, "skills:");
  await page.keyboard.insertText("\n  - { name: dawdle }");
  await expect(skillNode(page, "dawdle")).toBeAttached();
  await page.reload();
  await expectStep(page, 1);
  await tryAgain(page);
  await action(page, "show-all").click();
  await expect(skillNode(page, "look")).toBeAttached();
  await expect(skillNode(page, "dawdle")).toHaveCount(0);

  await action(page, "leave").click();
  await button(page, "Project: Resume workflow").click();
  await expect(page.getByRole("menuitem", { name: "Home robot" })).toBeVisible();
  await expect(page.getByRole("menuitem", { name: "Facts expire" })).toHaveCount(0);
  expect(await world.boundingBox()).toEqual(layout);
});

test("a lesson never shows the graph of the one before it", async ({ page, server }) => {
  await page.goto(`${server}#lesson=history-is-not-state`);
  await action(page, "show-all").click();
  await expect(factNode(page, "stove.on")).toBeVisible();
  await action(page, "show-all").click();
  await expect(factNode(page, "stove.on")).toBeHidden();
  await page.evaluate(() => {
    new MutationObserver(() => {
      if (document.querySelector('[data-fact-node="stove.on"]')) document.body.dataset.lingered = "true";
    }).observe(document.body, { subtree: true, childList: true });
  });
  await page.goto(`${server}#lesson=map-and-state`);
  await expect(page.locator("[data-skill-node]").first()).toBeVisible();
  await expect(page.locator("body")).not.toHaveAttribute("data-lingered");
});

test("a link works on a first visit, in the browser's language", async ({ browser, server }) => {
  const context = await browser.newContext({ locale: "zh-TW" });
  const page = await context.newPage();
  await page.goto(`${server.split("#")[0]}#lesson=facts-expire`);
  await expectStep(page, 1);
  await expect(card(page)).toHaveAttribute("lang", "zh-Hant");
  await expect(card(page)).toContainText("中文翻譯由模型撰寫");
  await page.getByLabel("語言").selectOption("zh-Hans");
  await expect(card(page).getByRole("heading")).toHaveText("事实会过期");
  await button(page, "Export").click();
  await expect(page.getByRole("menu")).toBeFocused();
  await page.evaluate(() => location.assign("#lesson=owners"));
  await expect(page).toHaveURL(/lesson=owners&/);
  await expectStep(page, 1);
  await expect(page.getByRole("menu"), "a step that begins leaves a menu its focus").toBeVisible();
  await page.keyboard.press("Escape");
  await action(page, "leave").click();
  await expect(button(page, "Project: Resume workflow")).toBeVisible();

  await page.goto(`${server.split("#")[0]}#lesson=no-such-lesson`);
  await expect(page.getByText("There is no lesson named “no-such-lesson”")).toBeVisible();
  await context.close();
});
