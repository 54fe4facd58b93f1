import { expect, type Page } from "@playwright/test";

// These find things by attribute, so that they work in any language. Steps and choices count from 1.
export const card = (page: Page) => page.locator(".lesson-card");
const body = (page: Page) => card(page).locator(".lesson-body");
const remark = (page: Page, kind: string) => card(page).locator(`[data-remark="${kind}"]`);
type Action = "continue" | "retry" | "back" | "restart" | "hint" | "show-all" | "next" | "leave";
export const action = (page: Page, name: Action) => card(page).locator(`[data-action="${name}"]`);

export async function expectStep(page: Page, number: number) {
  await expect(card(page).locator(`[data-step="${number}"]:not([data-state="busy"])`)).toBeVisible();
}

export async function openLesson(page: Page, slug: string) {
  await page.goto(`${page.url().split("#")[0]}#lesson=${slug}`);
  await expect(page).toHaveURL(new RegExp(`#lesson=${slug}&`));
  await expect(card(page).locator('[data-step]:not([data-state="busy"])')).toBeVisible();
}

/** By its number, or by some of its words. */
export async function answer(page: Page, choice: number | string | RegExp) {
  const choices = card(page).locator("[data-choice]");
  await (typeof choice === "number" ? choices.nth(choice - 1) : choices.filter({ hasText: choice })).click();
}

export async function expectDone(page: Page, why: string | RegExp = "") {
  await expect(remark(page, "good")).toContainText(why);
  await expect(action(page, "continue")).toBeVisible();
}

/** Wait for the wrong action's own effect first, or for its hint. */
export async function expectNotDone(page: Page) {
  await expect(body(page)).toHaveAttribute("data-state", "working");
  await expect(action(page, "continue")).toHaveCount(0);
}

export async function expectHint(page: Page, text: string | RegExp = "") {
  await expect(remark(page, "hint").last()).toContainText(text);
  await expectNotDone(page);
}

export async function expectWrongAnswer(page: Page, why: string | RegExp = "") {
  await expect(remark(page, "wrong")).toContainText(why);
  await expectNotDone(page);
}

/** Presses Continue, and waits for the next step or the end. */
export async function goOn(page: Page) {
  const next = Number(await body(page).getAttribute("data-step")) + 1;
  await action(page, "continue").click();
  await expect(card(page).locator(`[data-step="${next}"], [data-state="finished"]`)).toBeVisible();
}

export async function tryAgain(page: Page) {
  await action(page, "retry").click();
  await expect(body(page)).not.toHaveAttribute("data-state", "busy");
}

export const expectFinished = (page: Page) => expect(body(page)).toHaveAttribute("data-state", "finished");

export async function startOver(page: Page) {
  await action(page, "restart").click();
  await page.getByRole("dialog").locator("[type=submit]").click();
}
