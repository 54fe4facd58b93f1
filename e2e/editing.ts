import type { Page } from "@playwright/test";
import { button, expect, workspace } from "./workbench";

export const form = (page: Page) => page.getByRole("region", { name: "Form" });
export const field = (page: Page, label: string) => form(page).getByLabel(label, { exact: true });
export const editor = (page: Page) =>
  page.getByRole("region", { name: "File" }).getByRole("textbox", { name: /^Text of/ });
/** The list on the left of the open workspace. */
export const sidebar = (page: Page) => page.getByRole("navigation", { name: /^(Project|Scenarios|Sessions)$/ });

/** Goes to the workspace that has the list. */
export async function showList(page: Page, name: string) {
  if (name === "Sessions") return workspace(page, "Debug");
  if (name === "Scenarios") {
    await workspace(page, "Simulate");
    if (!(await sidebar(page).isVisible())) await button(page, "Scenarios").click();
    return;
  }
  await workspace(page, "Design");
  const heading = sidebar(page).getByRole("button", { name: new RegExp(`^${name} \\d`) });
  if ((await heading.getAttribute("aria-expanded")) === "false") await heading.click();
}

export async function openFile(page: Page, path: string) {
  await showList(page, "Files");
  await sidebar(page).getByTitle(path, { exact: true }).click();
  await expect(editor(page)).toHaveAccessibleName(`Text of ${path}`);
}

export async function openForm(page: Page, skill: string) {
  await showList(page, "Skills");
  await sidebar(page).getByRole("button", { name: skill }).click();
  await expect(form(page).getByRole("heading", { name: skill })).toBeVisible();
}

export async function enter(page: Page, label: string, text: string) {
  await field(page, label).fill(text);
  await field(page, label).press("Enter");
}

export async function putCursorAfter(page: Page, line: string) {
  await editor(page).locator(".cm-line", { hasText: line }).click();
  await page.keyboard.press("End");
}
