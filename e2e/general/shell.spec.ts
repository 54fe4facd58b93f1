import { mkdirSync, writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { form, openForm, sidebar } from "../editing";
import { action, expectStep, openLesson } from "../learn/lesson-driver";
import { bundled, button, command, drop, expect, fixture, openExample, skillNode, test } from "../workbench";

/** As a hand does it: the page has time to change between the two clicks. */
async function doubleClick(page: Page, control: Locator, between: () => Promise<unknown>) {
  await control.click();
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test("a double click accepts one suggestion, or one list", async ({ page }) => {
  const rows = page.getByRole("list", { name: "Suggestions" }).getByRole("listitem");
  await drop(page, fixture("bakery"));
  await button(page, "Review the links").click();
  await doubleClick(page, button(page, "Accept").first(), () => expect(rows).toHaveCount(3));
  await expect(rows).toHaveCount(3);
  await doubleClick(page, button(page, "Accept all"), () => expect(rows).toHaveText([/related to/]));
  await expect(rows).toHaveText([/related to/]);
});

test("a double click removes one item, and leaves open the dialog that it opened", async ({ page }) => {
  await openExample(page, "Release pipeline");
  await openForm(page, "promote");
  const removers = form(page).getByRole("button", { name: /^Remove / });
  const count = await removers.count();
  await doubleClick(page, removers.first(), () => expect(removers).toHaveCount(count - 1));
  await doubleClick(page, button(page, "Keyboard shortcuts"), () => expect(page.getByRole("dialog")).toBeVisible());
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.mouse.click(5, 300);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.reload();
  await openForm(page, "promote");
  await expect(removers).toHaveCount(count - 1);
});

test("a double click on a lesson's Continue goes on by one step", async ({ page }, info) => {
  const folder = info.outputPath("reading");
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/world.yaml`, "goal: read\n");
  writeFileSync(`${folder}/lesson.yaml`, "title: Reading\nsteps: [{ say: A }, { say: B }, { say: C }, { say: D }]\n");
  await drop(page, folder);
  await button(page, "Start the lesson").click();
  await expectStep(page, 1);
  await doubleClick(page, action(page, "continue"), () => expectStep(page, 2));
  await expectStep(page, 2);
  await action(page, "continue").click();
  await expectStep(page, 3);
});

test("a double click on Fork and compare makes one fork", async ({ page }) => {
  await drop(page, bundled("examples/coding-agent/a-late-edit.jsonl"));
  await expect(button(page, "Session: a-late-edit.jsonl")).toBeVisible();
  await command(page, "What if this event");
  await page.getByRole("radio", { name: /^Drop/ }).click();
  await button(page, "Fork and compare").dblclick();
  await expect(page.getByRole("dialog")).toContainText("First divergence");
  await page.keyboard.press("Escape");
  await expect(sidebar(page).getByRole("listitem")).toHaveCount(2);
});

test("a double click on a node still renames it", async ({ page }) => {
  await skillNode(page, "read-resume").dblclick({ position: { x: 30, y: 12 } });
  await expect(page.getByRole("dialog", { name: /Rename/ })).toBeVisible();
});

test("buttons that are meant for repeating act on both clicks", async ({ page }) => {
  await openLesson(page, "history-is-not-state");
  await expectStep(page, 1);
  await button(page, "Go to the start").click();
  await button(page, "Next event").dblclick();
  await expect(page.getByRole("slider", { name: "Position" })).toHaveValue("2");
  await button(page, "Go to the end").click();
  await expect(button(page, "Go to the end")).toBeDisabled();
  const face = page.locator(".clock-face");
  const secondsOf = async () => Date.parse(`2026-01-01T${await face.textContent()}Z`) / 1000;
  const before = await secondsOf();
  // The first press forks the recording, and its notice must not take the button's place.
  await doubleClick(page, button(page, "+1s"), () => expect(page.locator(".notice-list")).toContainText("Forked"));
  await expect.poll(secondsOf).toBe(before + 2);
});

test("notices cover neither the graph nor a dialog, and end with their session", async ({ page }) => {
  const notices = page.locator(".notice-list");
  const isAbove = async (part: Locator) => {
    const [box, strip] = [await part.boundingBox(), await notices.boundingBox()];
    return box !== null && strip !== null && strip.height > 0 && box.y + box.height <= strip.y + 1;
  };
  for (const name of ["one", "two", "three"]) {
    await page.goto(`${page.url().split("#")[0]}#lesson=${name}`);
    await expect(notices).toContainText(`“${name}”`);
  }
  await expect.poll(() => isAbove(page.getByRole("application", { name: "Canvas" }))).toBe(true);
  await button(page, "Keyboard shortcuts").click();
  await expect.poll(() => isAbove(page.getByRole("dialog"))).toBe(true);
  await page.keyboard.press("Escape");
  await command(page, "New session");
  await expect(notices).toBeEmpty();
});

test("the palette finds commands by their job", async ({ page }) => {
  const wanted = {
    simulate: "New scenario",
    design: "Add a skill",
    create: "Add a skill",
    "create scenario": "New scenario",
    debug: "Open a recording",
    audit: "Next finding",
    learn: "Take the lessons",
    help: "Keyboard shortcuts",
  };
  await page.keyboard.press("ControlOrMeta+k");
  for (const [word, title] of Object.entries(wanted)) {
    await page.getByRole("combobox", { name: "Search and commands" }).fill(word);
    await expect(page.getByRole("option", { name: title }), word).toBeAttached();
  }
});
